//! The lost shards of a whole stripe, in place.

use alloc::vec;
use alloc::vec::Vec;
use core::{fmt, mem};

use super::error::ReedSolomonError;
use super::recovery::Recovery;
use super::shape::{Shape, check_count};
use crate::lists::with_list;

/// One pattern of losses, prepared by [`ReedSolomon::prepare`](super::ReedSolomon::prepare).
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
    pub(super) fn new(shape: Shape, lost: &[usize]) -> Result<Self, ReedSolomonError> {
        let mut is_lost = vec![false; shape.total()];
        shape.mark(&mut is_lost, lost)?;
        let (lost, survivors) = (0..shape.total()).partition(|&shard| is_lost[shard]);
        Recovery::new(shape, survivors, lost).map(Self)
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
            let mut lost =
                Vec::from_iter(wanted.iter().map(|&shard| mem::take(&mut shards[shard])));
            self.0.write(|index| &*shards[survivors[index]], &mut lost);
            Ok(())
        })
    }
}

impl fmt::Debug for Rebuild {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Rebuild").field(&self.0.shape).field(&self.0.wanted).finish()
    }
}
