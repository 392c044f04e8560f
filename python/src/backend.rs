//! Each thread's choice of a back end.

use std::cell::Cell;

use nimfield::Backend;
use pyo3::prelude::*;

use crate::errors::Outcome;

thread_local! {
    static CHOSEN: Cell<Backend> = Cell::new(Backend::detect());
}

pub fn chosen() -> Backend {
    CHOSEN.get()
}

/// The names of the back ends that this CPU runs, fastest first.
#[pyfunction]
pub fn backends() -> Vec<&'static str> {
    Backend::available().map(Backend::name).collect()
}

/// Returns the name of the back end that was chosen before.
#[pyfunction]
pub fn choose_backend(name: &str) -> Outcome<&'static str> {
    Ok(CHOSEN.replace(name.parse()?).name())
}
