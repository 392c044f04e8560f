//! What is known of each region, in one word with its key.

use nimfield_core::support::prefetch;
use num_traits::PrimInt;

use crate::search::Known;
use crate::{Budget, GameError, memory};

/// The bits of a slot under its key: a byte, and whether that is the value.
pub(super) const STATE_BITS: usize = 9;
const IS_VALUE: u64 = 1 << 8;
/// Shards grow one at a time, so growth takes little spare memory.
const SHARDS: usize = 64;

pub(super) struct Table<W> {
    shards: [Shard<W>; SHARDS],
    /// The slots that a shard may have.
    most: usize,
    bytes: usize,
}

/// Open addressing, with zero for an empty slot.
struct Shard<W> {
    slots: Vec<W>,
    len: usize,
}

/// The keys come from the search itself, so one multiplication is hash enough.
#[inline]
fn hash<W: PrimInt>(key: W) -> u64 {
    let key = key.to_u128().unwrap_or(0);
    let product = u128::from(key as u64 ^ ((key >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9))
        * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl<W: PrimInt> Shard<W> {
    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    /// The slot that holds `key`, or the empty one where it belongs.
    #[inline]
    fn find(&self, key: W, hash: u64) -> usize {
        let mut index = self.home(hash);
        while self.slots[index] >> STATE_BITS != key && !self.slots[index].is_zero() {
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
        index
    }

    #[cold]
    fn grow(&mut self, slots: usize) {
        let old = std::mem::replace(&mut self.slots, vec![W::zero(); slots]);
        for slot in old.into_iter().filter(|slot| !slot.is_zero()) {
            let index = self.find(slot >> STATE_BITS, hash(slot >> STATE_BITS));
            self.slots[index] = slot;
        }
    }
}

impl<W: PrimInt> Table<W> {
    pub(super) fn new(budget: &Budget) -> Self {
        let shards = std::array::from_fn(|_| Shard { slots: vec![W::zero(); 2], len: 0 });
        Self { shards, most: budget.memory() / size_of::<W>() / (SHARDS + 1), bytes: 0 }
    }

    #[inline]
    pub(super) fn prefetch(&self, key: W) {
        let hash = hash(key);
        let shard = &self.shards[hash as usize % SHARDS];
        prefetch(&shard.slots[shard.home(hash)], 0);
    }

    #[inline]
    pub(super) fn get(&self, key: W) -> Known {
        let hash = hash(key);
        let shard = &self.shards[hash as usize % SHARDS];
        let state = shard.slots[shard.find(key, hash)].to_u128().unwrap_or(0) as u64;
        if state & IS_VALUE == 0 { Known::Not(state as u8) } else { Known::Value(state & 255) }
    }

    /// Makes sure that `key` has a slot.
    #[inline]
    pub(super) fn reserve(&mut self, key: W, budget: &Budget) -> Result<(), GameError> {
        let hash = hash(key);
        let shard = &mut self.shards[hash as usize % SHARDS];
        let slots = shard.slots.len();
        // Short probes matter more than room, until the budget allows no more.
        if 2 * shard.len >= slots && slots < self.most {
            let grown = self.most.min(2 * slots);
            memory::ask_system(self.bytes, grown * size_of::<W>())?;
            self.bytes += (grown - slots) * size_of::<W>();
            shard.grow(grown);
        } else if shard.len + 1 >= slots - slots / 8 {
            return Err(GameError::OutOfMemory(budget.memory()));
        }
        let index = shard.find(key, hash);
        if shard.slots[index].is_zero() {
            (shard.slots[index], shard.len) = (key << STATE_BITS, shard.len + 1);
        }
        Ok(())
    }

    /// For a key that has a slot. A value is at most the length of the game, so it fits a byte.
    #[inline]
    pub(super) fn set(&mut self, key: W, known: Known) {
        let state = match known {
            Known::Value(value) => IS_VALUE | value,
            Known::Not(excluded) => excluded.into(),
        };
        let hash = hash(key);
        let shard = &mut self.shards[hash as usize % SHARDS];
        let index = shard.find(key, hash);
        shard.slots[index] = key << STATE_BITS | W::from(state).unwrap_or(W::zero());
    }
}
