//! The lost shards from as many others as there are data shards.
//!
//! Let E vanish on the points of the lost data, Q on those of the parity shards that stand in for
//! them, and let r be Q / E without the factor that is zero. Then the shards divided by r obey the
//! code's own formula, with the survivors for data: c(z) = r(z) Σ c(s) / (r(s) (z + s)).

use alloc::vec;
use alloc::vec::Vec;
use core::{fmt, mem};

use super::by_transform::Node;
use super::cauchy::Cauchy;
use super::locator::Locator;
use super::{ReedSolomonError, Shape, check_count};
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
pub struct Rebuild {
    shape: Shape,
    survivors: Vec<usize>,
    lost: Vec<usize>,
    product: Cauchy,
}

impl Rebuild {
    #[inline]
    pub(super) fn new(shape: Shape, lost: &[usize]) -> Result<Self, ReedSolomonError> {
        let mut is_lost = vec![false; shape.total()];
        for &shard in lost {
            let count = shape.total();
            if mem::replace(
                is_lost.get_mut(shard).ok_or(ReedSolomonError::OutOfRange { shard, count })?,
                true,
            ) {
                return Err(ReedSolomonError::Repeated(shard));
            }
        }
        if lost.len() > shape.parity {
            return Err(ReedSolomonError::TooManyLost { lost: lost.len(), most: shape.parity });
        }
        let (lost, mut survivors): (Vec<_>, Vec<_>) =
            (0..shape.total()).partition(|&shard| is_lost[shard]);
        survivors.truncate(shape.data);

        let roots = survivors.iter().filter(|&&shard| shard >= shape.data);
        let poles = lost.iter().filter(|&&shard| shard < shape.data);
        let locator =
            Locator::new(shape, roots.map(|&s| shape.point(s)), poles.map(|&s| shape.point(s)));
        let node = |shard: usize, is_inverted: bool| {
            let point = shape.point(shard);
            Node { point, weight: locator.at(point, is_inverted) }
        };
        let sources = survivors.iter().map(|&shard| node(shard, true)).collect();
        let targets = lost.iter().map(|&shard| node(shard, false)).collect();
        let product = Cauchy::new(shape.backend, shape.is_wide(), sources, targets);
        Ok(Self { shape, survivors, lost, product })
    }

    /// Rewrites the lost shards of one stripe. `shards` holds them all, data first.
    ///
    /// # Errors
    ///
    /// If the count or the lengths of the shards are wrong. A lost one must have its length too.
    pub fn apply(&self, shards: &mut [impl AsMut<[u8]>]) -> Result<(), ReedSolomonError> {
        check_count(shards, self.shape.total())?;
        with_list(shards.len(), shards.iter_mut().map(AsMut::as_mut), |shards| {
            self.shape.check_lengths(shards.iter().map(|shard| shard.len()).enumerate())?;
            let lost = Vec::from_iter(self.lost.iter().map(|&shard| mem::take(&mut shards[shard])));
            let survivors = self.survivors.iter().map(|&shard| &*shards[shard]);
            with_list(self.survivors.len(), survivors, |survivors| {
                self.product.write(survivors, &mut { lost })
            });
            Ok(())
        })
    }
}

impl fmt::Debug for Rebuild {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Rebuild").field(&self.shape).field(&self.lost).finish()
    }
}
