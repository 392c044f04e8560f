//! Lists of rows or shards, which are mostly short enough to need no allocation.

use alloc::vec::Vec;

const FEW: usize = 12;
const ON_STACK: usize = 40;

/// Collects the `len` items into a slice, on the stack if they are few, and calls `work` on it.
#[inline(always)]
pub fn with_list<T: Default, R>(
    len: usize,
    items: impl Iterator<Item = T>,
    work: impl FnOnce(&mut [T]) -> R,
) -> R {
    let (mut few, mut many, mut on_heap);
    let list: &mut [T] = if len <= ON_STACK {
        // Filling the whole array would take as long as a call on short shards.
        let list = if len <= FEW {
            few = core::array::from_fn::<T, FEW, _>(|_| T::default());
            &mut few[..len]
        } else {
            many = core::array::from_fn::<T, ON_STACK, _>(|_| T::default());
            &mut many[..len]
        };
        list.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
        list
    } else {
        on_heap = Vec::with_capacity(len);
        on_heap.extend(items);
        &mut on_heap
    };
    work(list)
}

/// Takes the first `len` elements off a row or a shard.
pub fn cut<'a, T>(rest: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    let (part, after) = core::mem::take(rest).split_at_mut(len);
    *rest = after;
    part
}
