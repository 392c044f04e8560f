//! The protocol between `cargo xtask bench` and a contender.
//!
//! Contenders need different compiler flags, so each is a process. It reads lines of the form
//! `OPERATION TYPE MODE LENGTH REPETITIONS` and answers each with the nanoseconds that the
//! repetitions took. The driver alternates between contenders every few milliseconds. Work of several
//! sizes has all but the last after its operation, as in `matrix_mul/7001/5`.
//!
//! Given the argument `describe`, nimfield prints its chosen back end, and a C++ peer its build.

use std::io;
use std::time::Duration;

pub use nimfield_benches::Request;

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

/// The name of the operation, and the sizes of the work. Those not given equal its length.
pub fn shape<'a, const N: usize>(request: &Request<'a>) -> (&'a str, [usize; N]) {
    let mut parts = request.operation.split('/');
    let name = parts.next().unwrap_or_default();
    (name, [(); N].map(|()| parts.next().and_then(|it| it.parse().ok()).unwrap_or(request.length)))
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
