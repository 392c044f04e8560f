//! The power sums alone, in minisketch's format.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use nimfield_core::Gf64;

use super::{SketchError, SketchId, decode, power_sums};

/// A sketch with the bytes of the library minisketch, which has no check.
///
/// So its answer can be wrong. With more ids than its capacity c, it decodes to other ids with a
/// chance near 1 in c factorial; [`capacity_for`](Self::capacity_for) makes that as small as you like.
/// And ids with a pattern can cancel, as those from 1 to 255 do up to a capacity of 127, and then
/// it is always wrong. Hash the ids first, or use a [`Sketch`](super::Sketch), which notices both.
///
/// ```
/// use nimfield::Minisketch;
///
/// let mut theirs = Minisketch::<u32>::new(4);
/// theirs.toggle(&[0x5bd1_e995, 0x1b87_3593])?;
///
/// let mut sketch = Minisketch::<u32>::from_bytes(&theirs.to_bytes())?;
/// sketch.toggle(&[0x1b87_3593, 0xcc9e_2d51])?;
/// assert_eq!(sketch.decode(3)?, [0x5bd1_e995, 0xcc9e_2d51]);
/// # Ok::<(), nimfield::SketchError>(())
/// ```
///
/// # Format
///
/// The sums of the first, third, fifth, ... powers of the ids, each little-endian and as wide as an
/// id. Ids are polynomials modulo x^32 + x^7 + x^3 + x^2 + 1, or x^64 + x^4 + x^3 + x + 1.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Minisketch<I> {
    sums: Vec<Gf64>,
    id: PhantomData<I>,
}

impl<I: SketchId> Minisketch<I> {
    /// An empty sketch, from which up to `capacity` ids can be decoded.
    ///
    /// # Panics
    ///
    /// As a `Vec` of 8 bytes for each unit of capacity does, if that is too large.
    #[must_use]
    pub fn new(capacity: usize) -> Self {
        Self { sums: vec![Gf64::ZERO; capacity], id: PhantomData }
    }

    /// The least capacity at which `decode(most)` takes too many hashed ids for others with a chance
    /// of at most 2^-`error_bits`. Up to 57 ids, it is minisketch's `minisketch_compute_capacity`.
    ///
    /// ```
    /// # use nimfield::Minisketch;
    /// assert_eq!(Minisketch::<u32>::capacity_for(4, 32), 5);
    /// assert_eq!(Minisketch::<u32>::capacity_for(20, 32), 20);
    /// ```
    #[must_use]
    pub fn capacity_for(most: usize, error_bits: u32) -> usize {
        // Of all sketches, 1 in `most` factorial decodes. Each further sum must then agree by chance.
        if most as u64 >= u64::from(error_bits).max(4) {
            return most;
        }
        // Leaving out factors only errs on the safe side.
        let (mut given, mut fraction) = (0, 1.0);
        for factor in 2..=most.min(1 << 16) {
            fraction *= factor as f64;
            let doublings = (fraction as u64).ilog2();
            (given, fraction) =
                (given + u64::from(doublings), fraction / (1_u64 << doublings) as f64);
            if given >= error_bits.into() {
                return most;
            }
        }
        most + (u64::from(error_bits) - given).div_ceil(8 * size_of::<I>() as u64) as usize
    }

    /// The most ids that can be decoded.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.sums.len()
    }

    /// Adds the ids that are absent, and removes those that are present. One call for many ids is
    /// far faster than a call for each.
    ///
    /// # Errors
    ///
    /// If an id is 0. Nothing is then added.
    #[inline(always)]
    pub fn toggle(&mut self, ids: &[I]) -> Result<(), SketchError> {
        // Without an early exit, the search takes whole registers.
        if ids.iter().fold(false, |has_zero, &id| has_zero | (id == I::default())) {
            let index = ids.iter().take_while(|&&id| id != I::default()).count();
            return Err(SketchError::ZeroId { index });
        }
        self.toggle_any(ids);
        Ok(())
    }

    /// The id 0 changes nothing.
    #[inline(always)]
    pub(super) fn toggle_any(&mut self, ids: &[I]) {
        power_sums::add(&mut self.sums, ids);
    }

    /// Becomes the sketch of the ids that are in just one of the two, at the lesser capacity.
    ///
    /// ```
    /// # use nimfield::Minisketch;
    /// let (mut ours, mut theirs) = (Minisketch::<u64>::new(5), Minisketch::new(3));
    /// ours.toggle(&[10, 20])?;
    /// theirs.toggle(&[20, 30])?;
    /// ours.merge(&theirs);
    /// assert_eq!((ours.capacity(), ours.decode(2)?), (3, vec![10, 30]));
    /// # Ok::<(), nimfield::SketchError>(())
    /// ```
    pub fn merge(&mut self, other: &Self) {
        self.sums.truncate(other.capacity());
        self.sums.iter_mut().zip(&other.sums).for_each(|(sum, &other)| *sum += other);
    }

    /// The ids, in ascending order.
    ///
    /// # Errors
    ///
    /// If it is seen that they are more than `most`, or than the capacity.
    pub fn decode(&self, most: usize) -> Result<Vec<I>, SketchError> {
        let most = most.min(self.capacity());
        decode::ids(&self.sums, most).ok_or(SketchError::TooManyIds { most })
    }

    /// The bytes to send: those of an id for each unit of capacity.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.capacity() * size_of::<I>());
        for &sum in &self.sums {
            bytes.extend_from_slice(&I::extract(sum).into().to_le_bytes()[..size_of::<I>()]);
        }
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) or minisketch wrote. The length gives the capacity.
    ///
    /// # Errors
    ///
    /// Unless the length is a multiple of an id's.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SketchError> {
        if !bytes.len().is_multiple_of(size_of::<I>()) {
            return Err(SketchError::Length {
                found: bytes.len(),
                bits: 8 * size_of::<I>() as u32,
            });
        }
        let sum = |bytes: &[u8]| {
            let mut word = [0; 8];
            word[..size_of::<I>()].copy_from_slice(bytes);
            I::from_low_bits(u64::from_le_bytes(word)).embed()
        };
        Ok(Self { sums: bytes.chunks_exact(size_of::<I>()).map(sum).collect(), id: PhantomData })
    }
}

impl<I> fmt::Debug for Minisketch<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Minisketch")
            .field("capacity", &self.sums.len())
            .finish_non_exhaustive()
    }
}
