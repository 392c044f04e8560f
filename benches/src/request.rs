//! A piece of work by name, and the loop that times it.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// One piece of work to time.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// What to do, such as `mul`.
    pub operation: &'a str,
    /// The name of the element type.
    pub element: &'a str,
    /// How to do it, such as `loop`, `slice` or the name of a back end.
    pub mode: &'a str,
    /// The number of elements.
    pub length: usize,
    /// How many times to do it.
    pub repetitions: u64,
}

impl Request<'_> {
    /// Times the repetitions of `work`, with warm caches unless one call is long enough to time.
    #[inline(never)]
    pub fn time<R>(&self, mut work: impl FnMut() -> R) -> Duration {
        let mut start = Instant::now();
        // One call site, so that `work` is inlined as it would be in a user's loop.
        for count in black_box([u64::from(self.repetitions > 1), self.repetitions].as_slice()) {
            start = Instant::now();
            for _ in 0..*count {
                black_box(work());
            }
        }
        start.elapsed()
    }
}
