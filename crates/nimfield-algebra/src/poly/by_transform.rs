//! Products by evaluation and interpolation.

use alloc::vec::Vec;

use nimfield_bulk::{self as bulk, threads};
use nimfield_core::internal::Direction;
use nimfield_core::internal::is_nimber;
use nimfield_core::{Field, Nim16, Nim32, Nim64, Nim128};

use super::add_to;
use super::costs::of_transform;
use crate::fft::{self, transform::transform};
use crate::working::{to_nimbers, to_polynomials};

/// Work on polynomials over `T`, which can be done among any nimbers `U`.
trait AmongNimbers<T> {
    fn run<U: Field>(self, enter: fn(&[T]) -> Vec<U>, leave: fn(Vec<U>) -> Vec<T>);
}

/// Does `work` in the least field of nimbers that has `size` points.
fn among_nimbers<T: Field>(size: usize, work: impl AmongNimbers<T>) {
    if const { !is_nimber::<T>() && T::BITS == 64 } {
        work.run(to_nimbers::<T, Nim64>, |xs| to_polynomials(&xs));
    } else if const { !is_nimber::<T>() } {
        work.run(to_nimbers::<T, Nim128>, |xs| to_polynomials(&xs));
    } else if const { T::BITS >= 32 } || size.ilog2() <= T::BITS {
        work.run(<[T]>::to_vec, |xs| xs);
    } else if size <= 1 << 16 {
        work.run(resize::<T, Nim16>, |xs| resize(&xs));
    } else {
        work.run(resize::<T, Nim32>, |xs| resize(&xs));
    }
}

fn resize<A: Field, B: Field>(xs: &[A]) -> Vec<B> {
    xs.iter().map(|x| B::from_low_bits(x.get().into())).collect()
}

/// Adds the product to `sum`, by transforms of `size` points, which are more than `short` has.
pub(super) fn add_product<T: Field>(sum: &mut [T], short: &[T], long: &[T], size: usize) {
    struct Pieces<'a, T>(&'a mut [T], &'a [T], &'a [T], usize);

    impl<T: Field> AmongNimbers<T> for Pieces<'_, T> {
        fn run<U: Field>(self, enter: fn(&[T]) -> Vec<U>, leave: fn(Vec<U>) -> Vec<T>) {
            let Self(sum, short, long, size) = self;
            let (piece, evaluate) = (size + 1 - short.len(), |xs| values(enter(xs), size));
            let cost = of_transform::<T>(threads::backend(), size);
            let (short, mut first) =
                threads::join(cost, || evaluate(short), || long.chunks(piece).next().map(evaluate));
            for (index, part) in long.chunks(piece).enumerate() {
                // Short transforms have no checkpoints of their own.
                threads::checkpoint(2 * cost);
                let mut product = first.take().unwrap_or_else(|| evaluate(part));
                bulk::mul_assign(&mut product, &short);
                let len = size - piece + part.len();
                add_to(&mut sum[index * piece..], &leave(coefficients(product, len)));
            }
        }
    }
    among_nimbers(size, Pieces(sum, short, long, size));
}

/// The first `len` coefficients, which are all, of a matrix of polynomials times a column of them.
/// Each is transformed once.
pub(super) fn matrix_product<T: Field>(
    matrix: [[&[T]; 2]; 2],
    column: [&[T]; 2],
    len: usize,
) -> [Vec<T>; 2] {
    struct Rows<'a, T>(&'a mut [Vec<T>; 2], [[&'a [T]; 2]; 2], [&'a [T]; 2], usize);

    impl<T: Field> AmongNimbers<T> for Rows<'_, T> {
        fn run<U: Field>(self, enter: fn(&[T]) -> Vec<U>, leave: fn(Vec<U>) -> Vec<T>) {
            let Self(out, matrix, column, len) = self;
            let size = len.next_power_of_two();
            let evaluate = |row: [&[T]; 2]| row.map(|factor| values(enter(factor), size));
            let cost = of_transform::<T>(threads::backend(), size);
            let (matrix, column) =
                threads::join(cost, || matrix.map(evaluate), || evaluate(column));
            *out = matrix.map(|[mut sum, second]| {
                bulk::mul_assign(&mut sum, &column[0]);
                bulk::mul_add(&mut sum, &second, &column[1]);
                leave(coefficients(sum, len))
            });
        }
    }
    let mut product = Default::default();
    among_nimbers(len.next_power_of_two(), Rows(&mut product, matrix, column, len));
    product
}

/// The first `len` coefficients of the polynomial with these values at the first nimbers.
pub(super) fn coefficients<T: Field>(mut xs: Vec<T>, len: usize) -> Vec<T> {
    fft::inverse(&mut xs, T::ZERO);
    // The basis polynomials that it does not reach need no change.
    xs.truncate(len.next_power_of_two());
    fft::to_monomial(&mut xs);
    xs.truncate(len);
    xs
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
