//! NumPy's own functions, such as `mean` and `polyder`, multiply and divide by counts, which are
//! arrays of `intp`. A count is not the element with that integer, so those get a loop that raises.
//!
//! It is a loop of NumPy's newer kind, since only that tells an array from a Python int.

use std::ffi::{c_char, c_int, c_void};
use std::ptr;

use pyo3::exceptions::PyTypeError;
use pyo3::ffi::{PyObject, PyType_Slot};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::{checked, dtype, report_unless_trial};
use crate::fields::FieldId;

/// `PyArrayMethod_Spec`, which the crate `numpy` lacks.
#[repr(C)]
struct Spec {
    name: *const c_char,
    inputs: c_int,
    outputs: c_int,
    casting: c_int,
    flags: c_int,
    dtypes: *const *mut PyObject,
    slots: *const PyType_Slot,
}

type AddLoop = unsafe extern "C" fn(*mut PyObject, *const Spec) -> c_int;
/// The place of `PyUFunc_AddLoopFromSpec` in NumPy's table of functions, since version 2.0.
const ADD_LOOP: usize = 43;
const STRIDED_LOOP: c_int = 5;
const NEEDS_THE_GIL: c_int = 1;

type Any = *const c_void;

extern "C" fn raise(_: Any, _: Any, _: Any, _: Any, _: Any) -> c_int {
    let cause =
        "a count is not field arithmetic; if these integers are elements, convert them first";
    -c_int::from(report_unless_trial(Err(PyTypeError::new_err(cause))))
}

pub(super) fn refuse(ufunc: &Bound<PyAny>, field: FieldId) -> PyResult<()> {
    let py = ufunc.py();
    let table = py.import("numpy._core._multiarray_umath")?.getattr("_UFUNC_API")?;
    let table = table.cast::<PyCapsule>()?.pointer_checked(None)?.cast::<AddLoop>();
    let own = dtype::of(field).dtype.bind(py).get_type().as_ptr();
    let count = numpy::dtype::<isize>(py).get_type().as_ptr();
    let slots = [(STRIDED_LOOP, raise as *mut c_void), (0, ptr::null_mut())];
    let slots = slots.map(|(slot, pfunc)| PyType_Slot { slot, pfunc });
    for dtypes in [[own, count, own], [count, own, own]] {
        let (name, dtypes, slots) = (c"count".as_ptr(), dtypes.as_ptr(), slots.as_ptr());
        let spec =
            Spec { name, inputs: 2, outputs: 1, casting: 0, flags: NEEDS_THE_GIL, dtypes, slots };
        // SAFETY: the entry is that function, which copies what it needs. The classes of dtypes live
        // for ever, and `raise` has the signature of a strided loop.
        checked(py, unsafe { table.add(ADD_LOOP).read()(ufunc.as_ptr(), &raw const spec) })?;
    }
    Ok(())
}
