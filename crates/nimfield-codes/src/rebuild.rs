//! The lost shards of a whole stripe, in place.

use alloc::vec;
use core::{fmt, mem};

use crate::error::ReedSolomonError;
use crate::generator::Generator;
use crate::recovery::Recovery;
use crate::shape::{Shape, check_count};
use nimfield_algebra::internal::with_list;

/// One pattern of losses, prepared by [`ReedSolomon::prepare`](crate::ReedSolomon::prepare).
///
/// ```
/// # use nimfield::ReedSolomon;
/// let rebuild = ReedSolomon::new(1, 1)?.prepare(&[1])?;
/// let mut stripes = [[[255], [9]], [[0], [9]]];
/// for stripe in &mut stripes {
///     rebuild.apply(stripe)?;
/// }
/// assert_eq!(stripes, [[[255], [1]], [[0], [0]]]);
/// # Ok::<(), nimfield::ReedSolomonError>(())
/// ```
#[derive(Clone)]
pub struct Rebuild(Recovery);

impl Rebuild {
    #[inline]
    pub(crate) fn new(
        shape: Shape,
        generator: Option<&Generator>,
        lost: &[usize],
    ) -> Result<Self, ReedSolomonError> {
        let mut is_lost = vec![false; shape.total()];
        shape.mark(&mut is_lost, lost)?;
        let (lost, survivors) = (0..shape.total()).partition(|&shard| is_lost[shard]);
        Recovery::new(shape, generator, survivors, lost).map(Self)
    }

    /// Rewrites the lost shards of one stripe. `shards` holds them all, data first.
    ///
    /// # Errors
    ///
    /// If the count or the lengths of the shards are wrong. A lost one must have its length too.
    pub fn apply(&self, shards: &mut [impl AsMut<[u8]>]) -> Result<(), ReedSolomonError> {
        let Recovery { shape, survivors, wanted, .. } = &self.0;
        check_count(shards, shape.total())?;
        with_list(shards.len(), shards.iter_mut().map(AsMut::as_mut), |shards| {
            shape.check_lengths(shards.iter().map(|shard| shard.len()).enumerate())?;
            with_list(wanted.len(), wanted.iter().map(|_| Default::default()), |lost| {
                lost.iter_mut()
                    .zip(wanted)
                    .for_each(|(slot, &shard)| mem::swap(slot, &mut shards[shard]));
                self.0.write(|index| &*shards[survivors[index]], lost);
            });
            Ok(())
        })
    }
}

impl fmt::Debug for Rebuild {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Rebuild").field(&self.0.shape).field(&self.0.wanted).finish()
    }
}
