//! NumPy's own functions, such as `mean` and `polyder`, multiply and divide by counts. A count is
//! not the element with that integer, so that must raise.
//!
//! An array of counts is of `intp`, and gets a loop of NumPy's newer kind, since only that tells an
//! array from a Python int. A count that is a Python int is known only by the code that passes it.

use std::ffi::{c_int, c_void};
use std::ptr;

use pyo3::exceptions::PyTypeError;
use pyo3::ffi::{self, PyType_Slot};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString};

use super::ufunc_api::{self, Spec};
use super::{dtype, report_unless_trial};
use crate::callback;
use crate::fields::FieldId;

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
    let own = dtype::class(py, field).as_ptr();
    let count = numpy::dtype::<isize>(py).get_type().as_ptr();
    let slots = [(STRIDED_LOOP, raise as *mut c_void), (0, ptr::null_mut())];
    let slots = slots.map(|(slot, pfunc)| PyType_Slot { slot, pfunc });
    for dtypes in [[own, count, own], [count, own, own]] {
        let (name, dtypes, slots) = (c"count".as_ptr(), dtypes.as_ptr(), slots.as_ptr());
        let spec =
            Spec { name, inputs: 2, outputs: 1, casting: 0, flags: NEEDS_THE_GIL, dtypes, slots };
        // SAFETY: the classes of dtypes live for ever, and `raise` has the signature of a strided loop.
        unsafe { ufunc_api::add_loop(ufunc, &spec) }?;
    }
    Ok(())
}

/// Leaves `value` to `_counts.py`, if the running code is that of `numpy.polynomial`.
pub(super) fn check_caller(value: &Bound<PyAny>) -> PyResult<()> {
    static CONVERSIONS: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    let py = value.py();
    // Long lists come from this module, and need not pay a look-up for each element.
    let conversions = CONVERSIONS
        .get_or_try_init(py, || py.import("nimfield._elements").map(|it| it.dict().unbind()))?;
    // SAFETY: the running frame lends its globals. Without a frame they are null.
    let globals = unsafe { Borrowed::from_ptr_or_opt(py, ffi::PyEval_GetGlobals()) };
    if let Some(globals) = globals
        && globals.as_ptr() != conversions.as_ptr()
        && let Some(module) = globals.cast::<PyDict>()?.get_item(intern!(py, "__name__"))?
        && let Ok(module) = module.cast::<PyString>()
        && module.to_str()?.starts_with("numpy.polynomial.")
    {
        callback::call(&py.import("nimfield._counts")?.getattr("refuse_count")?, (value,))?;
    }
    Ok(())
}
