//! Products by evaluation and interpolation.

use alloc::vec;
use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_bulk::{self as bulk, threads};
use nimfield_core::internal::{Direction, is_nimber};
use nimfield_core::{Field, Nim16, Nim32, Nim64, Nim128};

use super::add_to;
use super::costs::of_transform;
use crate::aligned::Aligned;
use crate::fft::{self, transform::transform};
use crate::working::{write_nimbers, write_polynomials};

/// Work on polynomials, which can be done among any nimbers `U` that hold their coefficients.
trait AmongNimbers {
    fn run<U: Field>(self);
}

/// Does `work` in the least field of nimbers that holds `T` and has `size` points.
fn among_nimbers<T: Field>(size: usize, work: impl AmongNimbers) {
    if const { !is_nimber::<T>() && T::BITS == 64 } {
        work.run::<Nim64>();
    } else if const { !is_nimber::<T>() } {
        work.run::<Nim128>();
    } else if const { T::BITS >= 32 } || size.ilog2() <= T::BITS {
        work.run::<T>();
    } else if size <= 1 << 16 {
        work.run::<Nim16>();
    } else {
        work.run::<Nim32>();
    }
}

/// The product as `len` coefficients, by transforms of `size` points, which are more than `short` has.
pub(super) fn product<T: Field>(short: &[T], long: &[T], [size, len]: [usize; 2]) -> Vec<T> {
    struct Pieces<'a, T>(&'a mut Vec<T>, &'a [T], &'a [T], [usize; 2]);

    impl<T: Field> AmongNimbers for Pieces<'_, T> {
        fn run<U: Field>(self) {
            let Self(sum, short, long, [size, len]) = self;
            let (piece, cost) =
                (size + 1 - short.len(), of_transform::<T>(threads::backend(), size));
            let first = &long[..piece.min(long.len())];
            let (mut product, mut factor) =
                threads::join(cost, || values(first, size), || values::<T, U>(short, size));
            for (index, part) in long.chunks(piece).enumerate() {
                // Short transforms have no checkpoints of their own.
                threads::checkpoint(2 * cost);
                if index > 0 {
                    evaluate(&mut product, part);
                }
                bulk::mul_assign(&mut product, &factor);
                if long.len() <= piece {
                    // The sum takes its place. A higher peak is often given back to the system,
                    // and each product then pays for fresh pages.
                    factor = Aligned::zeros(0);
                }
                sum.resize(len, T::ZERO);
                add_coefficients(
                    &mut sum[index * piece..][..size - piece + part.len()],
                    &mut product,
                );
            }
        }
    }
    let mut sum = Vec::new();
    among_nimbers::<T>(size, Pieces(&mut sum, short, long, [size, len]));
    sum
}

/// The first `len` coefficients, which are all, of a matrix of polynomials times a column of them.
/// Each is transformed once.
pub(super) fn matrix_product<T: Field>(
    matrix: [[&[T]; 2]; 2],
    column: [&[T]; 2],
    len: usize,
) -> [Vec<T>; 2] {
    struct Rows<'a, T>(&'a mut [Vec<T>; 2], [[&'a [T]; 2]; 2], [&'a [T]; 2]);

    impl<T: Field> AmongNimbers for Rows<'_, T> {
        fn run<U: Field>(self) {
            let Self(out, matrix, column) = self;
            let size = out[0].len().next_power_of_two();
            let evaluate = |row: [&[T]; 2]| row.map(|factor| values::<T, U>(factor, size));
            let cost = of_transform::<T>(threads::backend(), size);
            let (matrix, column) =
                threads::join(cost, || matrix.map(evaluate), || evaluate(column));
            for (out, [mut sum, second]) in out.iter_mut().zip(matrix) {
                bulk::mul_assign(&mut sum, &column[0]);
                bulk::mul_add(&mut sum, &second, &column[1]);
                add_coefficients(out, &mut sum);
            }
        }
    }
    let mut product = [(); 2].map(|()| vec![T::ZERO; len]);
    among_nimbers::<T>(len.next_power_of_two(), Rows(&mut product, matrix, column));
    product
}

/// Adds the polynomial with these values at the first nimbers to `sum`, which is long enough for it.
/// The values are overwritten.
pub(super) fn add_coefficients<T: Field, U: Field>(sum: &mut [T], values: &mut [U]) {
    fft::inverse(values, U::ZERO);
    // The basis polynomials that it does not reach need no change.
    fft::to_monomial(&mut values[..sum.len().next_power_of_two()]);
    let terms = &values[..sum.len()];
    if const { !is_nimber::<T>() } {
        let (backend, mut room) = (threads::backend(), [T::ZERO; 256]);
        for (sum, terms) in sum.chunks_mut(room.len()).zip(terms.chunks(room.len())) {
            write_polynomials(backend, &mut room[..sum.len()], cast_slice(terms));
            backend.add_assign(sum, &room[..sum.len()]);
        }
    } else if const { T::BITS == U::BITS } {
        add_to(sum, cast_slice(terms));
    } else {
        sum.iter_mut().zip(terms).for_each(|(sum, x)| *sum += T::from_low_bits(x.get().into()));
    }
}

/// The values at the first `size` nimbers, a power of two that is at least the count of coefficients.
pub(super) fn values<T: Field, U: Field>(coefficients: &[T], size: usize) -> Aligned<U> {
    let mut values = Aligned::zeros(size);
    evaluate(&mut values, coefficients);
    values
}

/// Above the count of coefficients the upper halves are zero, so those layers only copy.
fn evaluate<T: Field, U: Field>(values: &mut [U], coefficients: &[T]) {
    // Shorter transforms would not fill the vector registers.
    const LEAST_SPAN: usize = 128;
    let (backend, len) = (threads::backend(), coefficients.len());
    let span = len.next_power_of_two().max(LEAST_SPAN).min(values.len());
    let (first, zeros) = values[..span].split_at_mut(len);
    if const { !is_nimber::<T>() } {
        write_nimbers(backend, cast_slice_mut(first), coefficients);
    } else {
        first.iter_mut().zip(coefficients).for_each(|(x, c)| *x = U::from_low_bits(c.get().into()));
    }
    zeros.fill(U::ZERO);
    fft::from_monomial(&mut values[..len.next_power_of_two()]);
    for start in (0..values.len() / span).rev().map(|index| index * span) {
        if start > 0 {
            values.copy_within(..span, start);
        }
        transform(backend, &mut values[start..][..span], start, Direction::Forward);
    }
}
