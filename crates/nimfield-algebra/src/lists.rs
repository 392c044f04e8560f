//! Lists of rows or shards, which are mostly short enough to need no allocation.

use alloc::vec::Vec;

const ON_STACK: usize = 32;

/// Collects the `len` items into a slice, on the stack if they are few, and calls `work` on it.
#[inline]
pub(crate) fn with_list<T: Default, R>(
    len: usize,
    items: impl Iterator<Item = T>,
    work: impl FnOnce(&mut [T]) -> R,
) -> R {
    let (mut on_stack, mut on_heap);
    let list: &mut [T] = if len <= ON_STACK {
        on_stack = core::array::from_fn::<T, ON_STACK, _>(|_| T::default());
        on_stack.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
        &mut on_stack[..len]
    } else {
        on_heap = Vec::with_capacity(len);
        on_heap.extend(items);
        &mut on_heap
    };
    work(list)
}

/// Takes the first `len` elements off a row or a shard.
pub(crate) fn cut<'a, T>(rest: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    let (part, after) = core::mem::take(rest).split_at_mut(len);
    *rest = after;
    part
}
