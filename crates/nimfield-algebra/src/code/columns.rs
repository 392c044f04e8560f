//! Sharing shards among threads: each takes the same range of all of them.

use alloc::vec::Vec;

use nimfield_bulk::threads;

use crate::lists::cut;

/// Whole symbols, tiles and cache lines.
const ALIGNMENT: usize = 256;

/// Calls `work` on ranges that cover the shards. `cost` is for one byte of their length.
#[inline]
pub(super) fn in_columns(
    cost: u64,
    sources: &mut [&[u8]],
    targets: &mut [&mut [u8]],
    work: impl Fn(&mut [&[u8]], &mut [&mut [u8]]) + Sync,
) {
    let len = sources[0].len();
    let count = threads::count(cost.saturating_mul(len as u64));
    if count == 1 || len <= ALIGNMENT {
        return work(sources, targets);
    }
    let step = len.div_ceil(count).next_multiple_of(ALIGNMENT);
    let ranges = (0..len).step_by(step).map(|start| {
        let end = len.min(start + step);
        let sources = Vec::from_iter(sources.iter().map(|shard| &shard[start..end]));
        (sources, Vec::from_iter(targets.iter_mut().map(|rest| cut(rest, end - start))))
    });
    threads::for_each(ranges, |(mut sources, mut targets)| work(&mut sources, &mut targets));
}
