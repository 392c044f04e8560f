//! One element as a NumPy scalar, which cannot be changed.
//!
//! Sums and products within one field are done here, since they must be quick. The other methods
//! are in `_scalars.py`, which puts them on the common base type.

use std::ffi::{CStr, c_int, c_uint, c_void};
use std::ptr;

use numpy::npyffi::{NpyTypes, get_type_object};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::ffi::{self, PyObject, PyType_Slot, PyType_Spec};
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::dtype;
use crate::callback;
use crate::fields::{FieldId, Listed};

/// NumPy expects the value at the first aligned place after the header.
#[repr(C)]
struct Scalar<T> {
    header: PyObject,
    value: T,
}

pub(super) fn base_type(py: Python<'_>) -> PyResult<Bound<'_, PyType>> {
    // SAFETY: NumPy's types live for ever.
    let generic = unsafe {
        PyType::from_borrowed_type_ptr(py, get_type_object(py, NpyTypes::PyGenericArrType_Type))
    };
    let flags = ffi::Py_TPFLAGS_BASETYPE as c_uint;
    subtype(&generic, c"nimfield._native.Element", size_of::<PyObject>(), flags, &[])
}

pub(super) fn new_type<'py, T: Listed>(base: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyType>> {
    let slots = [
        (ffi::Py_nb_add, add::<T> as *mut c_void),
        (ffi::Py_nb_subtract, add::<T> as _),
        (ffi::Py_nb_multiply, multiply::<T> as _),
        (ffi::Py_nb_index, integer::<T> as _),
        (ffi::Py_nb_int, integer::<T> as _),
        (ffi::Py_tp_dealloc, free as _),
    ];
    subtype(base, T::PATH, size_of::<Scalar<T>>(), 0, &slots)
}

fn subtype<'py>(
    base: &Bound<'py, PyType>,
    name: &'static CStr,
    size: usize,
    flags: c_uint,
    slots: &[(c_int, *mut c_void)],
) -> PyResult<Bound<'py, PyType>> {
    let end = [(0, ptr::null_mut())];
    let slots = slots.iter().chain(&end).map(|&(slot, pfunc)| PyType_Slot { slot, pfunc });
    let mut slots = Vec::from_iter(slots);
    let (name, basicsize, slots) = (name.as_ptr(), size as c_int, slots.as_mut_ptr());
    let mut spec = PyType_Spec { name, basicsize, itemsize: 0, flags, slots };
    // SAFETY: the name is static, the slots end with zero, and each has its function's signature.
    let made = unsafe {
        let made = ffi::PyType_FromSpecWithBases(&raw mut spec, base.as_ptr());
        Bound::from_owned_ptr_or_err(base.py(), made)?
    };
    Ok(made.cast_into()?)
}

/// The field of a scalar or of an array.
pub fn field_of(object: &Bound<PyAny>) -> Option<FieldId> {
    let is_its_scalar = |&field: &FieldId| dtype::of(field).scalar.is(object.get_type());
    let of_array = || dtype::field_of(&object.cast::<PyUntypedArray>().ok()?.dtype());
    FieldId::ALL.iter().copied().find(is_its_scalar).or_else(of_array)
}

/// A new reference, or null with an exception set.
///
/// # Safety
///
/// The thread holds the GIL.
pub(super) unsafe fn new<T: Listed>(value: T) -> *mut PyObject {
    // SAFETY: an object of this type is a `Scalar<T>`.
    unsafe {
        let object = ffi::PyType_GenericAlloc(dtype::of(T::ID).scalar.as_ptr().cast(), 0);
        if !object.is_null() {
            (&raw mut (*object.cast::<Scalar<T>>()).value).write_unaligned(value);
        }
        object
    }
}

/// # Safety
///
/// `object` is alive.
unsafe fn value<T: Listed>(object: *mut PyObject) -> Option<T> {
    // SAFETY: an object of this type is a `Scalar<T>`.
    unsafe {
        (ffi::Py_TYPE(object).cast() == dtype::of(T::ID).scalar.as_ptr())
            .then(|| (&raw const (*object.cast::<Scalar<T>>()).value).read_unaligned())
    }
}

unsafe extern "C" fn free(object: *mut PyObject) {
    // SAFETY: Python passes a dead scalar, which holds nothing but a reference to its type.
    unsafe {
        let its_type = ffi::Py_TYPE(object);
        ffi::PyObject_Free(object.cast());
        ffi::Py_DecRef(its_type.cast());
    }
}

unsafe extern "C" fn integer<T: Listed>(object: *mut PyObject) -> *mut PyObject {
    // SAFETY: Python passes a live scalar of this type.
    let integer: Option<u128> = unsafe { value::<T>(object) }.map(|x| x.get().into());
    Python::attach(|py| {
        let Ok(integer) = integer.into_pyobject(py);
        integer.into_ptr()
    })
}

unsafe extern "C" fn add<T: Listed>(a: *mut PyObject, b: *mut PyObject) -> *mut PyObject {
    // SAFETY: Python holds the GIL, and passes two live objects.
    unsafe { operate(a, b, T::add, "_add") }
}

unsafe extern "C" fn multiply<T: Listed>(a: *mut PyObject, b: *mut PyObject) -> *mut PyObject {
    // SAFETY: Python holds the GIL, and passes two live objects.
    unsafe { operate(a, b, T::mul, "_multiply") }
}

/// Leaves operands of any other type to the Python function `general`.
///
/// # Safety
///
/// The thread holds the GIL, and both objects are alive.
#[inline]
unsafe fn operate<T: Listed>(
    a: *mut PyObject,
    b: *mut PyObject,
    operation: impl Fn(T, T) -> T,
    general: &str,
) -> *mut PyObject {
    // SAFETY: as above.
    if let (Some(a), Some(b)) = unsafe { (value(a), value(b)) } {
        // SAFETY: as above.
        return unsafe { new(operation(a, b)) };
    }
    Python::attach(|py| {
        // SAFETY: as above.
        let operands = unsafe { (Borrowed::from_ptr(py, a), Borrowed::from_ptr(py, b)) };
        let result = dtype::of(T::ID).scalar.bind(py).getattr(general);
        let result = result.and_then(|method| callback::call(&method, operands));
        result.map_err(|error| error.restore(py)).map_or(ptr::null_mut(), Bound::into_ptr)
    })
}
