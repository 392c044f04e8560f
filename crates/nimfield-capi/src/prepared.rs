//! Rebuilds and recoveries that are worked out once, and applied to many stripes.

use crate::code::{Code, Lengths, total};
use crate::handles::{borrow, free};
use crate::room::Room;
use crate::shards::{check_apart, clear, list, modify, read};
use crate::status::{Outcome, Status};
use crate::symbols::export;

/// The way to rewrite certain lost shards in any stripe of a code. Threads may share it, and it may
/// outlive its code.
pub struct Rebuild {
    plan: nimfield::Rebuild,
    lengths: Lengths,
    shard_count: usize,
    lost: Vec<usize>,
}

impl Rebuild {
    pub fn new(Code(code): &Code, lost: &[usize]) -> Outcome<Self> {
        let (plan, lengths) = (code.prepare(lost)?, Lengths::of(code));
        Ok(Self { plan, lengths, shard_count: total(code), lost: lost.to_vec() })
    }

    /// # Safety
    ///
    /// As for `nimfield_rebuild_apply`.
    pub unsafe fn apply(&self, shards: *const *mut u8, len: usize) -> Outcome {
        self.lengths.check(len)?;
        let mut room = Room::new();
        // SAFETY: by the caller's contract, there is a pointer for each shard.
        let shards = unsafe { list(&mut room, shards.cast(), self.shard_count, len) }?;
        check_apart(shards, &[])?;
        for &number in &self.lost {
            // SAFETY: the caller's contract, and no other shard is borrowed.
            unsafe { clear(&mut shards[number..=number]) };
        }
        // SAFETY: the shards are disjoint, and now all initialised.
        Ok(self.plan.apply(unsafe { modify(shards) })?)
    }
}

/// The way to get certain shards from certain others in any stripe of a code. Threads may share it,
/// and it may outlive its code.
pub struct Recovery {
    plan: nimfield::Recovery,
    lengths: Lengths,
    wanted_count: usize,
    survivor_count: usize,
}

impl Recovery {
    pub fn new(Code(code): &Code, wanted: &[usize], survivors: &[usize]) -> Outcome<Self> {
        let (plan, lengths) = (code.prepare_recovery(survivors, wanted)?, Lengths::of(code));
        Ok(Self { plan, lengths, wanted_count: wanted.len(), survivor_count: survivors.len() })
    }

    /// # Safety
    ///
    /// As for `nimfield_recovery_apply`.
    pub unsafe fn apply(
        &self,
        wanted: *const *mut u8,
        survivors: *const *const u8,
        len: usize,
    ) -> Outcome {
        self.lengths.check(len)?;
        let (mut inputs, mut outputs) = (Room::new(), Room::new());
        // SAFETY: by the caller's contract, there is a pointer for each survivor.
        let survivors = unsafe { list(&mut inputs, survivors, self.survivor_count, len) }?;
        // SAFETY: likewise for each wanted shard.
        let wanted = unsafe { list(&mut outputs, wanted.cast(), self.wanted_count, len) }?;
        check_apart(wanted, survivors)?;
        // SAFETY: the caller's contract, and no wanted shard overlaps another shard.
        let (survivors, wanted) = unsafe { (read(survivors), clear(wanted)) };
        Ok(self.plan.apply(survivors, wanted)?)
    }
}

export! { rebuild
    /// As `nimfield_reed_solomon_reconstruct`, for the lost shards that were prepared.
    fn apply(rebuild: *const Rebuild, shards: *const *mut u8, len: usize) {
        // SAFETY: the caller's contract, by which the rebuild is alive.
        unsafe { borrow(rebuild)?.apply(shards, len) }?;
    }
}

export! { recovery
    /// As `nimfield_reed_solomon_recover`. Each list has a shard for each number that was prepared,
    /// in the same order.
    fn apply(
        recovery: *const Recovery, wanted: *const *mut u8, survivors: *const *const u8, len: usize
    ) {
        // SAFETY: the caller's contract, by which the recovery is alive.
        unsafe { borrow(recovery)?.apply(wanted, survivors, len) }?;
    }
}

/// Frees a rebuild. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_rebuild_free(rebuild: *mut Rebuild) {
    // SAFETY: by the caller's contract, this library made the rebuild and its use has ended.
    unsafe { free(rebuild) }
}

/// Frees a recovery. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_recovery_free(recovery: *mut Recovery) {
    // SAFETY: by the caller's contract, this library made the recovery and its use has ended.
    unsafe { free(recovery) }
}
