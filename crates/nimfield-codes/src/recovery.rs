//! Some shards from others. The rest of this is for codes whose shards have points.
//!
//! A *stand-in* is a surviving parity shard that is read in place of a missing data shard.
//!
//! Let E vanish on the points of the missing data, Q on those of the parity shards that stand in for
//! them, and let r be Q / E without the factor that is zero. Then the shards divided by r obey the
//! code's own formula, with the survivors for data: c(z) = r(z) Σ c(s) / (r(s) (z + s)).
//!
//! Where few are missing among many, it is quicker to encode the data that are left and to add that
//! to the stand-ins. These *syndromes* are the parity of the missing data alone, so the formula needs
//! no other source.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::columns::in_columns;
use crate::error::ReedSolomonError;
use crate::generator::Generator;
use crate::product::Product;
use crate::room::{columns_at_once, with_room};
use crate::shape::{Shape, check_count};
use nimfield_algebra::internal::with_list;

/// Some shards from some others, prepared by
/// [`ReedSolomon::prepare_recovery`](crate::ReedSolomon::prepare_recovery).
///
/// ```
/// # use nimfield::ReedSolomon;
/// let recovery = ReedSolomon::new(1, 1)?.prepare_recovery(&[1], &[0])?;
/// let mut wanted = [[0]];
/// recovery.apply(&[[1]], &mut wanted)?;
/// assert_eq!(wanted, [[255]]);
/// # Ok::<(), nimfield::ReedSolomonError>(())
/// ```
#[derive(Clone)]
pub struct Recovery {
    pub(crate) shape: Shape,
    pub(crate) survivors: Vec<usize>,
    pub(crate) wanted: Vec<usize>,
    /// The indices in `survivors` of those that are read: the data, and then the stand-ins.
    used: Vec<usize>,
    /// The product that gives the wanted shards from the `used` ones, or from the syndromes.
    product: Product,
    /// For syndromes: the encoder from the surviving data to the stand-ins and the wanted parity,
    /// and the number of surviving data shards.
    encoder: Option<(Product, usize)>,
}

impl Recovery {
    #[inline]
    pub(crate) fn new(
        shape: Shape,
        generator: Option<&Generator>,
        survivors: Vec<usize>,
        wanted: Vec<usize>,
    ) -> Result<Self, ReedSolomonError> {
        let mut is_listed = vec![false; shape.total()];
        shape.mark(&mut is_listed, &survivors)?;
        let missing = Vec::from_iter((0..shape.data).filter(|&shard| !is_listed[shard]));
        shape.mark(&mut is_listed, &wanted)?;
        if let Some(generator) = generator {
            let (used, product) = generator.solve(shape, &survivors, &wanted)?;
            return Ok(Self { shape, survivors, wanted, used, product, encoder: None });
        } else if survivors.len() < shape.data {
            let lost = shape.total() - survivors.len();
            return Err(ReedSolomonError::TooManyLost { lost, most: shape.parity });
        }
        let mut used = Vec::from_iter(0..survivors.len());
        used.sort_unstable_by_key(|&index| survivors[index]);
        used.truncate(shape.data);
        let sources = Vec::from_iter(used.iter().map(|&index| survivors[index]));
        let (data, stand_ins) = sources.split_at(shape.data - missing.len());

        let weight = shape.scales(&missing, stand_ins);
        let (mut product, mut encoder) = (Product::cauchy(shape, &sources, &wanted, &weight), None);
        if product.matrix().is_none() && (1..data.len()).contains(&missing.len()) {
            let parity =
                stand_ins.iter().chain(wanted.iter().filter(|&&shard| shard >= shape.data));
            let first = Product::cauchy(
                shape,
                data,
                &Vec::from_iter(parity.copied()),
                shape.scales(&[], &[]),
            );
            let second = Product::cauchy(shape, stand_ins, &wanted, weight);
            if first.cost() + second.cost() < product.cost() {
                (product, encoder) = (second, Some((first, data.len())));
            }
        }
        Ok(Self { shape, survivors, wanted, used, product, encoder })
    }

    /// Overwrites the wanted shards of one stripe. Both lists are in the order that was prepared.
    ///
    /// # Errors
    ///
    /// If the counts or the lengths of the shards are wrong.
    pub fn apply(
        &self,
        survivors: &[impl AsRef<[u8]>],
        wanted: &mut [impl AsMut<[u8]>],
    ) -> Result<(), ReedSolomonError> {
        check_count(survivors, self.survivors.len())?;
        check_count(wanted, self.wanted.len())?;
        // The lengths of survivors that are not read must be checked too.
        let is_plain = self.encoder.is_none()
            && (self.used.len() == survivors.len()
                || survivors.is_sorted_by(|a, b| a.as_ref().len() == b.as_ref().len()));
        let sources = self.used.iter().map(|&index| survivors[index].as_ref());
        if is_plain && self.product.apply_to_short(None, sources, wanted) {
            return Ok(());
        }
        self.apply_to_any(survivors, wanted)
    }

    #[inline(never)]
    fn apply_to_any(
        &self,
        survivors: &[impl AsRef<[u8]>],
        wanted: &mut [impl AsMut<[u8]>],
    ) -> Result<(), ReedSolomonError> {
        with_list(wanted.len(), wanted.iter_mut().map(AsMut::as_mut), |wanted| {
            let lengths = survivors
                .iter()
                .map(|shard| shard.as_ref().len())
                .chain(wanted.iter().map(|shard| shard.len()));
            self.shape
                .check_lengths(self.survivors.iter().chain(&self.wanted).copied().zip(lengths))?;
            self.write(|index| survivors[index].as_ref(), wanted);
            Ok(())
        })
    }

    /// `survivor` gives the shard at an index of `survivors`.
    #[inline(always)]
    pub(crate) fn write<'a>(&self, survivor: impl Fn(usize) -> &'a [u8], wanted: &mut [&mut [u8]]) {
        with_list(self.used.len(), self.used.iter().map(|&index| survivor(index)), |sources| {
            match &self.encoder {
                None => self.product.write(sources, wanted),
                Some((encoder, kept)) => {
                    in_columns(
                        encoder.cost() + self.product.cost(),
                        sources,
                        wanted,
                        |sources, wanted| {
                            self.by_syndromes(encoder, sources, *kept, wanted);
                        },
                    );
                }
            }
        });
    }

    #[inline]
    fn by_syndromes(
        &self,
        encoder: &Product,
        sources: &[&[u8]],
        kept: usize,
        wanted: &mut [&mut [u8]],
    ) {
        const BUFFER_BYTES: usize = 1 << 20;
        let (len, count) = (sources[0].len(), sources.len() - kept);
        let best = (BUFFER_BYTES / count).next_multiple_of(512);
        let step = columns_at_once(self.shape, count, len, best);
        let is_parity = || self.wanted.iter().map(|&shard| shard >= self.shape.data);
        let sums = count + is_parity().filter(|&is_parity| is_parity).count();
        let add_part = |room: &mut [u8], parts: &[&[u8]], wanted: &mut [&mut [u8]]| {
            let (room, len) = (&mut room[..count * parts[0].len()], parts[0].len());
            wanted.iter_mut().for_each(|part| part.fill(0));
            room.chunks_mut(len)
                .zip(&parts[kept..])
                .for_each(|(row, part)| row.copy_from_slice(part));
            let parity = wanted
                .iter_mut()
                .zip(is_parity())
                .filter_map(|(part, is_parity)| is_parity.then_some(&mut **part));
            with_list(sums, room.chunks_mut(len).chain(parity), |sums| {
                encoder.apply(&parts[..kept], sums, true)
            });
            with_list(count, room.chunks(len), |syndromes| {
                self.product.apply(syndromes, wanted, true)
            });
        };
        with_room(count * step, |room| {
            for columns in (0..len).step_by(step).map(|start| start..len.min(start + step)) {
                with_list(
                    sources.len(),
                    sources.iter().map(|shard| &shard[columns.clone()]),
                    |parts| {
                        let outputs = wanted.iter_mut().map(|shard| &mut shard[columns.clone()]);
                        with_list(outputs.len(), outputs, |outputs| add_part(room, parts, outputs));
                    },
                );
            }
        });
    }
}

impl fmt::Debug for Recovery {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Recovery").field(&self.shape).field(&self.wanted).finish()
    }
}
