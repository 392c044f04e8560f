//! Multilinear polynomials, each given by the table of its values on a cube of 2^n points.
//!
//! Variable j is bit j of the index in the table. Large tables are shared among the pool's threads.
//!
//! ```
//! use nimfield::{Nim64, multilinear, slice};
//!
//! let (table, point) = ([3, 1, 4, 1].map(Nim64::new), [5, 9].map(Nim64::new));
//! let mut weights = [Nim64::ZERO; 4];
//! multilinear::eq(&mut weights, &point);
//! assert_eq!(multilinear::evaluate(&table, &point), slice::dot(&table, &weights));
//! ```

mod sumcheck;

use alloc::vec;

use nimfield_bulk::threads;
use nimfield_core::Field;

pub use sumcheck::{Sumcheck, SumcheckError};

/// A table of so many variables stays in the first-level cache.
const CACHED_VARIABLES: usize = 9;

/// `out[i]` is the product over j of `point[j]` if bit j of i is set, and else of `1 + point[j]`.
///
/// ```
/// # use nimfield::{Nim8, multilinear};
/// let mut out = [Nim8::ZERO; 2];
/// multilinear::eq(&mut out, &[Nim8::new(6)]);
/// assert_eq!(out, [7, 6].map(Nim8::new));
/// ```
///
/// # Panics
///
/// Unless `out` has 2^n elements for the n of `point`.
#[track_caller]
pub fn eq<T: Field>(out: &mut [T], point: &[T]) {
    assert_fits(out, point);
    let backend = threads::backend();
    if point.len() <= CACHED_VARIABLES {
        out[0] = T::ONE;
        for (j, &r) in point.iter().enumerate() {
            let (low, high) = out[..2 << j].split_at_mut(1 << j);
            high.copy_from_slice(low);
            backend.scale(high, r);
            backend.add_assign(low, high);
        }
        return;
    }
    // The table is the outer product of those of the low variables and of the high.
    let [low, high] = [&point[..CACHED_VARIABLES], &point[CACHED_VARIABLES..]].map(table_of_eq);
    let step = high.len().div_ceil(threads::pieces(threads::of_products::<T>(out.len() as u64)));
    threads::for_each(out.chunks_mut(step * low.len()).zip(high.chunks(step)), |(out, high)| {
        for (out, &weight) in out.chunks_mut(low.len()).zip(high) {
            out.copy_from_slice(&low);
            backend.scale(out, weight);
        }
    });
}

/// The value at `point` of the polynomial with this table.
///
/// ```
/// # use nimfield::{Nim8, multilinear};
/// let table = [3, 1, 4, 1].map(Nim8::new);
/// assert_eq!(multilinear::evaluate(&table, &[Nim8::ZERO, Nim8::ONE]), table[2]);
/// ```
///
/// # Panics
///
/// Unless `table` has 2^n elements for the n of `point`.
#[must_use]
#[track_caller]
pub fn evaluate<T: Field>(table: &[T], point: &[T]) -> T {
    assert_fits(table, point);
    let (low, high) = point.split_at(point.len().min(CACHED_VARIABLES));
    let (backend, weights) = (threads::backend(), table_of_eq(low));
    let mut rest = vec![T::ZERO; 1 << high.len()];
    let step = rest.len().div_ceil(threads::pieces(threads::of_products::<T>(table.len() as u64)));
    threads::for_each(
        rest.chunks_mut(step).zip(table.chunks(step * weights.len())),
        |(rest, table)| {
            for (value, run) in rest.iter_mut().zip(table.chunks(weights.len())) {
                *value = backend.dot(run, &weights);
            }
        },
    );
    if high.is_empty() { rest[0] } else { evaluate(&rest, high) }
}

fn table_of_eq<T: Field>(point: &[T]) -> alloc::vec::Vec<T> {
    let mut table = vec![T::ZERO; 1 << point.len()];
    eq(&mut table, point);
    table
}

#[track_caller]
fn assert_fits<T>(table: &[T], point: &[T]) {
    let (len, variables) = (table.len(), point.len());
    assert!(
        len.is_power_of_two() && len.ilog2() as usize == variables,
        "a table of {variables} variables has 2^{variables} values, not {len}"
    );
}
