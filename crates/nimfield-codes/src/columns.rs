//! Sharing shards among threads: each takes the same range of all of them.

use alloc::vec::Vec;

use nimfield_bulk::threads;

use nimfield_algebra::internal::cut;

/// Whole symbols, tiles and cache lines.
const ALIGNMENT: usize = 256;

/// Work that costs less asks nothing about threads or stopping.
pub(crate) const SHORT_COST: u64 = threads::MIN_SHARED_COST / 16;

/// Calls `work` on ranges that cover the shards. `cost` is for one byte of their length.
#[inline(always)]
pub(crate) fn in_columns(
    cost: u64,
    sources: &[&[u8]],
    targets: &mut [&mut [u8]],
    work: impl Fn(&[&[u8]], &mut [&mut [u8]]) + Sync,
) {
    let cost = cost.saturating_mul(sources[0].len() as u64);
    if cost < SHORT_COST { work(sources, targets) } else { share(cost, sources, targets, &work) }
}

type Work<'a> = dyn Fn(&[&[u8]], &mut [&mut [u8]]) + Sync + 'a;

fn share(cost: u64, sources: &[&[u8]], targets: &mut [&mut [u8]], work: &Work) {
    let len = sources[0].len();
    threads::checkpoint(cost);
    let count = threads::count(cost).max(threads::stoppable_pieces(cost));
    if count == 1 || len <= ALIGNMENT {
        return work(sources, targets);
    }
    let step = len.div_ceil(count).next_multiple_of(ALIGNMENT);
    let ranges = (0..len).step_by(step).map(|start| {
        let end = len.min(start + step);
        let sources = Vec::from_iter(sources.iter().map(|shard| &shard[start..end]));
        (sources, Vec::from_iter(targets.iter_mut().map(|rest| cut(rest, end - start))))
    });
    threads::for_each(ranges, |(sources, mut targets)| work(&sources, &mut targets));
}
