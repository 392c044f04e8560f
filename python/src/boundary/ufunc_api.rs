//! The functions for ufuncs that came with NumPy 2.0, which the crate `numpy` lacks.

use std::ffi::{c_char, c_int, c_void};
use std::ptr::NonNull;

use pyo3::ffi::{PyObject, PyType_Slot};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyTuple};

use super::checked;

/// `PyArrayMethod_Spec`.
#[repr(C)]
pub(super) struct Spec {
    pub name: *const c_char,
    pub inputs: c_int,
    pub outputs: c_int,
    pub casting: c_int,
    pub flags: c_int,
    pub dtypes: *const *mut PyObject,
    pub slots: *const PyType_Slot,
}

/// The classes of the dtypes of two inputs and an output. One that is not yet known is null.
pub(super) type Classes = [*mut PyObject; 3];
/// Takes the ufunc, the operands' classes, those that the caller fixed, and the place for new ones.
pub(super) type Promoter =
    unsafe extern "C" fn(*mut PyObject, *const Classes, *const Classes, *mut Classes) -> c_int;

/// NumPy's table of functions, which only ever grows.
#[repr(C)]
struct Table {
    older: [*const c_void; 43],
    add_loop: unsafe extern "C" fn(*mut PyObject, *const Spec) -> c_int,
    add_promoter: unsafe extern "C" fn(*mut PyObject, *mut PyObject, *mut PyObject) -> c_int,
}

fn table(py: Python) -> PyResult<&'static Table> {
    let table = py.import("numpy._core._multiarray_umath")?.getattr("_UFUNC_API")?;
    let table = table.cast::<PyCapsule>()?.pointer_checked(None)?;
    // SAFETY: the capsule holds that table, which is static.
    Ok(unsafe { table.cast().as_ref() })
}

/// # Safety
///
/// `spec` describes a loop of this ufunc.
pub(super) unsafe fn add_loop(ufunc: &Bound<PyAny>, spec: &Spec) -> PyResult<()> {
    let add = table(ufunc.py())?.add_loop;
    // SAFETY: as above. The function copies what it needs.
    checked(ufunc.py(), unsafe { add(ufunc.as_ptr(), spec) }).map(drop)
}

/// NumPy calls `promoter` for operands of these classes, of which `None` is any.
///
/// # Safety
///
/// The ufunc has two inputs and one output.
pub(super) unsafe fn add_promoter(
    ufunc: &Bound<PyAny>,
    classes: &Bound<PyTuple>,
    promoter: Promoter,
) -> PyResult<()> {
    let (py, promoter) = (ufunc.py(), NonNull::new(promoter as *mut c_void).expect("a function"));
    let add = table(py)?.add_promoter;
    // SAFETY: NumPy expects a function of this signature in a capsule of this name, which it keeps.
    checked(py, unsafe {
        let capsule = PyCapsule::new_with_pointer(py, promoter, c"numpy._ufunc_promoter")?;
        add(ufunc.as_ptr(), classes.as_ptr(), capsule.as_ptr())
    })
    .map(drop)
}
