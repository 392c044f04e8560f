//! Working memory, which for short shards is on the stack.

use alloc::vec;

/// Calls `work` on `len` zero bytes that start on a cache line.
#[inline]
pub(crate) fn with_room<R>(len: usize, work: impl FnOnce(&mut [u8]) -> R) -> R {
    #[repr(align(64))]
    struct Lines<const N: usize>([u8; N]);

    let (mut small, mut large, mut on_heap);
    let room: &mut [u8] = if len <= 1 << 10 {
        small = Lines([0; 1 << 10]);
        &mut small.0
    } else if len <= 10 << 10 {
        large = Lines([0; 10 << 10]);
        &mut large.0
    } else {
        on_heap = vec![0; len + 64];
        let aligned = on_heap.as_ptr().align_offset(64).min(64);
        &mut on_heap[aligned..]
    };
    work(&mut room[..len])
}
