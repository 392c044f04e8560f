//! Given `dtype=int`, NumPy would cast the elements and then reduce them as integers. It asks a
//! promoter before it looks for that loop, so ours raises.

use std::ffi::c_int;

use pyo3::exceptions::PyTypeError;
use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;

use super::ufunc_api::{self, Classes};
use super::{dtype, report};
use crate::fields::FieldId;

/// Guards each ufunc that makes one integer of two.
pub(super) fn refuse_integer_results(py: Python) -> PyResult<()> {
    let numpy = py.import("numpy")?;
    let kind = numpy.getattr("ufunc")?;
    for (name, ufunc) in numpy.dict() {
        // A ufunc may have a second name, and NumPy takes a promoter only once.
        if ufunc.get_type().is(&kind)
            && ufunc.getattr("__name__")?.eq(name)?
            && ufunc.getattr("signature")?.is_none()
            && ufunc.getattr("types")?.contains("ll->l")?
        {
            for &field in FieldId::ALL {
                let classes = (py.None(), dtype::class(py, field), py.None()).into_pyobject(py)?;
                // SAFETY: its loop for integers has two inputs and one output.
                unsafe { ufunc_api::add_promoter(&ufunc, &classes, check_result) }?;
            }
        }
    }
    Ok(())
}

/// Changes no class, so that NumPy goes on as it would without a promoter.
unsafe extern "C" fn check_result(
    _: *mut PyObject,
    operands: *const Classes,
    _: *const Classes,
    promoted: *mut Classes,
) -> c_int {
    // SAFETY: NumPy passes a class or null for each operand.
    let operands @ [_, _, result] = unsafe { operands.read() };
    let keeps_the_field = |py: Python| {
        result == numpy::dtype::<Py<PyAny>>(py).get_type().as_ptr()
            || FieldId::ALL.iter().any(|&field| result == dtype::class(py, field).as_ptr())
    };
    if !result.is_null() && !Python::attach(keeps_the_field) {
        let cause = "a result in another type is not field arithmetic; astype gives the integers";
        report(Err(PyTypeError::new_err(cause)));
        return -1;
    }
    // SAFETY: NumPy holds the GIL, and takes over a reference to each class that is not null.
    unsafe {
        operands.into_iter().for_each(|class| ffi::Py_IncRef(class));
        promoted.write(operands);
    }
    0
}
