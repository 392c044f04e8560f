//! Cutting slices into pieces for the threads. A cost is in picoseconds for each element.

use alloc::vec;
use core::ops::Range;

use nimfield_core::Field;
use nimfield_core::internal::assert_same_length;

use crate::threads;

/// Pieces hold whole vector blocks and whole cache lines, so only the last one has a tail.
const BLOCK: usize = 64;

/// The kernels' costs are for data in the cache. A slice of this size waits for memory instead.
const UNCACHED_BYTES: usize = 2 << 20;
const COST_OF_UNCACHED_BYTE: u64 = 50;

/// The length of each piece, or `None` if the calling thread should do it all.
#[inline]
pub(crate) fn piece_len<T>(mut cost: u64, len: usize) -> Option<usize> {
    if len >= UNCACHED_BYTES / size_of::<T>() {
        cost = cost.max(COST_OF_UNCACHED_BYTE * size_of::<T>() as u64);
    }
    let cost = cost.saturating_mul(len as u64);
    threads::checkpoint(cost);
    let pieces = threads::pieces(cost);
    (pieces > 1).then(|| len.div_ceil(pieces).next_multiple_of(BLOCK)).filter(|&piece| piece < len)
}

#[inline]
#[track_caller]
pub(crate) fn update<T: Send, U: Sync, const N: usize>(
    cost: u64,
    out: &mut [T],
    inputs: [&[U]; N],
    kernel: impl Fn(&mut [T], [&[U]; N]) + Sync,
) {
    // Check lengths first: a kernel's own check would come after other pieces were written.
    for input in inputs {
        assert_same_length(out, input);
    }
    let Some(len) = piece_len::<T>(cost, out.len()) else { return kernel(out, inputs) };
    threads::for_each(out.chunks_mut(len).enumerate(), |(index, out)| {
        kernel(out, inputs.map(|input| &input[index * len..][..out.len()]));
    });
}

/// The arithmetic is exact, so the cuts cannot show in the result.
#[inline]
pub(crate) fn reduce<T: Field>(
    cost: u64,
    len: usize,
    kernel: impl Fn(Range<usize>) -> T + Sync,
    combine: fn(T, T) -> T,
) -> T {
    let Some(piece) = piece_len::<T>(cost, len) else { return kernel(0..len) };
    let mut results = vec![T::ZERO; len.div_ceil(piece)];
    threads::for_each(results.iter_mut().zip((0..len).step_by(piece)), |(result, start)| {
        *result = kernel(start..len.min(start + piece));
    });
    results[1..].iter().copied().fold(results[0], combine)
}
