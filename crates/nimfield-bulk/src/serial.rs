//! What stands for the pool and the context in a build without threads.

use nimfield_core::Backend;

/// The best back end.
#[inline]
pub fn backend() -> Backend {
    Backend::detect()
}

/// With no context to hold the back end, the algebra takes the best.
pub fn on_backend<R>(_: Backend, work: impl FnOnce() -> R) -> R {
    work()
}

pub(crate) fn may_stop() -> bool {
    false
}

/// Nothing can stop the work.
pub fn checkpoint(_: u64) {}

pub(crate) fn size() -> usize {
    1
}

pub(crate) fn share<I: Iterator>(_: usize, items: I, work: impl Fn(I::Item)) {
    items.for_each(work);
}

pub(crate) fn join<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> (A, B) {
    (a(), b())
}
