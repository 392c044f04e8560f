//! What containers take from the allocator, and whether the system has that much.

use std::collections::BTreeSet;
use std::hint::black_box;

use crate::GameError;

/// The system is asked once for each so many bytes that a search gains.
const STEP: usize = 1 << 20;

/// The bytes that an allocation takes, with the header and rounding of a common allocator.
pub(crate) fn of_block(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { (bytes + size_of::<usize>()).next_multiple_of(16).max(32) }
}

pub(crate) fn of_vec<T>(items: &Vec<T>) -> usize {
    of_block(items.capacity() * size_of::<T>())
}

/// A B-tree's nodes have room for 11 items. Once the first has split, they hold at least 5.
pub(crate) fn of_set<T>(items: &BTreeSet<T>) -> usize {
    let nodes = if items.len() <= 5 { 1 } else { items.len() / 5 + 1 };
    nodes * of_block(11 * size_of::<T>() + 4 * size_of::<usize>())
}

/// Fails if a search that holds `held` bytes cannot get `more`.
///
/// A position's own allocations abort the program when they fail. So this makes a larger one that
/// can fail, and frees it: what is left over covers the positions until the next step.
pub(crate) fn ask_system(held: usize, more: usize) -> Result<(), GameError> {
    if held / STEP == held.saturating_add(more) / STEP {
        return Ok(());
    }
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(more.saturating_add(4 * STEP));
    // Otherwise the compiler may drop the allocation and assume that it succeeds.
    black_box(trial);
    outcome.map_err(|_| GameError::MemoryRefused)
}

/// Fails if `items` cannot grow by `count`.
#[inline]
pub(crate) fn ask_to_grow<T>(items: &Vec<T>, count: usize) -> Result<(), GameError> {
    let needed = items.len() + count;
    if needed <= items.capacity() { Ok(()) } else { ask_system(0, 2 * needed * size_of::<T>()) }
}
