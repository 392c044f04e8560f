//! Correcting errors whose locations are unknown.
//!
//! A first pass only reads. It predicts all other shards from k that are not *suspect*, and decodes
//! each position where a non-suspect shard differs from its prediction. Shards that are wrong at
//! two such positions in a row become suspect, so a wholly wrong shard is located only twice. The
//! suspects never exceed what the code can correct, so where all other shards agree, they are
//! right.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use nimfield_bulk::threads;
use nimfield_core::Nim16;

use super::error::ReedSolomonError;
use super::format::apply;
use super::locate::Decoder;
use super::rebuild::Rebuild;
use super::recovery::Recovery;
use super::shape::Shape;

/// The predictions of one step of the first pass.
const BUFFER_BYTES: usize = 1 << 20;
/// With at most this many damaged positions left, decoding them is faster than repeating the step.
const MANY_POSITIONS: usize = 16;

/// What the second pass writes.
#[derive(Default)]
struct Repairs {
    /// A shard, a byte offset in it, and what to add to that byte.
    bytes: Vec<(usize, usize, u8)>,
    /// A byte offset, and the shards to rebuild from there to the next entry's offset.
    runs: Vec<(usize, Vec<usize>)>,
}

/// `lost` ascends, and is no longer than the parity.
#[inline]
pub(super) fn correct(
    shape: Shape,
    shards: &mut [&mut [u8]],
    lost: &[usize],
) -> Result<Vec<usize>, ReedSolomonError> {
    let (len, mut is_wrong) = (shards[0].len(), vec![false; shape.total()]);
    let repairs = Search::new(shape, shards, lost, &mut is_wrong).run()?;
    for (shard, place, error) in repairs.bytes {
        shards[shard][place] ^= error;
    }
    for (index, (start, suspects)) in repairs.runs.iter().enumerate() {
        let end = repairs.runs.get(index + 1).map_or(len, |next| next.0);
        if !suspects.is_empty() && *start < end {
            let mut parts = Vec::from_iter(shards.iter_mut().map(|shard| &mut shard[*start..end]));
            Rebuild::new(shape, suspects)?.apply(&mut parts)?;
        }
    }
    Ok((0..shape.total()).filter(|&shard| is_wrong[shard]).collect())
}

struct Search<'a> {
    shape: Shape,
    shards: &'a [&'a mut [u8]],
    lost: &'a [usize],
    is_wrong: &'a mut [bool],
    decoder: Option<Decoder>,
    repairs: Repairs,
}

impl<'a> Search<'a> {
    fn new(
        shape: Shape,
        shards: &'a [&'a mut [u8]],
        lost: &'a [usize],
        is_wrong: &'a mut [bool],
    ) -> Self {
        Self { shape, shards, lost, is_wrong, decoder: None, repairs: Repairs::default() }
    }

    #[inline]
    fn run(mut self) -> Result<Repairs, ReedSolomonError> {
        let (len, count) = (self.shards[0].len(), self.shape.parity);
        let (mut start, mut suspects) = (0, self.lost.to_vec());
        let (mut predictor, mut buffer) = (self.predictor(&suspects)?, Vec::new());
        self.repairs.runs.push((0, suspects.clone()));
        // Steps start short, since one is repeated whenever there are new suspects.
        let (mut step, most) = (128, (BUFFER_BYTES / count.max(1)).next_multiple_of(512));
        while start < len {
            let columns = start..len.min(start + step);
            buffer.resize(count * columns.len(), 0);
            let mut rows = Vec::from_iter(buffer.chunks_mut(columns.len()));
            predictor.write(
                |index| &self.shards[predictor.survivors[index]][columns.clone()],
                &mut rows,
            );
            let predictions =
                Vec::from_iter(predictor.wanted.iter().copied().zip(buffer.chunks(columns.len())));
            let mended = self.repairs.bytes.len();
            if let Some(others) = self.mend(&predictions, columns.clone(), &suspects)? {
                self.repairs.bytes.truncate(mended);
                (predictor, suspects) = (self.predictor(&others)?, others);
            } else {
                (start, step) = (columns.end, most.min(16 * step));
            }
        }
        Ok(self.repairs)
    }

    /// From the first k shards that are not suspect, to all the others.
    #[inline]
    fn predictor(&self, suspects: &[usize]) -> Result<Recovery, ReedSolomonError> {
        let mut trusted = Vec::from_iter(
            (0..self.shape.total()).filter(|shard| suspects.binary_search(shard).is_err()),
        );
        let others = [&trusted.split_off(self.shape.data), suspects].concat();
        Recovery::new(self.shape, trusted, others)
    }

    /// Finds the repairs in these columns, or else gives the suspects with which to try them again.
    #[inline]
    fn mend(
        &mut self,
        predictions: &[(usize, &[u8])],
        columns: Range<usize>,
        suspects: &[usize],
    ) -> Result<Option<Vec<usize>>, ReedSolomonError> {
        let (shape, shards, len) = (self.shape, self.shards, columns.len());
        let mut differs = vec![0; len];
        for &(shard, predicted) in &predictions[..shape.parity - suspects.len()] {
            let pairs = predicted.iter().zip(&shards[shard][columns.clone()]);
            differs.iter_mut().zip(pairs).for_each(|(differs, (a, b))| *differs |= a ^ b);
        }
        if differs.iter().fold(0, |any, byte| any | byte) == 0 {
            return Ok(None);
        }
        let size = 1 + usize::from(shape.is_wide());
        let offsets = |symbol| shape.offsets(symbol, len);
        let damaged = Vec::from_iter(
            (0..len / size).map(offsets).filter(|[low, high]| differs[*low] | differs[*high] != 0),
        );
        let convert = |which: usize, symbol| {
            shape.format.bases().map_or(symbol, |maps| apply(maps[which], symbol))
        };
        let mut last = Vec::new();
        for (index, offsets) in damaged.iter().map(|offsets| &offsets[..size]).enumerate() {
            threads::checkpoint(threads::of_products::<Nim16>((shape.parity as u64 + 100).pow(2)));
            let differences = Vec::from_iter(predictions.iter().map(|&(shard, predicted)| {
                let bytes =
                    offsets.iter().map(|&at| predicted[at] ^ shards[shard][columns.start + at]);
                (
                    shard,
                    Nim16::new(convert(
                        0,
                        bytes.rfold(0, |symbol, byte| symbol << 8 | u16::from(byte)),
                    )),
                )
            }));
            let errors = self
                .decoder
                .get_or_insert_with(|| Decoder::new(shape, self.lost))
                .errors(&differences);
            let errors = errors
                .ok_or(ReedSolomonError::TooManyWrong { position: columns.start + offsets[0] })?;
            for &(shard, error) in &errors {
                self.is_wrong[shard] = true;
                let bytes = offsets.iter().zip(convert(1, error.get()).to_le_bytes());
                self.repairs
                    .bytes
                    .extend(bytes.map(|(at, byte)| (shard, columns.start + at, byte)));
            }
            let wrong = Vec::from_iter(errors.into_iter().map(|(shard, _)| shard));
            last.retain(|shard| wrong.binary_search(shard).is_ok());
            if damaged.len() - index > MANY_POSITIONS
                && let Some(others) = self.suspect(&last, suspects, columns.start)
            {
                return Ok(Some(others));
            }
            last = wrong;
        }
        Ok(None)
    }

    /// Returns the suspects with `shards` added, or `None` for no change. If that would be too many
    /// to correct, `shards` and the lost shards replace the suspects, at most once in a step.
    fn suspect(
        &mut self,
        shards: &[usize],
        suspects: &[usize],
        start: usize,
    ) -> Option<Vec<usize>> {
        let joined = |others: &[usize]| {
            let mut all = [shards, others].concat();
            all.sort_unstable();
            all.dedup();
            all
        };
        let (all, run) = (joined(suspects), self.repairs.runs.last_mut()?);
        if all.len() == suspects.len() {
            None
        } else if 2 * all.len() <= self.shape.parity + self.lost.len() {
            run.1.clone_from(&all);
            Some(all)
        } else if run.0 < start {
            let fresh = joined(self.lost);
            self.repairs.runs.push((start, fresh.clone()));
            Some(fresh)
        } else {
            None
        }
    }
}
