//! Reading a stripe for damage, without writing to it.
//!
//! All other shards are predicted from k that are not *suspect*, and each position where a shard
//! that is not suspect differs from its prediction is decoded. The suspects never exceed what the
//! code can correct, so where all the other shards agree, they are right.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use nimfield_bulk::threads;
use nimfield_core::Nim16;

use crate::decoder::Decoder;
use crate::error::ReedSolomonError;
use crate::format::apply;
use crate::recovery::Recovery;
use crate::shape::Shape;

/// The predictions of one step.
const BUFFER_BYTES: usize = 256 << 10;
/// No symbol of any format lies across a multiple of this.
const BLOCK: usize = 64;

/// The wrong symbols at one position.
pub(crate) struct Damage {
    /// Where their low and high bytes lie.
    pub offsets: [usize; 2],
    /// The shards, ascending, each with what to add to those two bytes.
    pub errors: Vec<(usize, [u8; 2])>,
}

impl Damage {
    /// The last place up to this one at which a scan can start.
    pub fn block(&self) -> usize {
        self.offsets[0] / BLOCK * BLOCK
    }

    pub fn shards(&self) -> Vec<usize> {
        self.errors.iter().map(|&(shard, _)| shard).collect()
    }
}

pub(crate) struct Scan<'a> {
    shape: Shape,
    lost: &'a [usize],
    decoder: Option<Decoder>,
    /// Its wanted shards end with the suspects.
    predictor: Recovery,
    suspects: Vec<usize>,
    columns: Range<usize>,
    predictions: Vec<u8>,
    /// The symbols of `columns` that are still to be decoded, descending.
    pending: Vec<usize>,
}

impl<'a> Scan<'a> {
    /// `lost` ascends, and is no longer than the parity.
    #[inline]
    pub fn new(shape: Shape, lost: &'a [usize], start: usize) -> Result<Self, ReedSolomonError> {
        Ok(Self {
            shape,
            lost,
            decoder: None,
            predictor: predictor(shape, lost)?,
            suspects: lost.to_vec(),
            columns: start..start,
            predictions: Vec::new(),
            pending: Vec::new(),
        })
    }

    /// They ascend, and include the lost shards.
    pub fn suspects(&self) -> &[usize] {
        &self.suspects
    }

    /// How many more damaged positions have been seen.
    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    /// Both lists as one, if the code can correct that many. `suspects` includes the lost shards.
    pub fn joined(&self, suspects: &[usize], others: &[usize]) -> Option<Vec<usize>> {
        let mut all = [suspects, others].concat();
        all.sort_unstable();
        all.dedup();
        (2 * all.len() <= self.shape.parity + self.lost.len()).then_some(all)
    }

    /// Goes on from `start` with other suspects.
    #[inline]
    pub fn restart(&mut self, start: usize, suspects: Vec<usize>) -> Result<(), ReedSolomonError> {
        (self.predictor, self.suspects) = (predictor(self.shape, &suspects)?, suspects);
        self.columns = start..start;
        self.pending.clear();
        Ok(())
    }

    /// The next position at which a shard that is not suspect is wrong.
    #[inline]
    pub fn next(&mut self, shards: &[&mut [u8]]) -> Result<Option<Damage>, ReedSolomonError> {
        while self.pending.is_empty() && self.columns.end < shards[0].len() {
            self.step(shards);
        }
        self.pending.pop().map(|symbol| self.decode(shards, symbol)).transpose()
    }

    #[inline]
    fn step(&mut self, shards: &[&mut [u8]]) {
        let (shape, start) = (self.shape, self.columns.end);
        // Steps start short, since a restart wastes the rest of one.
        let most = (BUFFER_BYTES / shape.parity.max(1)).next_multiple_of(512);
        let len = (8 * self.columns.len()).clamp(4 * BLOCK, most).min(shards[0].len() - start);
        self.columns = start..start + len;
        self.predictions.resize(shape.parity * len, 0);
        let part = |shard: usize| &shards[shard][start..start + len];
        let Recovery { survivors, wanted, .. } = &self.predictor;
        let mut rows = Vec::from_iter(self.predictions.chunks_mut(len));
        self.predictor.write(|index| part(survivors[index]), &mut rows);

        let mut differs = vec![0; len];
        let trusted = &wanted[..shape.parity - self.suspects.len()];
        for (&shard, predicted) in trusted.iter().zip(self.predictions.chunks(len)) {
            let pairs = predicted.iter().zip(part(shard));
            differs.iter_mut().zip(pairs).for_each(|(differs, (a, b))| *differs |= a ^ b);
        }
        if differs.iter().fold(0, |any, byte| any | byte) != 0 {
            let symbols = 0..if shape.is_wide() { len / 2 } else { len };
            let is_damaged =
                |&symbol: &usize| shape.offsets(symbol, len).map(|at| differs[at]) != [0; 2];
            self.pending.extend(symbols.rev().filter(is_damaged));
        }
    }

    #[inline]
    fn decode(&mut self, shards: &[&mut [u8]], symbol: usize) -> Result<Damage, ReedSolomonError> {
        let (shape, start, len) = (self.shape, self.columns.start, self.columns.len());
        threads::checkpoint(threads::of_products::<Nim16>((shape.parity as u64 + 100).pow(2)));
        let convert = |which: usize, symbol| {
            shape.format.bases().map_or(symbol, |maps| apply(maps[which], symbol))
        };
        let offsets = shape.offsets(symbol, len);
        let difference = |(&shard, predicted): (&usize, &[u8])| {
            let [low, high] = offsets.map(|at| predicted[at] ^ shards[shard][start + at]);
            let symbol = u16::from_le_bytes([low, if shape.is_wide() { high } else { 0 }]);
            (shard, Nim16::new(convert(0, symbol)))
        };
        let predictions = self.predictor.wanted.iter().zip(self.predictions.chunks(len));
        let differences = Vec::from_iter(predictions.map(difference));
        let decoder = self.decoder.get_or_insert_with(|| Decoder::new(shape, self.lost));
        let offsets = offsets.map(|at| start + at);
        let too_many = ReedSolomonError::TooManyWrong { position: offsets[0] };
        let errors = decoder.errors(&differences).ok_or(too_many)?.into_iter();
        let errors = errors.map(|(shard, error)| (shard, convert(1, error.get()).to_le_bytes()));
        Ok(Damage { offsets, errors: errors.collect() })
    }
}

/// From the first k shards that are not suspect, to all the others.
#[inline]
fn predictor(shape: Shape, suspects: &[usize]) -> Result<Recovery, ReedSolomonError> {
    let mut trusted =
        Vec::from_iter((0..shape.total()).filter(|shard| suspects.binary_search(shard).is_err()));
    let others = [&trusted.split_off(shape.data), suspects].concat();
    Recovery::new(shape, None, trusted, others)
}
