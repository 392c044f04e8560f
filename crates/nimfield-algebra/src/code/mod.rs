//! A systematic Reed-Solomon code.
//!
//! Every shard has a point of the field, and encoding, updating and rebuilding are each one
//! [`cauchy`] product from some shards to others.

mod by_matrix;
mod by_transform;
mod cauchy;
mod columns;
mod correct;
mod error;
mod format;
mod locate;
mod locator;
mod rebuild;
mod recovery;
mod shape;
mod slab;
mod symbols;

use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering};
use core::{fmt, mem};

use nimfield_bulk::threads;
use nimfield_core::Backend;

use crate::lists::{cut, with_list};
use cauchy::Cauchy;
use columns::in_columns;
pub use error::ReedSolomonError;
pub use format::Format;
pub use rebuild::Rebuild;
pub use recovery::Recovery;
use shape::{Shape, check_count};

/// The most bytes that `verify` holds on one thread, unless there are many shards.
const BUFFER_BYTES: usize = 256 << 10;

/// An erasure code: any `data_shards` of its shards give back all the rest.
///
/// The data shards are stored as they are. Shards are the caller's own buffers, of one length and
/// any alignment. Past 256 shards in all, the length must be even.
///
/// ```
/// use nimfield::ReedSolomon;
///
/// let code = ReedSolomon::new(2, 2)?;
/// let mut shards = [*b"nim", *b"ber", [0; 3], [0; 3]];
/// let (data, parity) = shards.split_at_mut(2);
/// code.encode(data, parity)?;
///
/// shards[0] = [0; 3];
/// shards[1] = [0; 3];
/// code.reconstruct(&mut shards, &[0, 1])?;
/// assert_eq!(shards[..2].as_flattened(), b"nimber");
/// # Ok::<(), nimfield::ReedSolomonError>(())
/// ```
///
/// # Format
///
/// This is the default; [`Format`] names the others.
///
/// A symbol is a `Nim8` if there are at most 256 shards, and otherwise a little-endian `Nim16`. With
/// q for the size of that field, each symbol of parity shard i is the sum over the data shards j
/// of their symbol in that place, divided by the nim-sum of q - 1 - i and j.
#[derive(Clone)]
pub struct ReedSolomon {
    shape: Shape,
    encoder: Cauchy,
}

impl ReedSolomon {
    /// The code with so many shards of each kind.
    ///
    /// ```
    /// # use nimfield::ReedSolomon;
    /// let code = ReedSolomon::new(10, 4).unwrap();
    /// assert_eq!((code.data_shards(), code.parity_shards()), (10, 4));
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no data shard, or more than 65,536 shards in all.
    #[inline]
    pub fn new(data_shards: usize, parity_shards: usize) -> Result<Self, ReedSolomonError> {
        Self::with_backend(threads::backend(), data_shards, parity_shards)
    }

    /// The same code, computed on this back end.
    ///
    /// ```
    /// # use nimfield::{Backend, ReedSolomon};
    /// let mut parity = [[0]];
    /// ReedSolomon::with_backend(Backend::portable(), 1, 1)?.encode(&[[255]], &mut parity)?;
    /// assert_eq!(parity, [[1]]);
    /// # Ok::<(), nimfield::ReedSolomonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    #[inline]
    pub fn with_backend(
        backend: Backend,
        data_shards: usize,
        parity_shards: usize,
    ) -> Result<Self, ReedSolomonError> {
        Self::with_backend_and_format(backend, Format::Nimfield, data_shards, parity_shards)
    }

    /// The code whose shards are those of another library. [`Format`] has an example.
    ///
    /// # Errors
    ///
    /// If that library takes no such counts of shards.
    #[inline]
    pub fn with_format(
        format: Format,
        data_shards: usize,
        parity_shards: usize,
    ) -> Result<Self, ReedSolomonError> {
        Self::with_backend_and_format(threads::backend(), format, data_shards, parity_shards)
    }

    #[doc(hidden)]
    #[inline]
    pub fn with_backend_and_format(
        backend: Backend,
        format: Format,
        data: usize,
        parity: usize,
    ) -> Result<Self, ReedSolomonError> {
        if !format.takes(data, parity) {
            return Err(match format {
                Format::Nimfield if data == 0 => ReedSolomonError::NoDataShards,
                Format::Nimfield => ReedSolomonError::TooManyShards,
                _ => ReedSolomonError::UnsupportedShape { format, data, parity },
            });
        }
        let shape = Shape { format, data, parity, backend };
        Ok(Self { shape, encoder: encoder(shape, &Vec::from_iter(0..data)) })
    }

    /// Whose shards these are.
    #[must_use]
    pub fn format(&self) -> Format {
        self.shape.format
    }

    /// How many shards it takes to rebuild the rest.
    #[must_use]
    pub fn data_shards(&self) -> usize {
        self.shape.data
    }

    /// How many shards may be lost.
    #[must_use]
    pub fn parity_shards(&self) -> usize {
        self.shape.parity
    }

    /// Overwrites `parity` with that of `data`.
    ///
    /// ```
    /// # use nimfield::ReedSolomon;
    /// let mut parity = vec![vec![0; 5]; 2];
    /// ReedSolomon::new(3, 2)?.encode(&["three", "equal", "parts"], &mut parity)?;
    /// # Ok::<(), nimfield::ReedSolomonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the counts or the lengths of the shards are wrong.
    pub fn encode(
        &self,
        data: &[impl AsRef<[u8]>],
        parity: &mut [impl AsMut<[u8]>],
    ) -> Result<(), ReedSolomonError> {
        check_count(data, self.shape.data)?;
        check_count(parity, self.shape.parity)?;
        with_list(data.len(), data.iter().map(AsRef::as_ref), |data| {
            with_list(parity.len(), parity.iter_mut().map(AsMut::as_mut), |parity| {
                let lengths = data.iter().map(|shard| shard.len());
                self.shape.check_lengths(
                    lengths.chain(parity.iter().map(|shard| shard.len())).enumerate(),
                )?;
                self.encoder.write(data, parity);
                Ok(())
            })
        })
    }

    /// Rewrites the shards numbered in `lost` from the others. `shards` holds them all, data first.
    ///
    /// To rebuild the same losses in many stripes, [`prepare`](Self::prepare) them once.
    ///
    /// ```
    /// # use nimfield::ReedSolomon;
    /// let mut shards = [[0], [1]];
    /// ReedSolomon::new(1, 1)?.reconstruct(&mut shards, &[0])?;
    /// assert_eq!(shards, [[255], [1]]);
    /// # Ok::<(), nimfield::ReedSolomonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`prepare`](Self::prepare) and [`Rebuild::apply`].
    pub fn reconstruct(
        &self,
        shards: &mut [impl AsMut<[u8]>],
        lost: &[usize],
    ) -> Result<(), ReedSolomonError> {
        self.prepare(lost)?.apply(shards)
    }

    /// The rebuild of one pattern of losses, for any number of stripes. [`Rebuild`] has an example.
    ///
    /// # Errors
    ///
    /// If a number is out of range or repeated, or more are lost than there are parity shards.
    #[inline]
    pub fn prepare(&self, lost: &[usize]) -> Result<Rebuild, ReedSolomonError> {
        Rebuild::new(self.shape, lost)
    }

    /// Writes the `wanted` shards, and no others, from at least `data_shards` survivors. Each shard
    /// comes with its number, in any order.
    ///
    /// ```
    /// # use nimfield::ReedSolomon;
    /// let (code, mut parity, mut first) = (ReedSolomon::new(2, 2)?, [[0; 3]; 2], [0; 3]);
    /// code.encode(&["nim", "ber"], &mut parity)?;
    /// code.recover(&[(3, &parity[1]), (1, b"ber")], &mut [(0, &mut first)])?;
    /// assert_eq!(&first, b"nim");
    /// # Ok::<(), nimfield::ReedSolomonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`prepare_recovery`](Self::prepare_recovery) and [`Recovery::apply`].
    pub fn recover(
        &self,
        survivors: &[(usize, impl AsRef<[u8]>)],
        wanted: &mut [(usize, impl AsMut<[u8]>)],
    ) -> Result<(), ReedSolomonError> {
        let (numbers, survivors): (_, Vec<_>) =
            survivors.iter().map(|(number, shard)| (*number, shard)).unzip();
        let (others, mut wanted): (_, Vec<_>) =
            wanted.iter_mut().map(|(number, shard)| (*number, shard)).unzip();
        Recovery::new(self.shape, numbers, others)?.apply(&survivors, &mut wanted)
    }

    /// Prepares `recover` for any number of stripes. [`Recovery`] has an example.
    ///
    /// # Errors
    ///
    /// If a number is out of range or appears twice in the two lists, or there are too few survivors.
    #[inline]
    pub fn prepare_recovery(
        &self,
        survivors: &[usize],
        wanted: &[usize],
    ) -> Result<Recovery, ReedSolomonError> {
        Recovery::new(self.shape, survivors.to_vec(), wanted.to_vec())
    }

    /// Rewrites the shards numbered in `lost`, and mends damage at unknown places in the others.
    /// Returns the numbers of those others that were wrong, ascending.
    ///
    /// At each position it corrects e wrong symbols beside l lost ones, if 2e + l is at most
    /// `parity_shards`.
    ///
    /// ```
    /// # use nimfield::ReedSolomon;
    /// let (code, mut shards) = (ReedSolomon::new(2, 2)?, [*b"nim", *b"ber", [0; 3], [0; 3]]);
    /// code.reconstruct(&mut shards, &[2, 3])?;
    /// (shards[0], shards[1]) = (*b"dim", *b"bar");
    /// assert_eq!(code.correct(&mut shards, &[])?, [0, 1]);
    /// assert_eq!(shards[..2].as_flattened(), b"nimber");
    /// # Ok::<(), nimfield::ReedSolomonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`reconstruct`](Self::reconstruct), or if the damage is past that capacity and the code
    /// can tell. Nothing is then written.
    pub fn correct(
        &self,
        shards: &mut [impl AsMut<[u8]>],
        lost: &[usize],
    ) -> Result<Vec<usize>, ReedSolomonError> {
        let (shape, mut lost) = (self.shape, lost.to_vec());
        shape.mark(&mut alloc::vec![false; shape.total()], &lost)?;
        if lost.len() > shape.parity {
            return Err(ReedSolomonError::TooManyLost { lost: lost.len(), most: shape.parity });
        }
        check_count(shards, shape.total())?;
        lost.sort_unstable();
        with_list(shards.len(), shards.iter_mut().map(AsMut::as_mut), |shards| {
            shape.check_lengths(shards.iter().map(|shard| shard.len()).enumerate())?;
            if lost.is_empty() && self.verify(&shards[..shape.data], &shards[shape.data..])? {
                return Ok(Vec::new());
            }
            correct::correct(shape, shards, &lost)
        })
    }

    /// Whether `parity` is that of `data`. It finds damage to any `parity_shards` shards or fewer.
    ///
    /// ```
    /// # use nimfield::ReedSolomon;
    /// let code = ReedSolomon::new(1, 1)?;
    /// assert!(code.verify(&[[255]], &[[1]])? && !code.verify(&[[254]], &[[1]])?);
    /// # Ok::<(), nimfield::ReedSolomonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the counts or the lengths of the shards are wrong.
    pub fn verify(
        &self,
        data: &[impl AsRef<[u8]>],
        parity: &[impl AsRef<[u8]>],
    ) -> Result<bool, ReedSolomonError> {
        check_count(data, self.shape.data)?;
        check_count(parity, self.shape.parity)?;
        let shards = data.iter().map(AsRef::as_ref).chain(parity.iter().map(AsRef::as_ref));
        with_list(self.shape.total(), shards, |shards| {
            self.shape.check_lengths(shards.iter().map(|shard| shard.len()).enumerate())?;
            let is_right = AtomicBool::new(true);
            in_columns(self.encoder.cost(), shards, &mut [], |shards, _| {
                is_right.fetch_and(self.matches(shards), Ordering::Relaxed);
            });
            Ok(is_right.into_inner())
        })
    }

    #[inline]
    fn matches(&self, shards: &mut [&[u8]]) -> bool {
        let (count, len) = (self.shape.parity, shards[0].len());
        let most = (BUFFER_BYTES / count.max(1)).next_multiple_of(256);
        let (mut buffer, mut scratch, step) =
            (Vec::with_capacity(count * most), Vec::new(), most.min(len).max(1));
        buffer.resize(count * step, 0);
        let (mut expected, mut parts) = (Vec::from_iter(buffer.chunks_mut(step)), shards.to_vec());
        (0..len).step_by(step).all(|start| {
            let end = len.min(start + step);
            parts.iter_mut().zip(&*shards).for_each(|(part, shard)| *part = &shard[start..end]);
            expected.iter_mut().for_each(|shard| *shard = &mut mem::take(shard)[..end - start]);
            let (data, parity) = parts.split_at(self.shape.data);
            self.encoder.apply(data, &mut expected, false, &mut scratch);
            expected == parity
        })
    }

    /// Corrects `parity` for a change of data shard number `shard` from `old` to `new`.
    ///
    /// ```
    /// # use nimfield::ReedSolomon;
    /// let (code, mut parity) = (ReedSolomon::new(2, 1)?, [[0; 3]]);
    /// code.encode(&["nim", "sum"], &mut parity)?;
    /// code.update(1, b"sum", b"ber", &mut parity)?;
    /// assert!(code.verify(&["nim", "ber"], &parity)?);
    /// # Ok::<(), nimfield::ReedSolomonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such data shard, or the count or the lengths of the shards are wrong.
    pub fn update(
        &self,
        shard: usize,
        old: &[u8],
        new: &[u8],
        parity: &mut [impl AsMut<[u8]>],
    ) -> Result<(), ReedSolomonError> {
        if shard >= self.shape.data {
            return Err(ReedSolomonError::OutOfRange { shard, count: self.shape.data });
        }
        check_count(parity, self.shape.parity)?;
        with_list(parity.len(), parity.iter_mut().map(AsMut::as_mut), |parity| {
            let lengths = (self.shape.data..).zip(parity.iter().map(|shard| shard.len()));
            self.shape.check_lengths(
                [(shard, old.len()), (shard, new.len())].into_iter().chain(lengths),
            )?;
            let encoder = encoder(self.shape, &[shard]);
            in_columns(encoder.cost(), &mut [old, new], parity, |versions, parity| {
                add_parity_of_change(&encoder, [versions[0], versions[1]], parity);
            });
            Ok(())
        })
    }
}

/// The product from these data shards to the parity.
#[inline]
fn encoder(shape: Shape, data: &[usize]) -> Cauchy {
    Cauchy::new(shape, data, &Vec::from_iter(shape.data..shape.total()), shape.scales(&[], &[]))
}

/// The code is linear, so the parity of `old + new` is added to `parity`.
#[inline]
fn add_parity_of_change(encoder: &Cauchy, [old, new]: [&[u8]; 2], parity: &mut [&mut [u8]]) {
    const STEP: usize = 16 << 10;
    let (mut change, mut scratch, mut parts) = (Vec::with_capacity(STEP), Vec::new(), Vec::new());
    for (old, new) in old.chunks(STEP).zip(new.chunks(STEP)) {
        change.clear();
        change.extend(old.iter().zip(new).map(|(old, new)| old ^ new));
        parts.clear();
        parts.extend(parity.iter_mut().map(|rest| cut(rest, old.len())));
        encoder.apply(&[&change], &mut parts, true, &mut scratch);
    }
}

impl fmt::Debug for ReedSolomon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ReedSolomon").field(&self.shape).finish()
    }
}
