//! The lost shards from as many others as there are data shards.
//!
//! Let E vanish on the points of the lost data, Q on those of the parity shards that stand in for
//! them, and let r be Q / E without the factor that is zero. Then the shards divided by r obey the
//! code's own formula, with the survivors for data: c(z) = r(z) Σ c(s) / (r(s) (z + s)).
//!
//! Where few are lost among many, it is quicker to encode the data that are left and to add that to
//! the stand-ins. These *syndromes* are the parity of the lost data alone, so the formula needs no
//! other source.

use alloc::vec;
use alloc::vec::Vec;
use core::{fmt, mem};

use super::cauchy::Cauchy;
use super::columns::{cut, in_columns};
use super::locator::Locator;
use super::slab::Node;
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
    /// Both in the order of their points.
    survivors: Vec<usize>,
    lost: Vec<usize>,
    /// From the survivors, or from the syndromes if there are any.
    product: Cauchy,
    syndromes: Option<Syndromes>,
}

#[derive(Clone)]
struct Syndromes {
    /// From the data that are left to the stand-ins and the lost parity.
    encoder: Cauchy,
    /// For each of its targets, whether it stands in.
    stands_in: Vec<bool>,
    count: usize,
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
        let (mut lost, mut survivors): (Vec<_>, Vec<_>) =
            (0..shape.total()).partition(|&shard| is_lost[shard]);
        survivors.truncate(shape.data);
        let [lost_data, kept_data] = [&mut lost, &mut survivors].map(|shards| {
            let data = shards.partition_point(|&shard| shard < shape.data);
            shards[data..].reverse();
            data
        });

        let roots = survivors.iter().filter(|&&shard| shard >= shape.data);
        let poles = lost.iter().filter(|&&shard| shard < shape.data);
        let locator =
            Locator::new(shape, roots.map(|&s| shape.point(s)), poles.map(|&s| shape.point(s)));
        let node = |shard: usize, is_inverted: bool| {
            let point = shape.point(shard);
            Node { point, weight: locator.at(point, is_inverted) }
        };
        let cauchy =
            |sources, targets| Cauchy::new(shape.backend, shape.is_wide(), sources, targets);
        let to_the_lost = |sources: &[usize]| {
            let targets = lost.iter().map(|&shard| node(shard, false)).collect();
            cauchy(sources.iter().map(|&shard| node(shard, true)).collect(), targets)
        };
        let (mut product, mut syndromes) = (to_the_lost(&survivors), None);
        if matches!(product, Cauchy::ByTransform(_)) && lost_data > 0 && kept_data > lost_data {
            let (data, stand_ins) = survivors.split_at(kept_data);
            let mut parity = [stand_ins, &lost[lost_data..]].concat();
            parity.sort_unstable_by_key(|&shard| shape.point(shard));
            let plain = |shards: &[usize]| {
                shards.iter().map(|&shard| Node { point: shape.point(shard), weight: 1 }).collect()
            };
            let (encoder, solver) = (cauchy(plain(data), plain(&parity)), to_the_lost(stand_ins));
            if encoder.cost() + solver.cost() < product.cost() {
                let stands_in = parity.iter().map(|&shard| !is_lost[shard]).collect();
                (product, syndromes) =
                    (solver, Some(Syndromes { encoder, stands_in, count: lost_data }));
            }
        }
        Ok(Self { shape, survivors, lost, product, syndromes })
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
            with_list(self.survivors.len(), survivors, |survivors| match &self.syndromes {
                None => self.product.write(survivors, &mut { lost }),
                Some(syndromes) => {
                    let cost = syndromes.encoder.cost() + self.product.cost();
                    in_columns(cost, survivors, &mut { lost }, |survivors, lost| {
                        syndromes.rebuild(&self.product, survivors, lost);
                    });
                }
            });
            Ok(())
        })
    }
}

impl Syndromes {
    #[inline]
    fn rebuild(&self, solver: &Cauchy, survivors: &[&[u8]], lost: &mut [&mut [u8]]) {
        const BUFFER_BYTES: usize = 1 << 20;
        let (len, kept) = (survivors[0].len(), survivors.len() - self.count);
        let step = (BUFFER_BYTES / self.count).next_multiple_of(512).min(len).max(1);
        let (mut buffer, mut scratch) = (Vec::with_capacity(self.count * step), Vec::new());
        for start in (0..len).step_by(step) {
            let columns = start..len.min(start + step);
            let parts = Vec::from_iter(survivors.iter().map(|shard| &shard[columns.clone()]));
            let mut lost = Vec::from_iter(lost.iter_mut().map(|rest| cut(rest, columns.len())));
            lost.iter_mut().for_each(|part| part.fill(0));
            buffer.clear();
            parts[kept..].iter().for_each(|part| buffer.extend_from_slice(part));

            let (mut rows, mut parity) =
                (buffer.chunks_mut(columns.len()), lost[self.count..].iter_mut());
            let next = |&stands_in: &bool| {
                if stands_in { rows.next() } else { parity.next().map(|part| &mut **part) }
            };
            let mut sums = Vec::from_iter(self.stands_in.iter().filter_map(next));
            self.encoder.apply(&parts[..kept], &mut sums, true, &mut scratch);
            solver.apply(
                &Vec::from_iter(buffer.chunks(columns.len())),
                &mut lost,
                true,
                &mut scratch,
            );
        }
    }
}

impl fmt::Debug for Rebuild {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Rebuild").field(&self.shape).field(&self.lost).finish()
    }
}
