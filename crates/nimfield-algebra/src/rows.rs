//! The step of every inner loop.

use nimfield_bulk::Parallel;
use nimfield_core::{Backend, Field};

/// `sums += row * weight`. Only a long row asks about threads and stopping.
#[inline(always)]
pub(crate) fn add_scaled<T: Field>(backend: Backend, sums: &mut [T], row: &[T], weight: T) {
    if size_of_val(row) <= 16 << 10 {
        backend.add_scaled(sums, row, weight);
    } else {
        Parallel::new(backend).add_scaled(sums, row, weight);
    }
}
