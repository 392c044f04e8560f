//! Space for a list that lasts for one call.

use std::mem::MaybeUninit;

use crate::status::Outcome;

/// A list of up to this many items is on the stack. That covers every code of one-byte symbols.
const ON_STACK: usize = 256;

pub struct Room<T> {
    stack: [MaybeUninit<T>; ON_STACK],
    heap: Vec<T>,
}

impl<T: Copy> Room<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { stack: [const { MaybeUninit::uninit() }; ON_STACK], heap: Vec::new() }
    }

    /// The list of `item(0)` to `item(count - 1)`, or the first refusal.
    #[inline(always)]
    pub fn fill(&mut self, count: usize, item: impl Fn(usize) -> Outcome<T>) -> Outcome<&mut [T]> {
        let slots = if count <= ON_STACK {
            &mut self.stack[..count]
        } else {
            self.heap.try_reserve_exact(count)?;
            &mut self.heap.spare_capacity_mut()[..count]
        };
        for (index, slot) in slots.iter_mut().enumerate() {
            slot.write(item(index)?);
        }
        // SAFETY: the loop wrote every slot.
        Ok(unsafe { slots.assume_init_mut() })
    }
}
