//! A systematic Reed-Solomon code.
//!
//! Every shard has a point of the field, and encoding, updating and rebuilding are each one
//! [`cauchy`] product from some shards to others.

mod by_transform;
mod cauchy;
mod columns;
mod error;
mod locator;
mod rebuild;
mod slab;

use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering};
use core::{fmt, mem};

use nimfield_bulk::threads;
use nimfield_core::Backend;

use crate::lists::with_list;
use cauchy::Cauchy;
use columns::{cut, in_columns};
pub use error::ReedSolomonError;
pub use rebuild::Rebuild;
use slab::Node;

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
/// A symbol is a `Nim8` if there are at most 256 shards, and otherwise a little-endian `Nim16`. With
/// q for the size of that field, each symbol of parity shard i is the sum over the data shards j
/// of their symbol in that place, divided by the nim-sum of q - 1 - i and j.
#[derive(Clone)]
pub struct ReedSolomon {
    shape: Shape,
    encoder: Cauchy,
}

#[derive(Clone, Copy, Debug)]
struct Shape {
    data: usize,
    parity: usize,
    backend: Backend,
}

impl Shape {
    fn total(self) -> usize {
        self.data + self.parity
    }

    fn is_wide(self) -> bool {
        self.total() > 256
    }

    /// The data count up from 0, and the parity down from the top of the field.
    fn point(self, shard: usize) -> u16 {
        let top = if self.is_wide() { u16::MAX } else { u8::MAX.into() };
        shard.checked_sub(self.data).map_or(shard as u16, |parity| top - parity as u16)
    }

    /// The product from these shards to the parity, last shard first.
    #[inline]
    fn encoder(self, sources: impl Iterator<Item = usize>) -> Cauchy {
        let node = |shard| Node { point: self.point(shard), weight: 1 };
        let targets = (self.data..self.total()).rev().map(node).collect();
        Cauchy::new(self.backend, self.is_wide(), sources.map(node).collect(), targets)
    }

    /// `lengths` are those of some shards, each with its number.
    fn check_lengths(
        self,
        mut lengths: impl Iterator<Item = (usize, usize)>,
    ) -> Result<(), ReedSolomonError> {
        let expected = lengths.next().map_or(0, |(_, length)| length);
        match lengths.find(|&(_, length)| length != expected) {
            Some((shard, length)) => {
                Err(ReedSolomonError::UnequalLengths { shard, length, expected })
            }
            None if self.is_wide() && expected % 2 == 1 => {
                Err(ReedSolomonError::OddLength(expected))
            }
            None => Ok(()),
        }
    }
}

fn check_count<S>(shards: &[S], expected: usize) -> Result<(), ReedSolomonError> {
    let found = shards.len();
    if found == expected { Ok(()) } else { Err(ReedSolomonError::ShardCount { expected, found }) }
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
        if data_shards == 0 {
            return Err(ReedSolomonError::NoDataShards);
        } else if data_shards.saturating_add(parity_shards) > 1 << 16 {
            return Err(ReedSolomonError::TooManyShards);
        }
        let shape = Shape { data: data_shards, parity: parity_shards, backend };
        Ok(Self { shape, encoder: shape.encoder(0..data_shards) })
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
                parity.reverse();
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
            shards[self.shape.data..].reverse();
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
            parity.reverse();
            let encoder = self.shape.encoder([shard].into_iter());
            in_columns(encoder.cost(), &mut [old, new], parity, |versions, parity| {
                add_parity_of_change(&encoder, [versions[0], versions[1]], parity);
            });
            Ok(())
        })
    }
}

/// The code is linear, so the parity gains that of the difference.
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
