//! The power sums, with a hash of the ids that shows what the sums cannot.

use alloc::vec::Vec;

use super::id::Embedded;
use super::{Minisketch, SketchError, SketchId};
use crate::hash::split_mix;

/// A short summary of a set of ids, which gives the set back if that is no larger than its capacity.
///
/// Adding an id a second time removes it. So to find how two large sets differ, sketch one, send the
/// sketch, and toggle the other's ids.
///
/// ```
/// use nimfield::Sketch;
///
/// let mut theirs = Sketch::<u64>::new(10);
/// theirs.toggle(&Vec::from_iter(0..1000));
/// let message = theirs.to_bytes();
///
/// let mut sketch = Sketch::<u64>::from_bytes(&message)?;
/// sketch.toggle(&Vec::from_iter(2..1001));
/// assert_eq!(sketch.decode()?, [0, 1, 1000]);
/// # Ok::<(), nimfield::SketchError>(())
/// ```
///
/// Too many ids give an error, but for a chance near 2^-64. That guards against accidents, and not
/// against an opponent who chooses the ids.
///
/// # Format
///
/// The 8 bytes `nimsket1`, or `nimske32` for 32-bit ids. Then the XOR of the ids' SplitMix64 hashes,
/// as 8 little-endian bytes, and the bytes of a [`Minisketch`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sketch<I> {
    sums: Minisketch<I>,
    /// The sums cannot show the id 0, nor always that the ids are too many.
    check: u64,
}

impl<I: SketchId> Sketch<I> {
    /// An empty sketch, from which up to `capacity` ids can be decoded.
    ///
    /// # Panics
    ///
    /// As a `Vec` of 8 bytes for each unit of capacity does, if that is too large.
    #[must_use]
    pub fn new(capacity: usize) -> Self {
        Self { sums: Minisketch::new(capacity), check: 0 }
    }

    /// The most ids that can be decoded.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.sums.capacity()
    }

    /// Adds the ids that are absent, and removes those that are present. One call for many ids is
    /// far faster than a call for each. If the call is stopped, the sketch is as it was.
    #[inline(always)]
    pub fn toggle(&mut self, ids: &[I]) {
        self.sums.toggle_any(ids);
        self.check ^= check(ids);
    }

    /// Becomes the sketch of the ids that are in just one of the two, at the lesser capacity.
    ///
    /// ```
    /// # use nimfield::Sketch;
    /// let (mut ours, mut theirs) = (Sketch::<u32>::new(5), Sketch::new(3));
    /// ours.toggle(&[10, 20]);
    /// theirs.toggle(&[20, 30]);
    /// ours.merge(&theirs);
    /// assert_eq!((ours.capacity(), ours.decode()?), (3, vec![10, 30]));
    /// # Ok::<(), nimfield::SketchError>(())
    /// ```
    pub fn merge(&mut self, other: &Self) {
        self.sums.merge(&other.sums);
        self.check ^= other.check;
    }

    /// The ids, in ascending order.
    ///
    /// # Errors
    ///
    /// If they are more than the capacity.
    pub fn decode(&self) -> Result<Vec<I>, SketchError> {
        let most = self.capacity();
        let mut ids = self.sums.decode(most)?;
        match self.check ^ check(&ids) {
            0 => {}
            rest if rest == check(&[I::default()]) && ids.len() < most => {
                ids.insert(0, I::default())
            }
            _ => return Err(SketchError::TooManyIds { most }),
        }
        Ok(ids)
    }

    /// The bytes to send: 16, and those of an id for each unit of capacity.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        [&I::TAG, &self.check.to_le_bytes(), &self.sums.to_bytes()[..]].concat()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the start or the length is not that of a sketch of such ids.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SketchError> {
        let length = SketchError::Length { found: bytes.len(), bits: 8 * size_of::<I>() as u32 };
        let (&tag, rest) = bytes.split_first_chunk().ok_or(length)?;
        match tag {
            _ if tag == I::TAG => {}
            <u32 as Embedded>::TAG => return Err(SketchError::OtherWidth { bits: 32 }),
            <u64 as Embedded>::TAG => return Err(SketchError::OtherWidth { bits: 64 }),
            _ => return Err(SketchError::NotASketch),
        }
        let (&check, sums) = rest.split_first_chunk().ok_or(length)?;
        let sums = Minisketch::from_bytes(sums).map_err(|_| length)?;
        Ok(Self { sums, check: u64::from_le_bytes(check) })
    }
}

#[inline]
fn check<I: SketchId>(ids: &[I]) -> u64 {
    ids.iter().fold(0, |sum, &id| sum ^ split_mix(id.into()))
}
