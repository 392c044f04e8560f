//! Products by the additive FFT over a Cantor basis.
//!
//! The basis has β_0 = 1 and β_i² + β_i = β_(i-1). Point ω_j is the sum of the β_i over the set
//! bits i of j, so that s_k(ω_j) = ω_(j >> k) for the s_k of [`basis`]. A polynomial low + s_k high
//! therefore equals low + ω_2b high on the first half of block b of the points, and that plus high
//! on the second half. The factor ω_2b, the twiddle, is the same in every layer.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use nimfield_core::{Field, slice};

use super::{add_to, basis, join};

/// Blocks of this many points fit the first-level cache and are finished as a whole.
const TILE: usize = 2048;
/// Blocks of up to this many points are too short for a kernel call of their own.
const MAX_ROWS: usize = 32;

/// The product of two non-empty polynomials. The field needs as many elements as the product has
/// coefficients.
pub(super) fn product<F: Field>(a: Vec<F>, b: Vec<F>) -> Vec<F> {
    let len = a.len() + b.len() - 1;
    let size = len.next_power_of_two();
    let rows = MAX_ROWS.min(1 << (size.ilog2() / 2));
    let spans = [&a, &b].map(|factor| factor.len().next_power_of_two().max(rows));
    let (mut a, mut b) = join(size, || spread(a, spans[0], size), || spread(b, spans[1], size));
    Transform { twiddles: Twiddles::new(size), rows, spans }.multiply(&mut a, &mut b, 0);
    basis::to_monomials(&mut a);
    a.truncate(len);
    a
}

/// A factor after the layers above `span`, where the upper halves are zero and butterflies copy.
fn spread<F: Field>(mut values: Vec<F>, span: usize, size: usize) -> Vec<F> {
    values.reserve_exact(size - values.len());
    values.resize(span, F::ZERO);
    basis::from_monomials(&mut values);
    while values.len() < size {
        values.extend_from_within(..);
    }
    values
}

/// The map from b to ω_2b, which is linear: one table for the low bits of b and one for the rest.
struct Twiddles<F> {
    low: Vec<F>,
    high: Vec<F>,
}

impl<F: Field> Twiddles<F> {
    const LOW_BITS: usize = 8;

    fn new(points: usize) -> Self {
        let basis = cantor_basis();
        let used = &basis[1..points.ilog2().max(1) as usize];
        let (low, high) = used.split_at(used.len().min(Self::LOW_BITS));
        Self { low: subset_sums(low), high: subset_sums(high) }
    }

    fn get(&self, block: usize) -> F {
        self.low[block % (1 << Self::LOW_BITS)] + self.high[block >> Self::LOW_BITS]
    }
}

/// Iterating x² + x takes any element of trace one down a Cantor basis, to 1.
fn cantor_basis<F: Field>() -> Vec<F> {
    let descent = |bit: u32| {
        let chain = successors(Some(F::from_low_bits(1 << bit)), |&x| Some(x.square() + x));
        chain.take(F::BITS as usize).collect::<Vec<_>>()
    };
    let mut chains = (0..F::BITS).rev().map(descent);
    let mut basis = chains.find(|chain| chain.ends_with(&[F::ONE])).expect("the trace is onto");
    basis.reverse();
    basis
}

fn subset_sums<F: Field>(terms: &[F]) -> Vec<F> {
    let mut sums = vec![F::ZERO; 1 << terms.len()];
    for i in 1..sums.len() {
        sums[i] = sums[i & (i - 1)] + terms[i.trailing_zeros() as usize];
    }
    sums
}

struct Transform<F> {
    twiddles: Twiddles<F>,
    /// The size of the blocks that become the columns of a transposed tile.
    rows: usize,
    /// For each factor, the largest block that [`spread`] has left to do.
    spans: [usize; 2],
}

impl<F: Field> Transform<F> {
    /// Evaluates both factors on a block of points, multiplies, and interpolates into `a`. Going
    /// depth first does all three while the block is in the cache.
    fn multiply(&self, a: &mut [F], b: &mut [F], block: usize) {
        let size = a.len();
        if size <= TILE {
            return self.multiply_tile(a, b, block);
        }
        for (factor, span) in [&mut *a, &mut *b].into_iter().zip(self.spans) {
            if size <= span {
                self.layer::<false>(factor, size, block);
            }
        }
        let (a_low, a_high) = a.split_at_mut(size / 2);
        let (b_low, b_high) = b.split_at_mut(size / 2);
        join(
            size,
            || self.multiply(a_low, b_low, 2 * block),
            || self.multiply(a_high, b_high, 2 * block + 1),
        );
        self.layer::<true>(a, size, block);
    }

    fn multiply_tile(&self, a: &mut [F], b: &mut [F], tile: usize) {
        let len = a.len();
        let columns = len / self.rows;
        let sizes = (self.rows.ilog2() + 1..=len.ilog2()).map(|bits| 1 << bits);
        let mut transposed = vec![F::ZERO; len];
        for (factor, span) in [&mut *a, &mut *b].into_iter().zip(self.spans) {
            for size in sizes.clone().rev().filter(|&size| size <= span) {
                self.layer::<false>(factor, size, tile * (len / size));
            }
        }
        // Once `a` is transposed, its place is free to hold `b`.
        transpose(&mut transposed, a, columns);
        transpose(a, b, columns);
        let heights = (1..=self.rows.ilog2()).map(|bits| 1 << bits);
        for height in heights.clone().rev() {
            self.column_layer::<false>(&mut [&mut transposed, a], height, tile);
        }
        slice::mul_assign(&mut transposed, a);
        for height in heights {
            self.column_layer::<true>(&mut [&mut transposed], height, tile);
        }
        transpose(a, &transposed, self.rows);
        for size in sizes {
            self.layer::<true>(a, size, tile * (len / size));
        }
    }

    /// The butterflies of consecutive blocks of `size` points, numbered from `first`.
    fn layer<const UNDO: bool>(&self, values: &mut [F], size: usize, first: usize) {
        for (block, values) in (first..).zip(values.chunks_exact_mut(size)) {
            let twiddle = self.twiddles.get(block);
            let (low, high) = values.split_at_mut(size / 2);
            for (low, high) in low.chunks_mut(TILE / 2).zip(high.chunks_mut(TILE / 2)) {
                butterfly::<F, UNDO>(low, high, |low, high| slice::add_scaled(low, high, twiddle));
            }
        }
    }

    /// The butterflies of the blocks of `height` points in transposed copies of one tile. A kernel
    /// call takes a whole row, with a twiddle for each column.
    fn column_layer<const UNDO: bool>(&self, copies: &mut [&mut [F]], height: usize, tile: usize) {
        let columns = copies[0].len() / self.rows;
        let blocks = self.rows / height;
        let mut scratch = [[F::ZERO; TILE / MAX_ROWS]; 2];
        let [twiddles, products] = scratch.each_mut().map(|row| &mut row[..columns]);
        for block in 0..blocks {
            for (column, twiddle) in (tile * columns..).zip(&mut *twiddles) {
                *twiddle = self.twiddles.get(column * blocks + block);
            }
            for copy in &mut *copies {
                let values = &mut copy[block * height * columns..][..height * columns];
                let (low, high) = values.split_at_mut(height / 2 * columns);
                for (low, high) in low.chunks_mut(columns).zip(high.chunks_mut(columns)) {
                    butterfly::<F, UNDO>(low, high, |low, high| {
                        slice::mul(products, high, twiddles);
                        add_to(low, products);
                    });
                }
            }
        }
    }
}

#[inline(always)]
fn butterfly<F: Field, const UNDO: bool>(
    low: &mut [F],
    high: &mut [F],
    add_twiddled: impl FnOnce(&mut [F], &[F]),
) {
    if UNDO {
        add_to(high, low);
        add_twiddled(low, high);
    } else {
        add_twiddled(low, high);
        add_to(high, low);
    }
}

/// Transposes a matrix of `rows` rows.
fn transpose<F: Field>(out: &mut [F], matrix: &[F], rows: usize) {
    let columns = matrix.len() / rows;
    for (column, out) in out.chunks_exact_mut(rows).enumerate() {
        for (row, out) in out.iter_mut().enumerate() {
            *out = matrix[row * columns + column];
        }
    }
}
