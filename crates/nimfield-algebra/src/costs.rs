//! What the current back end takes for a piece of work, in picoseconds.

use nimfield_bulk::threads;
pub(crate) use nimfield_core::internal::Work;
use nimfield_core::{Field, internal};

/// One call on `len` elements.
pub(crate) fn cost<T: Field>(work: Work, len: usize) -> u64 {
    internal::cost::<T>(threads::backend(), work, len)
}

/// Each element of a long slice.
pub(crate) fn cost_of_each<T: Field>(work: Work) -> u64 {
    internal::cost_of_each::<T>(threads::backend(), work)
}
