//! Calls of code that is written in Python.
//!
//! Before 3.14, an exiting interpreter ends a daemon thread by unwinding its stack, and that aborts
//! the process when it reaches PyO3. Here the thread hangs instead, as later versions make it do.

use std::hint::black_box;
use std::{mem, thread};

use pyo3::ffi::{PyObject, PyObject_CallObject};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

struct HangIfUnwound;

impl Drop for HangIfUnwound {
    fn drop(&mut self) {
        loop {
            thread::park();
        }
    }
}

pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    arguments: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error: Into<PyErr>>,
) -> PyResult<Bound<'py, PyAny>> {
    type Declared = unsafe extern "C" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
    type Unwinding = unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
    let (py, arguments) =
        (function.py(), arguments.into_pyobject(function.py()).map_err(Into::into)?);
    // The compiler must not see the declaration, which says that the function never unwinds.
    let declared = black_box::<Declared>(PyObject_CallObject);
    let guard = HangIfUnwound;
    // SAFETY: the two types differ only in allowing unwinding. The call borrows a callable and a
    // tuple, and returns a new reference, or null with an exception set.
    unsafe {
        let unwinding = mem::transmute::<Declared, Unwinding>(declared);
        let result = unwinding(function.as_ptr(), arguments.as_ptr());
        mem::forget(guard);
        Bound::from_owned_ptr_or_err(py, result)
    }
}
