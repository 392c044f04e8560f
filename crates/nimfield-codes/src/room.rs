//! Working memory, which for short shards is on the stack.

use alloc::vec;
use core::iter::repeat_n;

use arrayvec::ArrayVec;
use bytemuck::cast_slice_mut;

/// 10 KiB, and a line to align them by.
const LINES_ON_STACK: usize = 161;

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
