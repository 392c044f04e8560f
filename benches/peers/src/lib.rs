//! The protocol between `cargo xtask bench` and a contender.
//!
//! Contenders need different compiler flags, so each is a process. It reads lines of the form
//! `OPERATION TYPE MODE LENGTH REPETITIONS` and answers each with the nanoseconds that the
//! repetitions took. The driver alternates between contenders every few milliseconds.

use std::hint::black_box;
use std::io;
use std::time::{Duration, Instant};

/// One piece of work to time.
#[derive(Debug)]
pub struct Request<'a> {
    pub operation: &'a str,
    pub element: &'a str,
    /// How to do it, such as `loop`, `slice` or the name of a back end.
    pub mode: &'a str,
    pub length: usize,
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

/// Answers requests until the input ends. `answer` gives `None` for work that it does not know.
pub fn serve(mut answer: impl FnMut(&Request) -> Option<Duration>) -> io::Result<()> {
    for line in io::stdin().lines() {
        let line = line?;
        let time = parse(&line).and_then(|request| answer(&request));
        let time = time.ok_or_else(|| io::Error::other(format!("cannot time {line:?}")))?;
        println!("{}", time.as_nanos());
    }
    Ok(())
}

fn parse(line: &str) -> Option<Request<'_>> {
    let mut words = line.split(' ');
    Some(Request {
        operation: words.next()?,
        element: words.next()?,
        mode: words.next()?,
        length: words.next()?.parse().ok()?,
        repetitions: words.next()?.parse().ok()?,
    })
}

/// Seeded random words (SplitMix64).
pub fn random_words(mut state: u64) -> impl Iterator<Item = u64> {
    std::iter::repeat_with(move || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    })
}

/// Seeded random elements, with no spare capacity.
pub fn random_elements<T: nimfield::Field>(seed: u64, length: usize) -> Vec<T> {
    let words = random_words(seed).zip(random_words(!seed));
    let elements =
        words.map(|(low, high)| T::from_low_bits(u128::from(high) << 64 | u128::from(low)));
    let mut all = Vec::with_capacity(length);
    all.extend(elements.take(length));
    all
}

/// Three random slices of `length` elements inside `pool`, each starting on a cache line.
///
/// `pool` holds at least [`pool_length`] elements.
pub fn three_slices<T>(pool: &mut [T], length: usize) -> [&mut [T]; 3] {
    let stride = stride::<T>(length);
    let start = pool.as_ptr().align_offset(64);
    let mut parts = pool[start..].chunks_exact_mut(stride);
    [(); 3].map(|()| &mut parts.next().expect("the pool is long enough")[..length])
}

pub fn pool_length<T>(length: usize) -> usize {
    3 * stride::<T>(length) + 64
}

/// Slices that lie a multiple of 4 KiB apart would stall each other's loads.
fn stride<T>(length: usize) -> usize {
    (length * size_of::<T>() + 1024).next_multiple_of(64) / size_of::<T>()
}
