//! The caller's rayon pool, if it has threads that will answer.
//!
//! Rayon panics if its global pool cannot start, and waits for ever in a forked child, which has
//! the pool but not its threads. So the global pool counts only once one of its threads has run in
//! this very process.

use std::error::Error;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use nimfield_core::Backend;
use rayon::ThreadPoolBuilder;

pub use crate::context::checkpoint;
pub(crate) use crate::context::may_stop;
use crate::context::{Context, Scope};

/// How long the first call waits for a pool that somebody else started. If the answer comes later,
/// later calls see it.
const PATIENCE: Duration = Duration::from_millis(20);

/// The process in which the global pool was last seen to have threads.
static ALIVE_IN: AtomicU32 = AtomicU32::new(NOBODY);
/// The process that started or probed the global pool. Not a lock, which a fork could leave held.
static ASKED_BY: AtomicU32 = AtomicU32::new(NOBODY);
const NOBODY: u32 = 0;

/// The back end of the current context.
#[inline]
pub fn backend() -> Backend {
    Context::current().backend()
}

/// Does `work` in the current context, but on this back end.
pub fn on_backend<R>(backend: Backend, work: impl FnOnce() -> R) -> R {
    let context = Context::new(backend);
    if Context::current().is_serial { context.on_one_thread() } else { context }.run(work)
}

pub(crate) fn size() -> usize {
    let is_usable =
        !Context::current().is_serial && (rayon::current_thread_index().is_some() || start(0));
    if is_usable { rayon::current_num_threads() } else { 1 }
}

/// Starts the global pool if nobody has; 0 means the default size. Returns whether it has threads.
pub(crate) fn start(threads: usize) -> bool {
    // WebAssembly has neither threads to start nor a process to name.
    if cfg!(target_family = "wasm") {
        return false;
    }
    let process = std::process::id();
    let first = ASKED_BY.compare_exchange(NOBODY, process, Ordering::Relaxed, Ordering::Relaxed);
    if first.is_ok() {
        match ThreadPoolBuilder::new().num_threads(threads).build_global() {
            Ok(()) => ALIVE_IN.store(process, Ordering::Release),
            // Only a failure to spawn has a source.
            Err(error) if error.source().is_some() => {}
            Err(_already_started) => ask_for_a_sign_of_life(),
        }
    }
    ALIVE_IN.load(Ordering::Acquire) == process
}

fn ask_for_a_sign_of_life() {
    let (process, start) = (std::process::id(), Instant::now());
    // Rayon panics here if another caller has tried to start the pool, and failed.
    let asked = std::panic::catch_unwind(|| {
        rayon::spawn(move || ALIVE_IN.store(process, Ordering::Release))
    });
    while asked.is_ok() && ALIVE_IN.load(Ordering::Acquire) != process && start.elapsed() < PATIENCE
    {
        thread::yield_now();
    }
}

pub(crate) fn join<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    let ((mut a, mut b), mut results) = ((Some(a), Some(b)), (None, None));
    both(&mut || results.0 = a.take().map(|a| a()), &mut || results.1 = b.take().map(|b| b()));
    results.0.zip(results.1).expect("both have run")
}

/// Is not generic, so that rayon's `join` is compiled once.
fn both(a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
    let scope = Scope::current();
    Scope::wait_for(&mut || _ = rayon::join(|| scope.enter(&mut *a), || scope.enter(&mut *b)));
}

/// The calling thread starts at once, so the time that the others take to wake is not lost.
pub(crate) fn share<I: Iterator<Item: Send> + Send>(
    most_threads: usize,
    items: I,
    work: impl Fn(I::Item) + Sync,
) {
    let queue = Mutex::new(items);
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(most_threads, &|| next().map(&work).is_some());
}

/// Calls `step` on each thread until it returns false.
fn on_threads(most: usize, step: &(dyn Fn() -> bool + Sync)) {
    let (count, ours) = (size().min(most), Scope::current());
    let work = || {
        while step() {
            checkpoint(u64::MAX);
        }
    };
    if count == 1 {
        return work();
    }
    Scope::wait_for(&mut || {
        rayon::in_place_scope(|scope| {
            (1..count).for_each(|_| scope.spawn(|_| ours.enter(work)));
            ours.enter(work);
        });
    });
}
