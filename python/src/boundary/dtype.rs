//! A field's dtype, and the functions by which NumPy handles one of its elements.

use std::ffi::{c_char, c_int, c_uchar, c_void};
use std::sync::OnceLock;
use std::{mem, ptr};

use numpy::npyffi::{
    NPY_NEEDS_PYAPI, NpyTypes, PyArray_ArrFuncs, PyArray_DescrProto, PyArrayObject,
    get_type_object, npy_intp,
};
use numpy::{PY_ARRAY_API, PyArrayDescr, PyArrayDescrMethods};
use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::run::Run;
use super::{checked, counts, scalar};
use crate::fields::{FieldId, Listed};
use crate::{backend, integers};

pub(super) struct Registered {
    pub number: c_int,
    pub dtype: Py<PyArrayDescr>,
    pub scalar: Py<PyType>,
}

static REGISTERED: [OnceLock<Registered>; FieldId::ALL.len()] = [const { OnceLock::new() }; _];

pub(super) fn of(field: FieldId) -> &'static Registered {
    REGISTERED[field as usize].get().expect("the import registers every field")
}

pub(super) fn class(py: Python<'_>, field: FieldId) -> Bound<'_, PyType> {
    of(field).dtype.bind(py).get_type()
}

pub(super) fn field_of(dtype: &Bound<PyArrayDescr>) -> Option<FieldId> {
    FieldId::ALL.iter().copied().find(|&field| of(field).number == dtype.num())
}

/// Returns the new scalar type.
pub(super) fn register<'py, T: Listed>(base: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyType>> {
    let (py, scalar) = (base.py(), scalar::new_type::<T>(base)?);
    // SAFETY: both are C structs in which zero means "none". NumPy keeps the functions, so they are
    // leaked, and copies the prototype. Each function takes elements of `T`'s size.
    let (number, dtype) = unsafe {
        let functions: &mut PyArray_ArrFuncs = Box::leak(Box::new(mem::zeroed()));
        PY_ARRAY_API.PyArray_InitArrFuncs(py, functions);
        functions.getitem = Some(get_item::<T>);
        functions.setitem = Some(set_item::<T>);
        functions.copyswap = Some(copy_one::<T>);
        functions.copyswapn = Some(copy::<T>);
        functions.compare = Some(compare::<T>);
        functions.nonzero = Some(is_nonzero::<T>);
        functions.dotfunc = Some(dot::<T>);
        let mut prototype = PyArray_DescrProto {
            ob_base: pyo3::ffi::PyObject_HEAD_INIT,
            typeobj: scalar.as_type_ptr(),
            // Libraries treat NumPy's own kinds as numbers, and pandas treats `V` as missing values.
            kind: T::LETTER as c_char,
            type_: T::LETTER as c_char,
            byteorder: b'=' as c_char,
            // NumPy then keeps the GIL during our callbacks, and looks for an exception after them.
            flags: NPY_NEEDS_PYAPI as c_char,
            elsize: size_of::<T>() as c_int,
            alignment: align_of::<T>() as c_int,
            // Without this mark, unpickling a dtype would write its byte order into the shared one.
            fields: pyo3::ffi::Py_None(),
            f: functions,
            hash: -1,
            ..mem::zeroed()
        };
        prototype.ob_base.ob_type = get_type_object(py, NpyTypes::PyArrayDescr_Type);
        let number = checked(py, PY_ARRAY_API.PyArray_RegisterDataType(py, &raw mut prototype))?;
        let dtype = PY_ARRAY_API.PyArray_DescrFromType(py, number);
        (number, Bound::from_owned_ptr_or_err(py, dtype.cast())?.cast_into::<PyArrayDescr>()?)
    };
    let registered = Registered { number, dtype: dtype.unbind(), scalar: scalar.clone().unbind() };
    REGISTERED[T::ID as usize].get_or_init(|| registered);
    Ok(scalar)
}

/// Gives the class of a dtype its `__array_function__`. Python code cannot, as NumPy seals the class.
#[pyfunction]
pub fn override_functions(dtype: &Bound<PyArrayDescr>, hook: &Bound<PyAny>) -> PyResult<()> {
    let class = dtype.get_type();
    // SAFETY: a type's dictionary may gain an entry that is no slot, if Python is then told.
    unsafe {
        let members = ffi::PyObject_GenericGetDict(class.as_ptr(), ptr::null_mut());
        Bound::from_owned_ptr_or_err(dtype.py(), members)?.set_item("__array_function__", hook)?;
        ffi::PyType_Modified(class.as_type_ptr());
    }
    Ok(())
}

fn swapped<T: Listed>(mut x: T, swaps: bool) -> T {
    if swaps {
        bytemuck::bytes_of_mut(&mut x).reverse();
    }
    x
}

/// # Safety
///
/// `array` is null, or has a dtype. It need not be a whole array.
unsafe fn is_swapped(array: *mut c_void) -> bool {
    let other_order = if cfg!(target_endian = "little") { b'>' } else { b'<' };
    let array: *mut PyArrayObject = array.cast();
    // SAFETY: as above.
    !array.is_null() && unsafe { (*(*array).fields.descr).fields.byteorder } as u8 == other_order
}

/// Gives a scalar, and never an int, so that an array of objects keeps the field too.
unsafe extern "C" fn get_item<T: Listed>(data: *mut c_void, array: *mut c_void) -> *mut PyObject {
    // SAFETY: NumPy holds the GIL, and passes an element and its array.
    unsafe { scalar::new(swapped(data.cast::<T>().read_unaligned(), is_swapped(array))) }
}

unsafe extern "C" fn set_item<T: Listed>(
    value: *mut PyObject,
    data: *mut c_void,
    array: *mut c_void,
) -> c_int {
    Python::attach(|py| {
        // SAFETY: NumPy lends the value for this call.
        let value = unsafe { Borrowed::from_ptr(py, value) };
        let x = counts::check_caller(&value).and_then(|()| integers::element::<T>(&value));
        let Ok(x) = x.map_err(|error| error.restore(py)) else { return -1 };
        // SAFETY: NumPy passes the place of an element, and its array.
        unsafe { data.cast::<T>().write_unaligned(swapped(x, is_swapped(array))) };
        0
    })
}

unsafe extern "C" fn copy_one<T: Listed>(
    to: *mut c_void,
    from: *mut c_void,
    swaps: c_int,
    array: *mut c_void,
) {
    // SAFETY: the arguments mean the same there.
    unsafe { copy::<T>(to, 0, from, 0, 1, swaps, array) }
}

/// With no source, it works in place.
unsafe extern "C" fn copy<T: Listed>(
    to: *mut c_void,
    to_step: npy_intp,
    from: *mut c_void,
    from_step: npy_intp,
    len: npy_intp,
    swaps: c_int,
    _: *mut c_void,
) {
    let (from, from_step) = if from.is_null() { (to, to_step) } else { (from, from_step) };
    // SAFETY: NumPy passes two runs of `len` elements, of which `to` may be written.
    let [from, to] = unsafe { [Run::<T>::new(from, from_step, len), Run::new(to, to_step, len)] };
    (0..to.len()).for_each(|i| to.set(i, swapped(from.get(i), swaps != 0)));
}

/// The order of the integers, which sorting and `unique` need.
unsafe extern "C" fn compare<T: Listed>(
    a: *const c_void,
    b: *const c_void,
    _: *mut c_void,
) -> c_int {
    // SAFETY: NumPy passes two elements.
    unsafe { a.cast::<T>().read_unaligned().cmp(&b.cast::<T>().read_unaligned()) as c_int }
}

unsafe extern "C" fn is_nonzero<T: Listed>(data: *mut c_void, _: *mut c_void) -> c_uchar {
    // SAFETY: NumPy passes an element.
    (unsafe { data.cast::<T>().read_unaligned() } != T::ZERO).into()
}

unsafe extern "C" fn dot<T: Listed>(
    a: *mut c_void,
    a_step: npy_intp,
    b: *mut c_void,
    b_step: npy_intp,
    out: *mut c_void,
    len: npy_intp,
    _: *mut c_void,
) {
    // SAFETY: NumPy passes two runs of `len` elements, and the place for the result.
    unsafe {
        let sum = Run::<T>::new(a, a_step, len).dot(Run::new(b, b_step, len), backend::chosen());
        ptr::write_unaligned(out.cast(), sum);
    }
}
