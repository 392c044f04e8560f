//! Working memory, which for short shards is on the stack.

use alloc::vec;
use core::iter::repeat_n;

use arrayvec::ArrayVec;
use bytemuck::cast_slice_mut;
use nimfield_algebra::internal::{ON_STACK, with_list};

use crate::shape::Shape;

const BYTES_ON_STACK: usize = 10 << 10;
/// One more line serves to align the others.
const LINES_ON_STACK: usize = BYTES_ON_STACK / 64 + 1;
/// Shards up to this length are worked on in the stack's room, if they are few.
const SHORT_BYTES: usize = 2 << 10;
/// A row is whole blocks of `Nim16` on any back end.
pub(crate) const BLOCK_BYTES: usize = 128;

/// How many of `len` columns to hold at once in so many `rows`: whole blocks, and near to `best`.
#[inline]
pub(crate) fn columns_at_once(shape: Shape, rows: usize, len: usize, best: usize) -> usize {
    let is_short = len <= SHORT_BYTES && shape.total() <= ON_STACK;
    let most =
        if is_short { BYTES_ON_STACK / rows.max(1) / BLOCK_BYTES * BLOCK_BYTES } else { best };
    most.min(len).max(1).next_multiple_of(BLOCK_BYTES)
}

/// Calls `work` on `len` zero bytes that start on a cache line.
#[inline]
pub(crate) fn with_room<R>(len: usize, work: impl FnOnce(&mut [u8]) -> R) -> R {
    let (lines, mut on_stack) = (len.div_ceil(64) + 1, ArrayVec::<[u64; 8], LINES_ON_STACK>::new());
    let mut on_heap;
    let room: &mut [u8] = if lines <= LINES_ON_STACK {
        on_stack.extend(repeat_n([0; 8], lines));
        cast_slice_mut(&mut on_stack)
    } else {
        on_heap = vec![0; len + 64];
        &mut on_heap
    };
    let start = room.as_ptr().addr().wrapping_neg() % 64;
    work(&mut room[start..][..len])
}

/// Lists some rows to write, and as many to read, for a kernel that takes them in one call.
#[inline]
pub(crate) fn with_lists<'a>(
    out: impl ExactSizeIterator<Item = &'a mut [u8]>,
    from: impl Iterator<Item = &'a [u8]>,
    work: impl FnOnce(&mut [&'a mut [u8]], &[&'a [u8]]),
) {
    with_list(out.len(), out, |out| with_list(out.len(), from, |from| work(out, from)));
}
