//! Lists of rows or shards, which are mostly short enough to need no allocation.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

/// The longest list that stays on the stack.
pub const ON_STACK: usize = 40;

/// Collects the `len` items into a slice, on the stack if they are few, and calls `work` on it.
#[inline(always)]
pub fn with_list<T, R>(
    len: usize,
    items: impl Iterator<Item = T>,
    work: impl FnOnce(&mut [T]) -> R,
) -> R {
    let (mut on_stack, mut on_heap) = (ArrayVec::<T, ON_STACK>::new(), Vec::new());
    work(if len <= ON_STACK {
        on_stack.extend(items);
        &mut on_stack
    } else {
        on_heap.reserve_exact(len);
        on_heap.extend(items);
        &mut on_heap
    })
}

/// Takes the first `len` elements off a row or a shard.
pub fn cut<'a, T>(rest: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    let (part, after) = core::mem::take(rest).split_at_mut(len);
    *rest = after;
    part
}
