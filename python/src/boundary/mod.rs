//! Everything that touches NumPy's C API.
//!
//! Each field is a dtype of the kind that `PyArray_RegisterDataType` makes. Integers cast to it
//! safely, with a check of their range. It casts safely to nothing but a wider field, so NumPy can
//! never fall back on integer arithmetic: it finds one of our loops, or raises.

pub mod array;
mod casts;
mod counts;
mod dtype;
mod loops;
mod reductions;
mod run;
pub mod scalar;
mod ufunc_api;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::callback;
use crate::fields::{FieldId, in_field};

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    let (py, base) = (module.py(), scalar::base_type(module.py())?);
    module.add("Element", &base)?;
    module.add_function(wrap_pyfunction!(dtype::override_functions, module)?)?;
    for &field in FieldId::ALL {
        let scalar = in_field!(field, T => dtype::register::<T>(&base))?;
        module.add(scalar.name()?, scalar)?;
    }
    for &field in FieldId::ALL {
        in_field!(field, T => casts::register::<T>(py).and_then(|()| loops::register::<T>(py)))?;
    }
    reductions::refuse_integer_results(py)
}

/// For the functions that return a negative number with an exception set.
fn checked(py: Python, status: std::ffi::c_int) -> PyResult<std::ffi::c_int> {
    if status < 0 { Err(PyErr::fetch(py)) } else { Ok(status) }
}

/// Sets the exception that NumPy looks for once a callback has returned.
fn report(outcome: PyResult<()>) {
    if let Err(error) = outcome {
        Python::attach(|py| error.restore(py));
    }
}

/// Like `report`, but drops the error if Dask is only trying dummy operands to infer a dtype.
/// Returns whether an exception is set.
fn report_unless_trial(outcome: PyResult<()>) -> bool {
    let Err(error) = outcome else { return false };
    Python::attach(|py| {
        let is_trial = || {
            callback::call(&py.import("nimfield._dask")?.getattr("is_finding_a_dtype")?, ())?
                .is_truthy()
        };
        let is_real = !error.is_instance_of::<PyException>(py) || !is_trial().unwrap_or(false);
        is_real.then(|| error.restore(py)).is_some()
    })
}

/// Lets other threads run during work on many bytes.
fn detach_if_long<R: Send>(bytes: usize, work: impl FnOnce() -> R + Send) -> R {
    const LONG: usize = 16 << 10;
    if bytes < LONG { work() } else { Python::attach(|py| py.detach(work)) }
}
