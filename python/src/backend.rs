//! Each thread's choice of a back end, and long work on it that Ctrl-C can stop.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use nimfield::Backend;
use nimfield::bulk::Context;
use pyo3::prelude::*;

use crate::errors::Outcome;

thread_local! {
    static CHOSEN: Cell<Backend> = Cell::new(Backend::detect());
}

pub fn chosen() -> Backend {
    CHOSEN.get()
}

/// Does `work` without the GIL, on the chosen back end. If a signal's handler raises meanwhile, as
/// that of Ctrl-C does, the work ends and this gives the exception.
pub fn interruptibly<R: Send>(py: Python, work: impl FnOnce() -> R + Send) -> PyResult<R> {
    /// Checking for signals takes the GIL, which a busy thread may keep for milliseconds.
    const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
    py.detach(|| {
        let exception = Rc::new(Cell::new(None));
        let (raised, mut last_look) = (exception.clone(), Instant::now());
        let should_stop = move || {
            last_look.elapsed() > BETWEEN_LOOKS && {
                let signals = Python::attach(|py| py.check_signals());
                last_look = Instant::now();
                signals.map_err(|error| raised.set(Some(error))).is_err()
            }
        };
        let result = Context::new(chosen()).run_until(should_stop, work);
        // The work may have ended before it saw that it should stop.
        exception.take().map_or_else(|| Ok(result.expect("only an exception stops it")), Err)
    })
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
