//! The back end that the program chose by name, if any.

use std::ffi::{CStr, CString, c_char};
use std::ptr;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use nimfield::Backend;
use nimfield::bulk::Context;

use crate::status::{Status, guard};

/// Best first, so the first is the detected one.
static AVAILABLE: LazyLock<Vec<(Backend, CString)>> = LazyLock::new(|| {
    let named = |backend: Backend| (backend, CString::new(backend.name()).unwrap_or_default());
    Backend::available().map(named).collect()
});

/// A place in `AVAILABLE`.
static CHOICE: AtomicUsize = AtomicUsize::new(0);

/// The chosen back end, unless it is the detected one.
#[inline(always)]
pub fn chosen() -> Option<Backend> {
    let choice = CHOICE.load(Ordering::Relaxed);
    (choice != 0).then(|| AVAILABLE[choice].0)
}

/// Does `work` on the chosen back end.
#[inline(always)]
pub fn in_context<R>(work: impl FnOnce() -> R) -> R {
    match chosen() {
        None => work(),
        Some(backend) => Context::new(backend).run(work),
    }
}

/// Calls a function of the module `slice` or `bulk`, or its namesake on the chosen back end.
macro_rules! run {
    (bulk::$function:ident($($argument:expr),*)) => {
        $crate::backend::in_context(|| nimfield::bulk::$function($($argument),*))
    };
    (slice::$function:ident($($argument:expr),*)) => {
        match $crate::backend::chosen() {
            None => nimfield::slice::$function($($argument),*),
            Some(backend) => backend.$function($($argument),*),
        }
    };
}
pub(crate) use run;

/// The name of the back end in use, such as "avx2-pclmul". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn nimfield_backend() -> *const c_char {
    nimfield_available_backend(CHOICE.load(Ordering::Relaxed))
}

/// The names of the back ends that this CPU runs, best first, and then null. They are static.
#[unsafe(no_mangle)]
pub extern "C" fn nimfield_available_backend(index: usize) -> *const c_char {
    AVAILABLE.get(index).map_or(ptr::null(), |(_, name)| name.as_ptr())
}

/// Chooses, for the whole process, the back end of every function on arrays and of codes made
/// later. Null chooses the best. Single elements always use the best.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_set_backend(name: *const c_char) -> Status {
    guard(|| {
        let wanted = if name.is_null() {
            Backend::detect()
        } else {
            // SAFETY: the caller's contract, by which a string ends in a zero.
            unsafe { CStr::from_ptr(name) }.to_string_lossy().parse()?
        };
        let choice = AVAILABLE.iter().position(|&(backend, _)| backend == wanted);
        CHOICE.store(choice.ok_or(Status::Internal)?, Ordering::Relaxed);
        Ok(())
    })
}
