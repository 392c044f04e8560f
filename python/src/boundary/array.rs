//! Whole arrays of a field's dtype, as Rust reads and makes them.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::{ptr, slice};

use nimfield::bulk::Parallel;
use numpy::npyffi::{NPY_ARRAY_ALIGNED, NPY_ARRAY_CARRAY_RO};
use numpy::{
    PY_ARRAY_API, PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::{detach_if_long, dtype};
use crate::backend;
use crate::fields::{FieldId, Listed, in_field};
use crate::operations::Binary;

/// An array whose elements are aligned, side by side and in this machine's byte order. An argument
/// of any other layout is copied.
#[derive(Debug)]
pub struct Elements<'py> {
    array: Bound<'py, PyUntypedArray>,
    pub field: FieldId,
}

impl<'py> FromPyObject<'_, 'py> for Elements<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (py, its_dtype) = (object.py(), object.cast::<PyUntypedArray>()?.dtype());
        let field = dtype::field_of(&its_dtype)
            .ok_or_else(|| PyTypeError::new_err(format!("{its_dtype} is no field")))?;
        let native = dtype::of(field).dtype.clone_ref(py).into_ptr().cast();
        // SAFETY: the call takes over the reference to the dtype, and returns a new one to an array.
        let array = unsafe {
            let (object, layout) = (object.as_ptr(), NPY_ARRAY_CARRAY_RO);
            let array =
                PY_ARRAY_API.PyArray_FromAny(py, object, native, 0, 0, layout, ptr::null_mut());
            Bound::from_owned_ptr_or_err(py, array)?
        };
        Ok(Self { array: array.cast_into()?, field })
    }
}

impl<'py> Elements<'py> {
    /// The array itself, if it has the layout.
    fn without_copy(object: &Bound<'py, PyAny>) -> Option<Self> {
        let array = object.cast::<PyUntypedArray>().ok()?;
        let its_dtype = array.dtype();
        let field = dtype::field_of(&its_dtype)?;
        (its_dtype.is(&dtype::of(field).dtype) && array.is_c_contiguous() && array.is_aligned())
            .then(|| Self { array: array.clone(), field })
    }

    pub fn shape(&self) -> &[usize] {
        self.array.shape()
    }

    pub fn as_slice<T: Listed>(&self) -> PyResult<&[T]> {
        if self.field != T::ID {
            return Err(PyTypeError::new_err(format!("{:?} is not {:?}", self.field, T::ID)));
        } else if self.array.len() == 0 {
            return Ok(&[]);
        }
        // SAFETY: the array has the layout of a slice of `T`, and `self` keeps it alive. As with
        // any NumPy function, the caller must not write to it from another thread.
        Ok(unsafe { slice::from_raw_parts(data(&self.array), self.array.len()) })
    }
}

fn data<T>(array: &Bound<PyUntypedArray>) -> *mut T {
    // SAFETY: the array is alive.
    unsafe { (*array.as_array_ptr()).fields.data.cast() }
}

/// A new array of the class `kind`, which `fill` writes.
fn create<'py, T: Listed>(
    kind: &Bound<'py, PyType>,
    shape: &[usize],
    fill: impl FnOnce(&mut [MaybeUninit<T>]) + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let py = kind.py();
    let (its_dtype, none) =
        (dtype::of(T::ID).dtype.clone_ref(py).into_ptr(), ptr::null_mut::<u8>());
    // SAFETY: `kind` is a class of arrays, and the sides are only read. The call takes over the
    // reference to the dtype, and returns a new one to an array.
    let array = unsafe {
        let (kind, sides) = (kind.as_type_ptr(), shape.as_ptr().cast_mut().cast());
        let array = PY_ARRAY_API.PyArray_NewFromDescr(
            py,
            kind,
            its_dtype.cast(),
            shape.len() as c_int,
            sides,
            none.cast(),
            none.cast(),
            0,
            none.cast(),
        );
        Bound::from_owned_ptr_or_err(py, array)?.cast_into::<PyUntypedArray>()?
    };
    assert!(array.is_aligned() && array.dtype().itemsize() == size_of::<T>());
    // SAFETY: the array is new, and has the layout of a slice of `T`.
    let out = unsafe { slice::from_raw_parts_mut(data::<MaybeUninit<T>>(&array), array.len()) };
    detach_if_long(size_of_val(out), || fill(out));
    Ok(array.into_any())
}

/// A plain array that holds a copy of `values`, after `change` has had it.
pub fn changed_copy<'py, T: Listed>(
    py: Python<'py>,
    shape: &[usize],
    values: &[T],
    change: impl FnOnce(&mut [T]) + Send,
) -> PyResult<Bound<'py, PyAny>> {
    create(&py.get_type::<PyUntypedArray>(), shape, |out| change(out.write_copy_of_slice(values)))
}

pub fn copy<'py, T: Listed>(
    py: Python<'py>,
    shape: &[usize],
    values: &[T],
) -> PyResult<Bound<'py, PyAny>> {
    changed_copy(py, shape, values, |_| ())
}

/// `a + b` for two dense arrays of one class and shape, and otherwise `None`. On short arrays it
/// takes far less time than NumPy does to find a ufunc's loop.
#[pyfunction]
pub fn quick_add<'py>(a: &Bound<'py, PyAny>, b: &Bound<'py, PyAny>) -> Quick<'py> {
    let Some([a, b]) = alike(a, b) else { return Ok(None) };
    in_field!(a.field, T => combine::<T>(&a, &b, &Binary::ADD))
}

/// Like `quick_add`, for `a * b`.
#[pyfunction]
pub fn quick_multiply<'py>(a: &Bound<'py, PyAny>, b: &Bound<'py, PyAny>) -> Quick<'py> {
    let Some([a, b]) = alike(a, b) else { return Ok(None) };
    in_field!(a.field, T => combine::<T>(&a, &b, &Binary::MULTIPLY))
}

type Quick<'py> = PyResult<Option<Bound<'py, PyAny>>>;

fn alike<'py>(a: &Bound<'py, PyAny>, b: &Bound<'py, PyAny>) -> Option<[Elements<'py>; 2]> {
    (a.get_type_ptr() == b.get_type_ptr()).then_some(())?;
    let [a, b] = [Elements::without_copy(a)?, Elements::without_copy(b)?];
    (a.shape() == b.shape() && !a.shape().is_empty()).then_some([a, b])
}

fn combine<'py, T: Listed>(
    a: &Elements<'py>,
    b: &Elements<'py>,
    operation: &Binary<T>,
) -> Quick<'py> {
    let (xs, ys, kernels) = (a.as_slice()?, b.as_slice()?, Parallel::new(backend::chosen()));
    create(&a.array.get_type(), a.shape(), |out| (operation.into)(kernels, out, xs, ys)).map(Some)
}

/// Gives a view that is being made of `source` a field's dtype, in place of another of the same size.
#[pyfunction]
pub fn adopt(
    view: &Bound<PyUntypedArray>,
    source: &Bound<PyUntypedArray>,
    new: Bound<PyArrayDescr>,
) -> PyResult<()> {
    let old = view.dtype();
    if dtype::field_of(&new).is_none()
        || old.itemsize() != new.itemsize()
        || old.has_object()
        || !old.is(source.dtype())
        || view.is(source)
    {
        return Err(PyTypeError::new_err(format!("{old} cannot be viewed as {new}")));
    }
    // SAFETY: the elements keep their size, and any bits are one of a field. The view gives up its
    // reference to the old dtype, which `source` keeps alive for the code that is making the view.
    unsafe {
        (*view.as_array_ptr()).fields.descr = new.into_dtype_ptr();
        pyo3::ffi::Py_DecRef(old.as_ptr());
        PY_ARRAY_API.PyArray_UpdateFlags(view.py(), view.as_array_ptr(), NPY_ARRAY_ALIGNED);
    }
    Ok(())
}
