//! Numbers without a pattern, by SplitMix64 (Steele, Lea and Flood 2014).

use nimfield_core::Field;

const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// The output that follows the state `x`. Stored sketches depend on it.
#[inline]
pub(crate) fn split_mix(x: u64) -> u64 {
    let x = x.wrapping_add(STEP);
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// The next element of the sequence whose state is `seed`.
pub(crate) fn scattered<T: Field>(seed: &mut u64) -> T {
    let [low, high] = [*seed, seed.wrapping_add(STEP)].map(|state| u128::from(split_mix(state)));
    *seed = seed.wrapping_add(STEP).wrapping_add(STEP);
    T::from_low_bits(high << 64 | low)
}

/// A seed that depends on all of `elements`. After one pass the last element could be chosen to give
/// any seed, so there are two.
pub(crate) fn seed_of<T: Field>(elements: &[T]) -> u64 {
    let word = |x: u128| x as u64 ^ (x >> 64) as u64;
    elements.iter().chain(elements).fold(0, |seed, x| split_mix(seed ^ word(x.get().into())))
}
