//! Slow products, straight from the rules.

use std::iter::successors;

use crate::linear::LinearMap;

/// The nim product. A Fermat 2-power X times anything smaller is the ordinary product,
/// and X * X = X + X/2.
pub fn mul(a: u64, b: u64) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let half = (a.max(b).ilog2() + 1).next_power_of_two() / 2;
    let split = |x: u64| (x & ((1 << half) - 1), x >> half);
    let ((a0, a1), (b0, b1)) = (split(a), split(b));
    let low = mul(a0, b0);
    (low ^ mul(mul(a1, b1), 1 << (half - 1))) | (low ^ mul(a0 ^ a1, b0 ^ b1)) << half
}

/// One more step of the same rule.
pub fn wide_mul(a: u128, b: u128) -> u128 {
    let [a0, a1, b0, b1] = [a, a >> 64, b, b >> 64].map(|half| half as u64);
    let low = mul(a0, b0);
    u128::from(low ^ mul(mul(a1, b1), 1 << 63)) | u128::from(low ^ mul(a0 ^ a1, b0 ^ b1)) << 64
}

/// The product of polynomials modulo x^bits + `lower_terms`.
pub fn polynomial_mul(bits: usize, lower_terms: u128, a: u128, b: u128) -> u128 {
    let times_x =
        |p: u128| (p << 1 & u128::MAX >> (128 - bits)) ^ ((p >> (bits - 1)) * lower_terms);
    (0..bits).rev().fold(0, |sum, i| times_x(sum) ^ ((b >> i & 1) * a))
}

/// g^0, g^1, ..., g^(2^bits - 2) for the least generator g of the field of that many bits.
pub fn powers_of_least_generator(bits: u32) -> Vec<u64> {
    // Anything smaller lies in the subfield.
    (1 << (bits / 2)..)
        .map(|candidate| {
            let step = LinearMap::new(bits, |x| mul(x, candidate));
            successors(Some(1), |&x| Some(step.apply(x)).filter(|&next| next != 1)).collect()
        })
        .find(|powers: &Vec<u64>| powers.len() == (1 << bits) - 1)
        .expect("the multiplicative group is cyclic")
}
