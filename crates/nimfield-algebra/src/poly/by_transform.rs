//! Products by evaluation and interpolation.

use alloc::vec::Vec;

use nimfield_bulk::{self as bulk, threads};
use nimfield_core::internal::Direction;
use nimfield_core::internal::is_nimber;
use nimfield_core::{Field, Nim16, Nim32, Nim64, Nim128};

use crate::costs::{Work, cost};
use crate::fft::{self, transform::transform};
use crate::working::{to_nimbers, to_polynomials};

/// The product of two non-empty polynomials.
pub(super) fn product<T: Field>(a: &[T], b: &[T]) -> Vec<T> {
    let [product] = matrix_product([[a]], [b], a.len() + b.len() - 1);
    product
}

/// The first `len` coefficients, which are all, of a matrix of polynomials times a column of them.
/// Each is transformed once, in the least field of nimbers that has enough points.
pub(super) fn matrix_product<T: Field, const N: usize>(
    matrix: [[&[T]; N]; N],
    column: [&[T]; N],
    len: usize,
) -> [Vec<T>; N] {
    if const { !is_nimber::<T>() && T::BITS == 64 } {
        return among_nimbers(matrix, column, len, to_nimbers::<T, Nim64>)
            .map(|xs| to_polynomials(&xs));
    } else if const { !is_nimber::<T>() } {
        return among_nimbers(matrix, column, len, to_nimbers::<T, Nim128>)
            .map(|xs| to_polynomials(&xs));
    }
    match len.next_power_of_two().ilog2() {
        bits if bits <= T::BITS => among_nimbers(matrix, column, len, <[T]>::to_vec),
        ..=16 => among_nimbers(matrix, column, len, resize::<T, Nim16>).map(|xs| resize(&xs)),
        _ => among_nimbers(matrix, column, len, resize::<T, Nim32>).map(|xs| resize(&xs)),
    }
}

fn resize<A: Field, B: Field>(xs: &[A]) -> Vec<B> {
    xs.iter().map(|x| B::from_low_bits(x.get().into())).collect()
}

fn among_nimbers<T: Field, U: Field, const N: usize>(
    matrix: [[&[T]; N]; N],
    column: [&[T]; N],
    len: usize,
    enter: impl Fn(&[T]) -> Vec<U> + Sync,
) -> [Vec<U>; N] {
    let size = len.next_power_of_two();
    let evaluate = |row: [&[T]; N]| row.map(|factor| values(enter(factor), size));
    let (matrix, column) =
        threads::join(transform_cost::<U>(size), || matrix.map(evaluate), || evaluate(column));
    matrix.map(|mut row| {
        let mut sum = core::mem::take(&mut row[0]);
        bulk::mul_assign(&mut sum, &column[0]);
        (1..N).for_each(|i| bulk::mul_add(&mut sum, &row[i], &column[i]));
        fft::inverse(&mut sum, U::ZERO);
        fft::to_monomial(&mut sum);
        sum.truncate(len);
        sum
    })
}

/// The values at the first `size` nimbers, a power of two that is at least `xs.len()`.
///
/// Above that length the upper halves are zero, so those layers only copy.
pub(super) fn values<T: Field>(mut xs: Vec<T>, size: usize) -> Vec<T> {
    // Shorter transforms would not fill the vector registers.
    const LEAST_SPAN: usize = 128;
    xs.reserve_exact(size - xs.len());
    xs.resize(xs.len().next_power_of_two(), T::ZERO);
    fft::from_monomial(&mut xs);
    let span = xs.len().max(LEAST_SPAN).min(size);
    xs.resize(span, T::ZERO);
    while xs.len() < size {
        xs.extend_from_within(..);
    }
    for (index, part) in xs.chunks_mut(span).enumerate() {
        transform(threads::backend(), part, index * span, Direction::Forward);
    }
    xs
}

/// Roughly, with its change of basis.
pub(super) fn transform_cost<T: Field>(len: usize) -> u64 {
    2 * cost::<T>(Work::Product, len)
}
