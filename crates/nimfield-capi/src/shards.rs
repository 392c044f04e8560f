//! Lists of pointers to shards of one length.

use crate::arrays::Array;
use crate::status::Outcome;
use crate::uninitialised::zeroed;

/// Checks `count` shards of `len` bytes. The list is copied, so it may lie in one of them.
///
/// # Safety
///
/// The caller's contract holds, and no shard is borrowed yet.
pub unsafe fn list(starts: *const *const u8, count: usize, len: usize) -> Outcome<Vec<Array<u8>>> {
    // SAFETY: the caller's contract, and the list is copied before anything is written.
    let starts = unsafe { Array::new(starts, count)?.read() };
    starts.iter().map(|&start| Array::new(start, len)).collect()
}

/// A copy of a list of shards' numbers, which may therefore lie in a shard.
///
/// # Safety
///
/// As for `list`.
pub unsafe fn numbers(start: *const usize, count: usize) -> Outcome<Vec<usize>> {
    // SAFETY: the caller's contract, and the list is copied before anything is written.
    Ok(unsafe { Array::new(start, count)?.read() }.to_vec())
}

/// Refuses an output that overlaps any other shard.
pub fn check_apart(outputs: &[Array<u8>], inputs: &[Array<u8>]) -> Outcome {
    let marked = outputs.iter().map(|&shard| (shard, true));
    let mut shards = Vec::from_iter(marked.chain(inputs.iter().map(|&shard| (shard, false))));
    // The lengths are equal, so a shard that overlaps any other overlaps a neighbour.
    shards.sort_unstable_by_key(|(shard, _)| shard.address());
    shards.windows(2).try_for_each(|pair| match *pair {
        [(first, true), (second, _)] | [(first, _), (second, true)] => first.check_apart(second),
        _ => Ok(()),
    })
}

/// # Safety
///
/// As for `Array::read`, for each shard.
pub unsafe fn read<'a>(shards: &[Array<u8>]) -> Vec<&'a [u8]> {
    // SAFETY: the caller vouches for it.
    shards.iter().map(|shard| unsafe { shard.read() }).collect()
}

/// # Safety
///
/// As for `Array::modify`, for each shard.
pub unsafe fn modify<'a>(shards: &[Array<u8>]) -> Vec<&'a mut [u8]> {
    // SAFETY: the caller vouches for it.
    shards.iter().map(|shard| unsafe { shard.modify() }).collect()
}

/// Fills the shards with zeros.
///
/// # Safety
///
/// As for `Array::overwrite`, for each shard.
pub unsafe fn clear<'a>(shards: &[Array<u8>]) -> Vec<&'a mut [u8]> {
    // SAFETY: the caller vouches for it.
    shards.iter().map(|shard| zeroed(unsafe { shard.overwrite() })).collect()
}
