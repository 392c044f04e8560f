//! Each thread's or task's choice of a back end, and long work on it that Ctrl-C can stop.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use nimfield::Backend;
use nimfield::bulk::Context;
use pyo3::intern;
use pyo3::prelude::*;

use crate::errors::Outcome;

/// Checking for signals takes the GIL, which a busy thread may keep for milliseconds.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// A `ContextVar` of a `Choice`. Until the first choice there is none, and no call need read it.
static CHOSEN: OnceLock<Py<PyAny>> = OnceLock::new();

#[pyclass(frozen)]
struct Choice(Backend);

pub fn chosen() -> Backend {
    let read = |variable: &Py<PyAny>| {
        Python::attach(|py| {
            // NumPy goes on calling a loop that has raised, and expects to find the exception later.
            let pending = PyErr::take(py);
            let choice = variable.bind(py).call_method1(intern!(py, "get"), (py.None(),)).ok();
            let backend = choice.and_then(|it| Some(it.cast::<Choice>().ok()?.get().0));
            pending.into_iter().for_each(|error| error.restore(py));
            backend
        })
    };
    CHOSEN.get().and_then(read).unwrap_or_else(Backend::detect)
}

/// Does `work` without the GIL, on the chosen back end. If a signal's handler raises meanwhile, as
/// that of Ctrl-C does, the work ends and this gives the exception.
pub fn interruptibly<R: Send>(py: Python, work: impl FnOnce() -> R + Send) -> PyResult<R> {
    let context = Context::new(chosen());
    py.detach(|| {
        let exception = Rc::new(Cell::new(None));
        let (raised, mut last_look) = (exception.clone(), Instant::now());
        let should_stop = move || {
            last_look.elapsed() > BETWEEN_LOOKS && {
                // A daemon thread may outlive the interpreter.
                let signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
                last_look = Instant::now();
                signals.map_err(|error| raised.set(Some(error))).is_err()
            }
        };
        let result = context.run_until(should_stop, work);
        // The work may have ended before it saw that it should stop.
        exception.take().map_or_else(|| Ok(result.expect("only an exception stops it")), Err)
    })
}

/// For work that NumPy does in many short calls, each of about `products` products. Now and then it
/// runs the signals' handlers. Once one has raised, it says so until NumPy reports the exception.
pub fn is_interrupted(products: usize) -> bool {
    /// A call takes about as long as so many products.
    const CALL: usize = 32;
    const BETWEEN_GLANCES_AT_THE_CLOCK: usize = 1 << 15;
    thread_local! {
        static WORK: Cell<usize> = const { Cell::new(0) };
        static LAST_LOOK: Cell<Instant> = Cell::new(Instant::now());
    }
    WORK.set(WORK.get().saturating_add(products).saturating_add(CALL));
    if WORK.get() < BETWEEN_GLANCES_AT_THE_CLOCK {
        return false;
    }
    if LAST_LOOK.get().elapsed() > BETWEEN_LOOKS {
        let has_raised = |py: Python| {
            PyErr::occurred(py) || py.check_signals().map_err(|error| error.restore(py)).is_err()
        };
        if Python::try_attach(has_raised).unwrap_or(false) {
            // Nothing is reset, so the next call looks again.
            return true;
        }
        LAST_LOOK.set(Instant::now());
    }
    WORK.set(0);
    false
}

/// The names of the back ends that this CPU runs, fastest first.
#[pyfunction]
pub fn backends() -> Vec<&'static str> {
    Backend::available().map(Backend::name).collect()
}

/// Returns the name of the back end that was chosen before.
#[pyfunction]
pub fn choose_backend(py: Python, name: &str) -> Outcome<&'static str> {
    let (before, choice) = (chosen(), Choice(name.parse()?));
    if CHOSEN.get().is_none() {
        let variable =
            py.import("contextvars")?.call_method1("ContextVar", ("nimfield.backend",))?;
        CHOSEN.get_or_init(|| variable.unbind());
    }
    CHOSEN.wait().call_method1(py, "set", (choice,))?;
    Ok(before.name())
}
