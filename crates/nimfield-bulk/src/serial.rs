//! What stands for the pool and the context in a build without threads.

use nimfield_core::Backend;

pub(crate) fn backend() -> Backend {
    Backend::detect()
}

pub(crate) fn has_context() -> bool {
    false
}

pub(crate) use has_context as may_stop;

pub(crate) fn checkpoint(_: u64) {}

pub(crate) fn size() -> usize {
    1
}

pub(crate) fn share<I: Iterator>(_: usize, items: I, work: impl Fn(I::Item)) {
    items.for_each(work);
}

pub(crate) fn join<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> (A, B) {
    (a(), b())
}
