//! Inputs that the benchmarks share.

use std::iter::repeat_with;

use nimfield::Field;

/// The slice length for one thread: three `Nim64` slices of it fit in a level 2 cache.
pub const CACHED_LEN: usize = 4096;

/// Three vectors of `len` uniform non-zero elements, the same on every run.
///
/// Without zeros, a slice that is multiplied in place again and again stays uniform.
pub fn operands<T: Field>(len: usize) -> [Vec<T>; 3] {
    [1, 2, 3].map(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        repeat_with(|| T::from_low_bits(rng.u128(..))).filter(|&x| x != T::ZERO).take(len).collect()
    })
}
