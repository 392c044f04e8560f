//! The errors at one position of the shards, by Berlekamp and Massey's method and Forney's formula.
//!
//! With P vanishing on the parity's points, the sum of scale(s) c(s) s^i / P(s) over all shards is
//! zero for each i below their count. So for a damaged word it is a power sum over the wrong points.

use alloc::vec::Vec;

use nimfield_bulk as bulk;
use nimfield_core::Nim16;

use crate::shape::Shape;
use nimfield_algebra::Poly;

/// A narrow code's symbols and points lie in `Nim16` too.
pub(crate) struct Decoder {
    points: Vec<Nim16>,
    weights: Vec<Nim16>,
    /// The shards that are not lost, by their points.
    shards: Vec<(Nim16, usize)>,
    /// Vanishes on the points of the lost ones.
    of_lost: Poly<Nim16>,
    parity: usize,
}

impl Decoder {
    #[inline]
    pub fn new(shape: Shape, lost: &[usize]) -> Self {
        let weight = shape.scales(&[], &Vec::from_iter(shape.data..shape.total()));
        let points = Vec::from_iter((0..shape.total()).map(|shard| shape.point(shard)));
        let weights = (0..shape.total()).map(weight).collect();
        let kept =
            points.iter().copied().zip(0..).filter(|(_, shard)| lost.binary_search(shard).is_err());
        let mut shards = Vec::from_iter(kept);
        shards.sort_unstable();
        let of_lost = Poly::from_roots(&Vec::from_iter(lost.iter().map(|&shard| points[shard])));
        Self { points, weights, shards, of_lost, parity: shape.parity }
    }

    /// The wrong shards that are not lost, ascending, each with its error. `differences` are from
    /// any codeword. There is no answer where no codeword is near enough to be the only one.
    #[inline]
    pub fn errors(&self, differences: &[(usize, Nim16)]) -> Option<Vec<(usize, Nim16)>> {
        let term =
            |&(shard, value): &(usize, Nim16)| (self.points[shard], self.weights[shard] * value);
        let (points, mut terms): (Vec<_>, Vec<_>) = differences.iter().map(term).unzip();
        // Multiplying by `of_lost` removes the lost shards, and leaves one power sum fewer for
        // each.
        bulk::mul_assign(&mut terms, &self.of_lost.evaluate_many(&points));
        let sums = Vec::from_iter((self.of_lost.coefficients().len() - 1..self.parity).map(|_| {
            let sum = bulk::sum(&terms);
            bulk::mul_assign(&mut terms, &points);
            sum
        }));
        let locator = Poly::berlekamp_massey(&sums);
        let (coefficients, count) = (locator.coefficients(), locator.coefficients().len() - 1);
        let roots = (2 * count <= sums.len()).then(|| locator.roots().ok())??;
        if roots.len() < count {
            return None;
        }
        let numerator = Poly::from_iter(
            (0..count).map(|j| bulk::dot(&coefficients[j + 1..], &sums[..count - j])),
        );
        let [above, slopes, of_lost] =
            [&numerator, &locator.derivative(), &self.of_lost].map(|p| p.evaluate_many(&roots));
        let error = |(i, root): (usize, &Nim16)| {
            let shard =
                self.shards[self.shards.binary_search_by_key(root, |entry| entry.0).ok()?].1;
            Some((shard, above[i] / (slopes[i] * of_lost[i] * self.weights[shard])))
        };
        let mut errors = roots.iter().enumerate().map(error).collect::<Option<Vec<_>>>()?;
        errors.sort_unstable();
        Some(errors)
    }
}
