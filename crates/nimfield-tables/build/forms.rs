//! The byte product as 24 ANDs, the fewest known.
//!
//! A byte is a cubic over GF(4) in t = 16. A product has degree 6, so it is fixed by its values
//! at the four points of GF(4), at infinity, and at one point of GF(16), which counts twice. That
//! makes 5 + 3 products in GF(4), and each of those is three ANDs: of the low bits, of the high
//! bits, and of their sums.

use crate::arithmetic::mul;
use crate::linear::LinearMap;

/// Maps f, g and weights u, v, w such that, with h = f + g,
/// a * b = u(f(a) & f(b)) + v(g(a) & g(b)) + w(h(a) & h(b)).
pub fn byte_product() -> ([LinearMap; 2], [LinearMap; 3]) {
    let coefficients = LinearMap::new(8, |cubic| evaluate(cubic, 16)).inverse();
    let forms = [0, 1].map(|bit| {
        LinearMap::new(8, |byte| {
            let cubic = coefficients.apply(byte);
            let [at0, at1, at2, at3, at4] = [0, 1, 2, 3, 4].map(|point| evaluate(cubic, point));
            let values = [at0, at1, at2, at3, cubic >> 6, at4, at4 >> 2, at4 ^ at4 >> 2];
            gather(8, |i| values[i as usize] >> bit)
        })
    });

    let all_forms = |byte: u64| {
        let [f, g] = [0, 1].map(|i| forms[i].apply(byte));
        f | g << 8 | (f ^ g) << 16
    };
    // A bilinear form is its 8 by 8 bit matrix; solve for each bit of the product.
    let matrix = |form: &dyn Fn(u64, u64) -> u64| gather(64, |i| form(1 << (i / 8), 1 << (i % 8)));
    let ands = (0..24).map(|k| matrix(&|a, b| (all_forms(a) & all_forms(b)) >> k));
    let ands = LinearMap(ands.collect());
    let used: Vec<u64> =
        (0..8).map(|bit| ands.preimage(matrix(&|a, b| mul(a, b) >> bit))).collect();
    let weight = |k: u32| gather(8, |bit| used[bit as usize] >> k);
    (forms, [0, 8, 16].map(|first| LinearMap((first..first + 8).map(weight).collect())))
}

/// The cubic whose coefficients are the bit pairs of `cubic`, at `point`.
fn evaluate(cubic: u64, point: u64) -> u64 {
    (0..4).rev().fold(0, |sum, i| mul(sum, point) ^ (cubic >> (2 * i) & 3))
}

/// The word whose bit i is the lowest bit of `bit(i)`.
fn gather(bits: u32, bit: impl Fn(u32) -> u64) -> u64 {
    (0..bits).fold(0, |word, i| word | (bit(i) & 1) << i)
}
