//! Lists of pointers to shards of one length.

use std::ptr;

use crate::arrays::Array;
use crate::room::Room;
use crate::status::Outcome;
use crate::uninitialised::zeroed;

/// Checks `count` shards of `len` bytes. The list is copied to `room`, so it may lie in one of them.
///
/// # Safety
///
/// The caller's contract holds, and no shard is borrowed to be written yet.
pub unsafe fn list(
    room: &mut Room<Array<u8>>,
    starts: *const *const u8,
    count: usize,
    len: usize,
) -> Outcome<&mut [Array<u8>]> {
    // SAFETY: the caller's contract, and the list is copied before anything is written.
    let starts = unsafe { Array::new(starts, count)?.read() };
    room.fill(count, |index| Array::new(starts[index], len))
}

/// A list of shards' numbers. It may lie in a shard.
///
/// # Safety
///
/// The caller's contract holds, and no shard is borrowed to be written while the slice is in use.
pub unsafe fn numbers<'a>(start: *const usize, count: usize) -> Outcome<&'a [usize]> {
    // SAFETY: the caller vouches for it.
    Ok(unsafe { Array::new(start, count)?.read() })
}

/// Refuses an output that overlaps any other shard.
pub fn check_apart(outputs: &[Array<u8>], inputs: &[Array<u8>]) -> Outcome {
    let mut room = Room::new();
    let outputs = room.fill(outputs.len(), |index| Ok(outputs[index]))?;
    // The lengths are equal, so a shard that overlaps any output overlaps one of the nearest two.
    outputs.sort_unstable_by_key(|output| output.address());
    outputs.windows(2).try_for_each(|pair| pair[0].check_apart(pair[1]))?;
    inputs.iter().try_for_each(|input| {
        let next = outputs.partition_point(|output| output.address() < input.address());
        let mut nearest = outputs[next.saturating_sub(1)..].iter().take(2);
        nearest.try_for_each(|&output| input.check_apart(output))
    })
}

/// # Safety
///
/// As for `Array::read`, for each shard.
pub unsafe fn read(shards: &[Array<u8>]) -> &[&[u8]] {
    // SAFETY: an `Array` is a checked pointer to a slice, which has the layout of a reference. The
    // caller vouches for the bytes.
    unsafe { &*(ptr::from_ref(shards) as *const [&[u8]]) }
}

/// # Safety
///
/// As for `Array::modify`, for each shard.
pub unsafe fn modify(shards: &mut [Array<u8>]) -> &mut [&mut [u8]] {
    // SAFETY: as in `read`, and any reference that is put in the list is a valid `Array`.
    unsafe { &mut *(ptr::from_mut(shards) as *mut [&mut [u8]]) }
}

/// Fills the shards with zeros.
///
/// # Safety
///
/// As for `Array::overwrite`, for each shard.
pub unsafe fn clear(shards: &mut [Array<u8>]) -> &mut [&mut [u8]] {
    for shard in &*shards {
        // SAFETY: the caller vouches for it.
        zeroed(unsafe { shard.overwrite() });
    }
    // SAFETY: likewise, and they are now initialised.
    unsafe { modify(shards) }
}
