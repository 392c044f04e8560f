//! Isomorphisms between Conway's basis and polynomial bases.

use std::iter::successors;

use crate::arithmetic::{mul, polynomial_mul};
use crate::linear::LinearMap;

/// Sends x to the least nimber root of x^64 + x^4 + x^3 + x + 1.
pub fn polynomial_to_nimber() -> LinearMap {
    // Any isomorphism gives one root, and its 64 conjugates are all the roots.
    let some_root = embed_tower(64).preimage(0b10);
    let conjugates = successors(Some(some_root), |&root| Some(mul(root, root)));
    let least = conjugates.take(64).fold(some_root, u64::min);
    LinearMap(successors(Some(1), |&power| Some(mul(power, least))).take(64).collect())
}

/// Rebuilds the tower among the polynomials: each Fermat 2-power solves X^2 + X = X/2.
pub fn embed_tower(bits: u32) -> LinearMap {
    let square_plus_self = LinearMap::new(bits, |x| polynomial_mul(bits, x, x) ^ x);
    let mut images = vec![1];
    while images.len() < bits as usize {
        let fermat = square_plus_self.preimage(images[images.len() - 1]);
        let upper: Vec<u64> =
            images.iter().map(|&image| polynomial_mul(bits, image, fermat)).collect();
        images.extend(upper);
    }
    LinearMap(images)
}
