//! The erasure code.

use nimfield::{Format, ReedSolomon, ReedSolomonError};

use crate::arrays::Array;
use crate::backend::in_context;
use crate::format::numbered;
use crate::handles::{borrow, create, free};
use crate::prepared::{Rebuild, Recovery};
use crate::room::Room;
use crate::shards::{check_apart, clear, list, modify, numbers, read};
use crate::status::{Outcome, Status};
use crate::symbols::export;

/// A Reed-Solomon code: any of its shards, as many as hold data, give back all the rest.
/// Its functions take lists of pointers to shards of `len` bytes. Past 256 shards, and in Leopard's
/// format, `len` is even. Shards are numbered from 0, data first.
/// A shard that is written may overlap no other.
pub struct Code(pub(crate) ReedSolomon);

impl Code {
    fn new(format: Format, data_shards: usize, parity_shards: usize) -> Outcome<Self> {
        Ok(Self(in_context(|| ReedSolomon::with_format(format, data_shards, parity_shards))?))
    }
}

/// The lengths of shard that a code takes. Its own check would come after outputs are zeroed.
#[derive(Clone, Copy)]
pub struct Lengths {
    must_be_even: bool,
}

impl Lengths {
    pub fn of(code: &ReedSolomon) -> Self {
        Self { must_be_even: total(code) > 256 || code.format() == Format::Leopard }
    }

    pub fn check(self, len: usize) -> Outcome {
        if self.must_be_even && len % 2 == 1 { Err(Status::OddLength) } else { Ok(()) }
    }
}

pub fn total(code: &ReedSolomon) -> usize {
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

    /// Makes a code from `parity_shards` rows of `data_shards` coefficients, which it copies. Parity
    /// shard i is the sum of the data shards times row i, modulo 0x11d. There are at most 256 shards.
    /// Shards can be rebuilt from any survivors that determine them, however few.
    fn with_matrix(
        out: *mut *mut Code, matrix: *const u8, data_shards: usize, parity_shards: usize
    ) {
        let make = || {
            let size = data_shards.saturating_mul(parity_shards);
            // SAFETY: the caller's contract, and `out` is written only after this use has ended.
            let matrix = unsafe { Array::new(matrix, size)?.read() };
            Ok(Code(in_context(|| ReedSolomon::with_matrix(data_shards, parity_shards, matrix))?))
        };
        // SAFETY: by the caller's contract, `out` has room for a pointer.
        unsafe { create(out, make) }?;
    }

    /// Writes the parity of `data`. The parity shards need not be initialised.
    fn encode(code: *const Code, parity: *const *mut u8, data: *const *const u8, len: usize) {
        // SAFETY: by the caller's contract, the code is alive.
        let Code(code) = unsafe { borrow(code) }?;
        Lengths::of(code).check(len)?;
        let (mut inputs, mut outputs) = (Room::new(), Room::new());
        // SAFETY: by the caller's contract, there is a pointer for each parity shard.
        let parity = unsafe { list(&mut outputs, parity.cast(), code.parity_shards(), len) }?;
        // SAFETY: likewise for each data shard.
        let data = unsafe { list(&mut inputs, data, code.data_shards(), len) }?;
        check_apart(parity, data)?;
        // SAFETY: the caller's contract, and no parity shard overlaps another shard.
        let (data, parity) = unsafe { (read(data), clear(parity)) };
        code.encode(data, parity)?;
    }

    /// Adds the share of data shard number `shard`, whose bytes are `data`, to `parity`. Starting
    /// from zeros, one call for each data shard, in any order, gives the parity of `encode`.
    fn accumulate(
        code: *const Code, parity: *const *mut u8, shard: usize, data: *const u8, len: usize
    ) {
        // SAFETY: by the caller's contract, the code is alive.
        let Code(code) = unsafe { borrow(code) }?;
        let mut room = Room::new();
        // SAFETY: by the caller's contract, there is a pointer for each parity shard.
        let parity = unsafe { list(&mut room, parity.cast(), code.parity_shards(), len) }?;
        let data = Array::new(data, len)?;
        check_apart(parity, &[data])?;
        // SAFETY: the caller's contract, and no parity shard overlaps another shard.
        let (data, parity) = unsafe { (data.read(), modify(parity)) };
        code.accumulate(shard, data, parity)?;
    }

    /// Rewrites the shards numbered in `lost`, which need not be initialised, from the others.
    /// `shards` lists them all, data first. None may overlap another, or be in use by another thread.
    fn reconstruct(
        code: *const Code, shards: *const *mut u8, lost: *const usize, lost_count: usize, len: usize
    ) {
        // SAFETY: by the caller's contract the code is alive, and the numbers are copied at once.
        let rebuild = unsafe { Rebuild::new(borrow(code)?, numbers(lost, lost_count)?) }?;
        // SAFETY: the caller's contract.
        unsafe { rebuild.apply(shards, len) }?;
    }

    /// Does the part of `reconstruct` that depends only on the numbers in `lost`, which it copies.
    fn prepare(code: *const Code, out: *mut *mut Rebuild, lost: *const usize, lost_count: usize) {
        // SAFETY: by the caller's contract the code is alive, and the numbers are copied at once.
        let make = || unsafe { Rebuild::new(borrow(code)?, numbers(lost, lost_count)?) };
        // SAFETY: by the caller's contract, `out` has room for a pointer.
        unsafe { create(out, make) }?;
    }

    /// Writes the `wanted` shards, which need not be initialised, from at least as many `survivors`
    /// as there are data shards. It only reads those. Each list has its shards' numbers beside it.
    /// A code made from a matrix takes any survivors that determine the wanted shards.
    fn recover(
        code: *const Code,
        wanted: *const *mut u8, wanted_numbers: *const usize, wanted_count: usize,
        survivors: *const *const u8, survivor_numbers: *const usize, survivor_count: usize,
        len: usize
    ) {
        // SAFETY: by the caller's contract the code is alive, and the numbers are copied at once.
        let recovery = unsafe {
            Recovery::new(
                borrow(code)?,
                numbers(wanted_numbers, wanted_count)?,
                numbers(survivor_numbers, survivor_count)?,
            )
        }?;
        // SAFETY: by the caller's contract, each list is as long as its count.
        unsafe { recovery.apply(wanted, survivors, len) }?;
    }

    /// Does the part of `recover` that depends only on the shards' numbers, which it copies.
    fn prepare_recovery(
        code: *const Code, out: *mut *mut Recovery,
        wanted_numbers: *const usize, wanted_count: usize,
        survivor_numbers: *const usize, survivor_count: usize
    ) {
        // SAFETY: by the caller's contract the code is alive, and the numbers are copied at once.
        let make = || unsafe {
            Recovery::new(
                borrow(code)?,
                numbers(wanted_numbers, wanted_count)?,
                numbers(survivor_numbers, survivor_count)?,
            )
        };
        // SAFETY: by the caller's contract, `out` has room for a pointer.
        unsafe { create(out, make) }?;
    }

    /// As `reconstruct`, but also finds and mends wrong shards: in the whole stripe, up to half as
    /// many as the parity shards less the lost ones. Worse damage that looks like light damage to other
    /// data goes unnoticed. Writes the numbers of the wrong shards to `wrong`, ascending, and their
    /// count to `*wrong_count`. `wrong` has room for a number for every shard of the code. With the
    /// caller's matrix it mends nothing, and fails if a shard is lost or seen to be wrong.
    fn correct(
        code: *const Code, shards: *const *mut u8, wrong: *mut usize, wrong_count: *mut usize,
        lost: *const usize, lost_count: usize, len: usize
    ) {
        let call: Correction = |code, shards, lost| code.correct(shards, lost);
        // SAFETY: the caller's contract.
        unsafe { mend(call, code, shards, [wrong, wrong_count], (lost, lost_count), len) }?;
    }

    /// As `correct`, but each position may have wrong shards of its own. It takes heavy damage for
    /// light far more often, above all in sparse data.
    fn correct_symbols(
        code: *const Code, shards: *const *mut u8, wrong: *mut usize, wrong_count: *mut usize,
        lost: *const usize, lost_count: usize, len: usize
    ) {
        let call: Correction = |code, shards, lost| code.correct_symbols(shards, lost);
        // SAFETY: the caller's contract.
        unsafe { mend(call, code, shards, [wrong, wrong_count], (lost, lost_count), len) }?;
    }

    /// Corrects `parity` for a change of data shard number `shard` from `before` to `after`.
    fn update(
        code: *const Code, parity: *const *mut u8, shard: usize, before: *const u8,
        after: *const u8, len: usize
    ) {
        // SAFETY: by the caller's contract, the code is alive.
        let Code(code) = unsafe { borrow(code) }?;
        let mut room = Room::new();
        // SAFETY: by the caller's contract, there is a pointer for each parity shard.
        let parity = unsafe { list(&mut room, parity.cast(), code.parity_shards(), len) }?;
        let (before, after) = (Array::new(before, len)?, Array::new(after, len)?);
        check_apart(parity, &[before, after])?;
        // SAFETY: the caller's contract, and no parity shard overlaps another shard.
        let (before, after, parity) = unsafe { (before.read(), after.read(), modify(parity)) };
        code.update(shard, before, after, parity)?;
    }

    /// Gives `NIMFIELD_STATUS_WRONG_PARITY` unless `parity` is that of `data`.
    fn verify(code: *const Code, parity: *const *const u8, data: *const *const u8, len: usize) {
        // SAFETY: by the caller's contract, the code is alive.
        let Code(code) = unsafe { borrow(code) }?;
        let (mut data_room, mut parity_room) = (Room::new(), Room::new());
        // SAFETY: the caller's contract. Nothing is written, so the shards may overlap.
        let parity = unsafe { read(list(&mut parity_room, parity, code.parity_shards(), len)?) };
        // SAFETY: likewise.
        let data = unsafe { read(list(&mut data_room, data, code.data_shards(), len)?) };
        code.verify(data, parity)?.then_some(()).ok_or(Status::WrongParity)?;
    }
}

/// Frees a code. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_reed_solomon_free(code: *mut Code) {
    // SAFETY: by the caller's contract, this library made the code and its use has ended.
    unsafe { free(code) }
}

type Correction =
    fn(&ReedSolomon, &mut [&mut [u8]], &[usize]) -> Result<Vec<usize>, ReedSolomonError>;

/// # Safety
///
/// As for `nimfield_reed_solomon_correct`.
unsafe fn mend(
    correct: Correction,
    code: *const Code,
    shards: *const *mut u8,
    [wrong, wrong_count]: [*mut usize; 2],
    (lost, lost_count): (*const usize, usize),
    len: usize,
) -> Outcome<()> {
    // SAFETY: by the caller's contract, the code is alive.
    let Code(code) = unsafe { borrow(code) }?;
    let mut room = Room::new();
    // SAFETY: by the caller's contract, there is a pointer for each shard.
    let shards = &*unsafe { list(&mut room, shards.cast(), total(code), len) }?;
    check_apart(shards, &[])?;
    let (wrong, wrong_count) = (Array::new(wrong, total(code))?, Array::new(wrong_count, 1)?);
    wrong.check_apart(wrong_count)?;
    for &shard in shards {
        shard.check_apart(wrong).and(shard.check_apart(wrong_count))?;
    }
    // SAFETY: the caller's contract, and the numbers are copied before a shard is borrowed.
    let lost = &unsafe { numbers(lost, lost_count) }?.to_vec();
    // A lost shard may be uninitialised, and a refused call must not write to it. So each is rebuilt
    // in a buffer, and copied into place at the end.
    let mut buffers = vec![None::<Vec<u8>>; shards.len()];
    for &number in lost {
        let buffer = buffers.get_mut(number).ok_or(Status::NoSuchShard)?.insert(Vec::new());
        buffer.try_reserve_exact(len)?;
        buffer.resize(len, 0);
    }
    let mut stripe = Vec::from_iter(buffers.iter_mut().zip(shards).map(|(buffer, shard)| {
        // SAFETY: a shard with no buffer is not lost, so the caller vouches for it. They are disjoint.
        buffer.as_deref_mut().unwrap_or_else(|| unsafe { shard.modify() })
    }));
    let found = correct(code, &mut stripe, lost)?;
    for (buffer, shard) in buffers.iter().zip(shards) {
        if let Some(buffer) = buffer {
            // SAFETY: the caller vouches that the shard is writable, and `stripe` is out of use.
            unsafe { shard.overwrite() }.write_copy_of_slice(buffer);
        }
    }
    // SAFETY: the caller's contract, and the two are disjoint and the only arrays in use.
    let (wrong, wrong_count) = unsafe { (wrong.overwrite(), wrong_count.overwrite()) };
    wrong[..found.len()].write_copy_of_slice(&found);
    wrong_count[0].write(found.len());
    Ok(())
}
