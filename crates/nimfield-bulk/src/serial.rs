//! What stands for the pool in a build without threads.

pub(crate) fn size() -> usize {
    1
}

pub(crate) fn share<I: Iterator>(_: usize, items: I, work: impl Fn(I::Item)) {
    items.for_each(work);
}

pub(crate) fn join<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> (A, B) {
    (a(), b())
}
