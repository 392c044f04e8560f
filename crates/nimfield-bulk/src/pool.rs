//! The caller's rayon pool, if it has threads that will answer.
//!
//! Rayon panics if its global pool cannot start, and waits for ever in a forked child, which has
//! the pool but not its threads. So the global pool counts only once one of its threads has run in
//! this very process.

use std::error::Error;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use rayon::ThreadPoolBuilder;
pub(crate) use rayon::join;

/// How long the first call waits for a pool that somebody else started. If the answer comes later,
/// later calls see it.
const PATIENCE: Duration = Duration::from_millis(20);

/// The process in which the global pool was last seen to have threads.
static ALIVE_IN: AtomicU32 = AtomicU32::new(NOBODY);
/// The process that started the global pool, or asked after it. A lock could be held at a fork.
static ASKED_BY: AtomicU32 = AtomicU32::new(NOBODY);
const NOBODY: u32 = 0;

pub(crate) fn size() -> usize {
    let is_usable = rayon::current_thread_index().is_some() || start(0);
    if is_usable { rayon::current_num_threads() } else { 1 }
}

/// Starts the global pool if nobody has, by default with 0. Returns whether it has threads.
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
    let (sender, answer) = mpsc::channel();
    // Rayon panics here if another caller has tried to start the pool, and failed.
    let asked = std::panic::catch_unwind(|| {
        rayon::spawn(move || {
            ALIVE_IN.store(std::process::id(), Ordering::Release);
            sender.send(()).ok();
        });
    });
    if asked.is_ok() {
        answer.recv_timeout(PATIENCE).ok();
    }
}

/// The calling thread starts at once, so the time that the others take to wake is not lost.
pub(crate) fn share<I: Iterator<Item: Send> + Send>(
    most_threads: usize,
    items: I,
    work: impl Fn(I::Item) + Sync,
) {
    let queue = Mutex::new(items);
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(size().min(most_threads), &|| std::iter::from_fn(next).for_each(&work));
}

fn on_threads(count: usize, work: &(dyn Fn() + Sync)) {
    if count == 1 {
        return work();
    }
    rayon::in_place_scope(|scope| {
        (1..count).for_each(|_| scope.spawn(|_| work()));
        work();
    });
}
