//! The erasure code. The doc comments of what is `pub` become the header's.

use nimfield::ReedSolomon;

use crate::arrays::Array;
use crate::backend;
use crate::status::{Outcome, Status, guard};
use crate::uninitialised::zeroed;

/// A Reed-Solomon code: any of its shards, as many as hold data, give back all the rest.
/// Its functions take lists of pointers to shards of `len` bytes. Past 256 shards, `len` is even.
/// A shard that is written may overlap no other.
pub struct Code(ReedSolomon);

/// Makes a code, which threads may share. There are at most 65,536 shards in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_reed_solomon_new(
    out: *mut *mut Code,
    data_shards: usize,
    parity_shards: usize,
) -> Status {
    guard(|| {
        let out = Array::new(out, 1)?;
        let code = backend::in_context(|| ReedSolomon::new(data_shards, parity_shards))?;
        // SAFETY: the caller's contract.
        unsafe { out.overwrite()[0].write(Box::into_raw(Box::new(Code(code)))) };
        Ok(())
    })
}

/// Frees a code. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_reed_solomon_free(code: *mut Code) {
    if !code.is_null() {
        // SAFETY: the caller got it from `nimfield_reed_solomon_new`, and is done with it.
        drop(unsafe { Box::from_raw(code) });
    }
}

/// Writes the parity of `data`. The parity shards need not be initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_reed_solomon_encode(
    code: *const Code,
    parity: *const *mut u8,
    data: *const *const u8,
    len: usize,
) -> Status {
    // SAFETY: the caller's contract, and each parity shard is checked to overlap no other shard.
    guard(|| unsafe {
        let code = checked(code, len)?;
        let parity = list(parity.cast(), code.parity_shards(), len)?;
        let data = list(data, code.data_shards(), len)?;
        check_apart(&parity, &data)?;
        let mut parity = Vec::from_iter(parity.iter().map(|shard| zeroed(shard.overwrite())));
        Ok(code.encode(&read(&data), &mut parity)?)
    })
}

/// Rewrites the shards numbered in `lost`, which need not be initialised, from the others.
/// `shards` lists them all, data first. None may overlap another, or be in use by another thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_reed_solomon_reconstruct(
    code: *const Code,
    shards: *const *mut u8,
    lost: *const usize,
    lost_count: usize,
    len: usize,
) -> Status {
    // SAFETY: the caller's contract. The shards are checked to be disjoint, `lost` is copied in case
    // it lies in one, and the lost ones are initialised before any is borrowed as bytes.
    guard(|| unsafe {
        let code = checked(code, len)?;
        let shards = list(shards.cast(), code.data_shards() + code.parity_shards(), len)?;
        check_apart(&shards, &[])?;
        let lost = Array::new(lost, lost_count)?.read();
        let rebuild = code.prepare(lost)?;
        for shard in Vec::from_iter(lost.iter().map(|&number| shards[number])) {
            zeroed(shard.overwrite());
        }
        Ok(rebuild.apply(&mut modify(&shards))?)
    })
}

/// Corrects `parity` for a change of data shard number `shard` from `before` to `after`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_reed_solomon_update(
    code: *const Code,
    parity: *const *mut u8,
    shard: usize,
    before: *const u8,
    after: *const u8,
    len: usize,
) -> Status {
    // SAFETY: the caller's contract, and each parity shard is checked to overlap no other shard.
    guard(|| unsafe {
        let code = checked(code, len)?;
        let parity = list(parity.cast(), code.parity_shards(), len)?;
        let (before, after) = (Array::new(before, len)?, Array::new(after, len)?);
        check_apart(&parity, &[before, after])?;
        Ok(code.update(shard, before.read(), after.read(), &mut modify(&parity))?)
    })
}

/// Gives `NIMFIELD_STATUS_WRONG_PARITY` unless `parity` is that of `data`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_reed_solomon_verify(
    code: *const Code,
    parity: *const *const u8,
    data: *const *const u8,
    len: usize,
) -> Status {
    // SAFETY: the caller's contract, and nothing is written.
    guard(|| unsafe {
        let code = checked(code, len)?;
        let parity = list(parity, code.parity_shards(), len)?;
        let data = list(data, code.data_shards(), len)?;
        code.verify(&read(&data), &read(&parity))?.then_some(()).ok_or(Status::WrongParity)
    })
}

/// The code, if it takes shards of `len` bytes. Its own check would come after outputs are zeroed.
///
/// # Safety
///
/// `code` is null, or came from `nimfield_reed_solomon_new` and is not freed.
unsafe fn checked<'a>(code: *const Code, len: usize) -> Outcome<&'a ReedSolomon> {
    // SAFETY: the caller vouches for it.
    let Code(code) = unsafe { code.as_ref() }.ok_or(Status::NullPointer)?;
    let is_wide = code.data_shards() + code.parity_shards() > 256;
    if is_wide && len % 2 == 1 { Err(Status::OddLength) } else { Ok(code) }
}

/// # Safety
///
/// The caller's contract holds.
unsafe fn list(starts: *const *const u8, count: usize, len: usize) -> Outcome<Vec<Array<u8>>> {
    // SAFETY: the caller's contract, and the list is copied before anything is written.
    let starts = unsafe { Array::new(starts, count)?.read() };
    starts.iter().map(|&start| Array::new(start, len)).collect()
}

/// Refuses an output that overlaps any other shard.
fn check_apart(outputs: &[Array<u8>], inputs: &[Array<u8>]) -> Outcome {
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
unsafe fn read<'a>(shards: &[Array<u8>]) -> Vec<&'a [u8]> {
    // SAFETY: the caller vouches for it.
    shards.iter().map(|shard| unsafe { shard.read() }).collect()
}

/// # Safety
///
/// As for `Array::modify`, for each shard.
unsafe fn modify<'a>(shards: &[Array<u8>]) -> Vec<&'a mut [u8]> {
    // SAFETY: the caller vouches for it.
    shards.iter().map(|shard| unsafe { shard.modify() }).collect()
}
