//! The steps of every inner loop.

use nimfield_bulk::Parallel;
use nimfield_core::{Backend, Field};

const LONG: usize = 16 << 10;

/// `sums += row * weight`. Only a long row asks about threads and stopping.
#[inline(always)]
pub(crate) fn add_scaled<T: Field>(backend: Backend, sums: &mut [T], row: &[T], weight: T) {
    if size_of_val(row) <= LONG {
        backend.add_scaled(sums, row, weight);
    } else {
        Parallel::new(backend).add_scaled(sums, row, weight);
    }
}

/// Likewise, `sums += row`.
#[inline(always)]
pub(crate) fn add<T: Field>(backend: Backend, sums: &mut [T], row: &[T]) {
    if size_of_val(sums) <= LONG {
        backend.add_assign(sums, row);
    } else {
        Parallel::new(backend).add_assign(sums, row);
    }
}

/// Likewise, the dot product.
#[inline(always)]
pub(crate) fn dot<T: Field>(backend: Backend, row: &[T], column: &[T]) -> T {
    if size_of_val(row) <= LONG {
        backend.dot(row, column)
    } else {
        Parallel::new(backend).dot(row, column)
    }
}
