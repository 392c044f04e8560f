//! The erasure code.

use nimfield::{Format, ReedSolomon};

use crate::arrays::Array;
use crate::backend::in_context;
use crate::format::numbered;
use crate::handles::{borrow, create, free};
use crate::shards::{check_apart, clear, list, modify, numbers, read};
use crate::status::{Outcome, Status};
use crate::symbols::export;

/// A Reed-Solomon code: any of its shards, as many as hold data, give back all the rest.
/// Its functions take lists of pointers to shards of `len` bytes. Past 256 shards, and in Leopard's
/// format, `len` is even. Shards are numbered from 0, data first.
/// A shard that is written may overlap no other.
pub struct Code(ReedSolomon);

impl Code {
    fn new(format: Format, data_shards: usize, parity_shards: usize) -> Outcome<Self> {
        Ok(Self(in_context(|| ReedSolomon::with_format(format, data_shards, parity_shards))?))
    }

    /// The code, if it takes shards of `len` bytes. Its own check would come after outputs are zeroed.
    fn for_length(&self, len: usize) -> Outcome<&ReedSolomon> {
        let is_wide = total(&self.0) > 256 || self.0.format() == Format::Leopard;
        if is_wide && len % 2 == 1 { Err(Status::OddLength) } else { Ok(&self.0) }
    }
}

fn total(code: &ReedSolomon) -> usize {
    code.data_shards() + code.parity_shards()
}

export! { reed_solomon
    /// Makes a code, which threads may share. There are at most 65,536 shards in all.
    fn new(out: *mut *mut Code, data_shards: usize, parity_shards: usize) {
        let make = || Code::new(Format::Nimfield, data_shards, parity_shards);
        // SAFETY: by the caller's contract, `out` has room for a pointer.
        unsafe { create(out, make) }?;
    }

    /// Makes a code whose shards are those of another library. `format` is a `nimfield_format`.
    fn with_format(out: *mut *mut Code, format: i32, data_shards: usize, parity_shards: usize) {
        let make = || Code::new(numbered(format)?, data_shards, parity_shards);
        // SAFETY: by the caller's contract, `out` has room for a pointer.
        unsafe { create(out, make) }?;
    }

    /// Writes the parity of `data`. The parity shards need not be initialised.
    fn encode(code: *const Code, parity: *const *mut u8, data: *const *const u8, len: usize) {
        // SAFETY: by the caller's contract, the code is alive.
        let code = unsafe { borrow(code) }?.for_length(len)?;
        // SAFETY: by the caller's contract, there is a pointer for each parity shard.
        let parity = unsafe { list(parity.cast(), code.parity_shards(), len) }?;
        // SAFETY: likewise for each data shard.
        let data = unsafe { list(data, code.data_shards(), len) }?;
        check_apart(&parity, &data)?;
        // SAFETY: the caller's contract, and no parity shard overlaps another shard.
        let (data, mut parity) = unsafe { (read(&data), clear(&parity)) };
        code.encode(&data, &mut parity)?;
    }

    /// Rewrites the shards numbered in `lost`, which need not be initialised, from the others.
    /// `shards` lists them all, data first. None may overlap another, or be in use by another thread.
    fn reconstruct(
        code: *const Code, shards: *const *mut u8, lost: *const usize, lost_count: usize, len: usize
    ) {
        // SAFETY: by the caller's contract, the code is alive.
        let code = unsafe { borrow(code) }?.for_length(len)?;
        // SAFETY: by the caller's contract, there is a pointer for each shard.
        let shards = unsafe { list(shards.cast(), total(code), len) }?;
        check_apart(&shards, &[])?;
        // SAFETY: the caller's contract, and no shard is borrowed yet.
        let lost = unsafe { numbers(lost, lost_count) }?;
        let rebuild = code.prepare(&lost)?;
        let lost = Vec::from_iter(lost.iter().map(|&number| shards[number]));
        // SAFETY: the shards are disjoint, and `prepare` has refused a repeated number.
        unsafe { clear(&lost) };
        // SAFETY: the shards are disjoint, and now all initialised.
        rebuild.apply(&mut unsafe { modify(&shards) })?;
    }

    /// Writes the `wanted` shards, which need not be initialised, from at least as many `survivors`
    /// as there are data shards. It only reads those. Each list has its shards' numbers beside it.
    fn recover(
        code: *const Code,
        wanted: *const *mut u8, wanted_numbers: *const usize, wanted_count: usize,
        survivors: *const *const u8, survivor_numbers: *const usize, survivor_count: usize,
        len: usize
    ) {
        // SAFETY: by the caller's contract, the code is alive.
        let code = unsafe { borrow(code) }?.for_length(len)?;
        // SAFETY: by the caller's contract, each list is as long as its count.
        let (known, missing) = unsafe {
            (numbers(survivor_numbers, survivor_count)?, numbers(wanted_numbers, wanted_count)?)
        };
        let recovery = code.prepare_recovery(&known, &missing)?;
        // SAFETY: likewise, and no shard is borrowed yet.
        let (survivors, wanted) = unsafe {
            (list(survivors, survivor_count, len)?, list(wanted.cast(), wanted_count, len)?)
        };
        check_apart(&wanted, &survivors)?;
        // SAFETY: the caller's contract, and no wanted shard overlaps another shard.
        let (survivors, mut wanted) = unsafe { (read(&survivors), clear(&wanted)) };
        recovery.apply(&survivors, &mut wanted)?;
    }

    /// As `reconstruct`, but also mends damage at unknown places in the shards that are not lost.
    /// Writes the numbers of those that had any to `wrong`, ascending, and their count to
    /// `*wrong_count`. `wrong` has room for a number for every shard of the code.
    fn correct(
        code: *const Code, shards: *const *mut u8, wrong: *mut usize, wrong_count: *mut usize,
        lost: *const usize, lost_count: usize, len: usize
    ) {
        // SAFETY: by the caller's contract, the code is alive.
        let Code(code) = unsafe { borrow(code) }?;
        // SAFETY: by the caller's contract, there is a pointer for each shard.
        let shards = unsafe { list(shards.cast(), total(code), len) }?;
        check_apart(&shards, &[])?;
        let (wrong, wrong_count) = (Array::new(wrong, total(code))?, Array::new(wrong_count, 1)?);
        wrong.check_apart(wrong_count)?;
        for &shard in &shards {
            shard.check_apart(wrong).and(shard.check_apart(wrong_count))?;
        }
        // SAFETY: the caller's contract, and no shard is borrowed yet.
        let lost = unsafe { numbers(lost, lost_count) }?;
        // SAFETY: the caller's contract, and the shards are disjoint.
        let found = unsafe { correct(code, &shards, &lost, len) }?;
        // SAFETY: the caller's contract, and the two are disjoint and the only arrays in use.
        let (wrong, wrong_count) = unsafe { (wrong.overwrite(), wrong_count.overwrite()) };
        wrong[..found.len()].write_copy_of_slice(&found);
        wrong_count[0].write(found.len());
    }

    /// Corrects `parity` for a change of data shard number `shard` from `before` to `after`.
    fn update(
        code: *const Code, parity: *const *mut u8, shard: usize, before: *const u8,
        after: *const u8, len: usize
    ) {
        // SAFETY: by the caller's contract, the code is alive.
        let Code(code) = unsafe { borrow(code) }?;
        // SAFETY: by the caller's contract, there is a pointer for each parity shard.
        let parity = unsafe { list(parity.cast(), code.parity_shards(), len) }?;
        let (before, after) = (Array::new(before, len)?, Array::new(after, len)?);
        check_apart(&parity, &[before, after])?;
        // SAFETY: the caller's contract, and no parity shard overlaps another shard.
        let (before, after, mut parity) = unsafe { (before.read(), after.read(), modify(&parity)) };
        code.update(shard, before, after, &mut parity)?;
    }

    /// Gives `NIMFIELD_STATUS_WRONG_PARITY` unless `parity` is that of `data`.
    fn verify(code: *const Code, parity: *const *const u8, data: *const *const u8, len: usize) {
        // SAFETY: by the caller's contract, the code is alive.
        let Code(code) = unsafe { borrow(code) }?;
        // SAFETY: the caller's contract. Nothing is written, so the shards may overlap.
        let parity = unsafe { read(&list(parity, code.parity_shards(), len)?) };
        // SAFETY: likewise.
        let data = unsafe { read(&list(data, code.data_shards(), len)?) };
        code.verify(&data, &parity)?.then_some(()).ok_or(Status::WrongParity)?;
    }
}

/// Frees a code. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_reed_solomon_free(code: *mut Code) {
    // SAFETY: by the caller's contract, this library made the code and its use has ended.
    unsafe { free(code) }
}

/// A lost shard may be uninitialised, and a refused call must not write to it. So each is rebuilt
/// in a buffer, and copied into place at the end.
///
/// # Safety
///
/// As for `Array::modify`, for each shard of `len` bytes, except that lost ones may be uninitialised.
unsafe fn correct(
    code: &ReedSolomon,
    shards: &[Array<u8>],
    lost: &[usize],
    len: usize,
) -> Outcome<Vec<usize>> {
    let mut buffers = vec![None::<Vec<u8>>; shards.len()];
    for &number in lost {
        let buffer = buffers.get_mut(number).ok_or(Status::NoSuchShard)?.insert(Vec::new());
        buffer.try_reserve_exact(len)?;
        buffer.resize(len, 0);
    }
    let mut stripe = Vec::from_iter(buffers.iter_mut().zip(shards).map(|(buffer, shard)| {
        // SAFETY: a shard with no buffer is not lost, so the caller vouches for it.
        buffer.as_deref_mut().unwrap_or_else(|| unsafe { shard.modify() })
    }));
    let wrong = code.correct(&mut stripe, lost)?;
    for (buffer, shard) in buffers.iter().zip(shards) {
        if let Some(buffer) = buffer {
            // SAFETY: the caller vouches that the shard is writable, and `stripe` is out of use.
            unsafe { shard.overwrite() }.write_copy_of_slice(buffer);
        }
    }
    Ok(wrong)
}
