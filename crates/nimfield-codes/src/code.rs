//! A systematic code, and its calls.

use alloc::vec::Vec;
use core::fmt;

use nimfield_algebra::internal::with_list;
use nimfield_bulk::threads;
use nimfield_core::Backend;

use crate::correct;
use crate::error::ReedSolomonError;
use crate::format::Format;
use crate::generator::Generator;
use crate::parity;
use crate::product::Product;
use crate::rebuild::Rebuild;
use crate::recovery::Recovery;
use crate::shape::{Shape, check_count};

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
    pub(crate) encoder: Product,
    generator: Option<Generator>,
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
        if !format.takes(data, parity) || format == Format::Matrix {
            return Err(match format {
                Format::Nimfield if data == 0 => ReedSolomonError::NoDataShards,
                Format::Nimfield => ReedSolomonError::TooManyShards,
                _ => ReedSolomonError::UnsupportedShape { format, data, parity },
            });
        }
        let shape = Shape::new(backend, format, data, parity);
        Ok(Self { shape, encoder: parity::encoder(shape), generator: None })
    }

    /// The code whose parity is `matrix` times the data: a row of `data_shards` coefficients for each
    /// parity shard, in the field of polynomials modulo 0x11d.
    ///
    /// Not every `data_shards` of its shards need determine the rest. A shard is rebuilt from any
    /// survivors that do determine it, however few.
    ///
    /// ```
    /// # use nimfield::ReedSolomon;
    /// let (code, mut second) = (ReedSolomon::with_matrix(3, 2, &[1, 1, 0, 1, 2, 4])?, [0]);
    /// code.recover(&[(0, [5]), (3, [6])], &mut [(1, &mut second)])?;
    /// assert_eq!(second, [5 ^ 6]);
    /// # Ok::<(), nimfield::ReedSolomonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no data shard or more than 256 shards in all, or the matrix has another size.
    #[inline]
    pub fn with_matrix(
        data_shards: usize,
        parity_shards: usize,
        matrix: &[u8],
    ) -> Result<Self, ReedSolomonError> {
        Self::with_backend_and_matrix(threads::backend(), data_shards, parity_shards, matrix)
    }

    #[doc(hidden)]
    #[inline]
    pub fn with_backend_and_matrix(
        backend: Backend,
        data: usize,
        parity: usize,
        matrix: &[u8],
    ) -> Result<Self, ReedSolomonError> {
        let shape @ Shape { format, .. } = Shape::new(backend, Format::Matrix, data, parity);
        if !format.takes(data, parity) {
            return Err(ReedSolomonError::UnsupportedShape { format, data, parity });
        }
        let generator = Generator::new(shape, matrix)?;
        Ok(Self { shape, encoder: generator.encoder(shape), generator: Some(generator) })
    }

    /// Whose shards these are.
    #[must_use]
    pub fn format(&self) -> Format {
        self.shape.format
    }

    /// How many shards hold data. Any so many rebuild the rest, unless the matrix is the caller's.
    #[must_use]
    pub fn data_shards(&self) -> usize {
        self.shape.data
    }

    /// How many shards hold parity. Any so many may be lost, unless the matrix is the caller's.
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
        if self.encoder.apply_to_short(None, data.iter().map(AsRef::as_ref), parity) {
            return Ok(());
        }
        parity::write(self.shape, &self.encoder, data, parity)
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
    /// If a number is out of range or repeated, or more are lost than there are parity shards. With
    /// the caller's matrix, also if the others do not determine a lost shard.
    #[inline]
    pub fn prepare(&self, lost: &[usize]) -> Result<Rebuild, ReedSolomonError> {
        Rebuild::new(self.shape, self.generator.as_ref(), lost)
    }

    /// Writes the `wanted` shards, and no others, from at least `data_shards` survivors; or, with
    /// the caller's matrix, from any that determine them. Each shard comes with its number, in any order.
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
        Recovery::new(self.shape, self.generator.as_ref(), numbers, others)?
            .apply(&survivors, &mut wanted)
    }

    /// Prepares `recover` for any number of stripes. [`Recovery`] has an example.
    ///
    /// # Errors
    ///
    /// If a number is out of range or appears twice in the two lists, or the survivors do not
    /// determine a wanted shard.
    #[inline]
    pub fn prepare_recovery(
        &self,
        survivors: &[usize],
        wanted: &[usize],
    ) -> Result<Recovery, ReedSolomonError> {
        Recovery::new(self.shape, self.generator.as_ref(), survivors.to_vec(), wanted.to_vec())
    }

    /// Rewrites the shards numbered in `lost`, and finds and mends wrong ones among the others.
    /// Returns the numbers of the wrong ones, ascending.
    ///
    /// It accepts e wrong shards in the whole stripe beside l lost ones, if 2e + l is at most
    /// `parity_shards`.
    ///
    /// No decoder can notice worse damage that leaves the stripe as near to other data: two swapped
    /// shards with two parity shards, a write whose parity is all stale, or zeroed shards in a nearly
    /// empty stripe. The call then succeeds with that other data. Only a checksum can tell.
    ///
    /// ```
    /// # use nimfield::ReedSolomon;
    /// let (code, mut shards) = (ReedSolomon::new(2, 2)?, [*b"nim", *b"ber", [0; 3], [0; 3]]);
    /// code.reconstruct(&mut shards, &[2, 3])?;
    /// shards[1] = *b"bus";
    /// assert_eq!(code.correct(&mut shards, &[])?, [1]);
    /// assert_eq!(shards[..2].as_flattened(), b"nimber");
    /// # Ok::<(), nimfield::ReedSolomonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`reconstruct`](Self::reconstruct), or if more shards are seen to be wrong. With the
    /// caller's matrix, if any shard is lost or seen to be wrong. Nothing is then written.
    pub fn correct(
        &self,
        shards: &mut [impl AsMut<[u8]>],
        lost: &[usize],
    ) -> Result<Vec<usize>, ReedSolomonError> {
        self.mend(shards, lost, correct::whole_shards)
    }

    /// As [`correct`](Self::correct), but each position may have wrong shards of its own.
    ///
    /// That mends scattered damage to any number of shards. But it takes heavy damage for light far
    /// more often, above all in sparse data, so check the result against a checksum.
    ///
    /// ```
    /// # use nimfield::ReedSolomon;
    /// let (code, mut shards) = (ReedSolomon::new(2, 2)?, [*b"nim", *b"ber", [0; 3], [0; 3]]);
    /// code.reconstruct(&mut shards, &[2, 3])?;
    /// (shards[0], shards[1]) = (*b"dim", *b"bar");
    /// assert!(code.correct(&mut shards, &[]).is_err());
    /// assert_eq!(code.correct_symbols(&mut shards, &[])?, [0, 1]);
    /// assert_eq!(shards[..2].as_flattened(), b"nimber");
    /// # Ok::<(), nimfield::ReedSolomonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`correct`](Self::correct), but wrong symbols are counted at each position.
    pub fn correct_symbols(
        &self,
        shards: &mut [impl AsMut<[u8]>],
        lost: &[usize],
    ) -> Result<Vec<usize>, ReedSolomonError> {
        self.mend(shards, lost, correct::symbols)
    }

    fn mend(
        &self,
        shards: &mut [impl AsMut<[u8]>],
        lost: &[usize],
        correct: impl FnOnce(Shape, &mut [&mut [u8]], &[usize]) -> Result<Vec<usize>, ReedSolomonError>,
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
            if self.generator.is_some() {
                return Err(ReedSolomonError::NotCorrectable);
            }
            threads::on_backend(shape.backend, || correct(shape, shards, &lost))
        })
    }

    /// Whether `parity` is that of `data`. It finds damage to any `parity_shards` shards or fewer;
    /// with the caller's matrix, to any shards that could be rebuilt from the others.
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
            parity::verify(self.shape, &self.encoder, shards)
        })
    }

    /// Adds the share of data shard number `shard` to `parity`. From zeros, a call for each data
    /// shard in any order gives what [`encode`](Self::encode) does.
    ///
    /// ```
    /// # use nimfield::ReedSolomon;
    /// let (code, mut parity) = (ReedSolomon::new(2, 1)?, [[0; 3]]);
    /// code.accumulate(1, b"ber", &mut parity)?;
    /// code.accumulate(0, b"nim", &mut parity)?;
    /// assert!(code.verify(&["nim", "ber"], &parity)?);
    /// # Ok::<(), nimfield::ReedSolomonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such data shard, or the count or the lengths of the shards are wrong.
    pub fn accumulate(
        &self,
        shard: usize,
        data: &[u8],
        parity: &mut [impl AsMut<[u8]>],
    ) -> Result<(), ReedSolomonError> {
        self.add_shares(shard, [data], parity)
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
        // The code is linear, so adding the old share takes it away.
        self.add_shares(shard, [old, new], parity)
    }

    #[inline(always)]
    fn add_shares<const N: usize>(
        &self,
        shard: usize,
        versions: [&[u8]; N],
        parity: &mut [impl AsMut<[u8]>],
    ) -> Result<(), ReedSolomonError> {
        if shard >= self.shape.data {
            return Err(ReedSolomonError::OutOfRange { shard, count: self.shape.data });
        }
        check_count(parity, self.shape.parity)?;
        if self.encoder.apply_to_short(Some(shard), versions.into_iter(), parity) {
            return Ok(());
        }
        parity::add_shares(self.shape, &self.encoder, shard, &versions, parity)
    }
}

impl fmt::Debug for ReedSolomon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ReedSolomon").field(&self.shape).finish()
    }
}
