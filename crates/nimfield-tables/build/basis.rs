//! Isomorphisms between Conway's basis and polynomial bases.

use std::iter::successors;

use crate::arithmetic::wide_mul;
use crate::linear::preimage;

/// The images of 1, x, x^2, ..., where x goes to the least nimber root of the modulus.
pub fn polynomial_to_nimber(bits: usize, mul: impl Fn(u128, u128) -> u128) -> Vec<u128> {
    // Any isomorphism gives one root, and its conjugates are all the roots.
    let some_root = preimage(&embed_tower(bits, mul), 0b10);
    let conjugates = successors(Some(some_root), |&root| Some(wide_mul(root, root)));
    let least = conjugates.take(bits).fold(some_root, u128::min);
    successors(Some(1), |&power| Some(wide_mul(power, least))).take(bits).collect()
}

/// The images of 1, 2, 4, ... among polynomials. Each Fermat 2-power X is a root of X^2 + X = X/2.
pub fn embed_tower(bits: usize, mul: impl Fn(u128, u128) -> u128) -> Vec<u128> {
    let square_plus_self = Vec::from_iter((0..bits).map(|i| mul(1 << i, 1 << i) ^ 1 << i));
    let mut images = vec![1];
    while images.len() < bits {
        let fermat = preimage(&square_plus_self, images[images.len() - 1]);
        let upper = Vec::from_iter(images.iter().map(|&image| mul(image, fermat)));
        images.extend(upper);
    }
    images
}

/// For the points x^0 to x^31, the values of each level's W, and what that level is multiplied by so
/// that W is 1 at its own point. The next W starts from W^2 + W.
pub fn twiddles(bits: usize, mul: impl Fn(u128, u128) -> u128) -> (Vec<Vec<u128>>, Vec<u128>) {
    let inverse = |x| preimage(&Vec::from_iter((0..bits).map(|bit| mul(x, 1 << bit))), 1);
    let mut values = Vec::from_iter((0..32).map(|bit| 1 << bit));
    let level = |level: usize| {
        let scale = inverse(values[level]);
        let row = Vec::from_iter(values.iter().map(|&value| mul(value, scale)));
        values = row.iter().map(|&value| mul(value, value) ^ value).collect();
        (row, scale)
    };
    (0..32).map(level).unzip()
}
