//! Correcting errors whose places are unknown. Nothing is written until all has been read.
//!
//! In both calls `lost` ascends, and is no longer than the parity.

use alloc::vec;
use alloc::vec::Vec;

use crate::error::ReedSolomonError;
use crate::rebuild::Rebuild;
use crate::scan::Scan;
use crate::shape::Shape;

/// With at most this many damaged positions left, decoding them is faster than a restart.
const MANY_POSITIONS: usize = 16;
/// A list of repairs is full at this many entries, so that memory does not grow with the damage.
const MAX_ENTRIES: usize = 1 << 14;

/// Each shard that is wrong anywhere becomes a suspect, and the suspects are rebuilt.
#[inline]
pub(crate) fn whole_shards(
    shape: Shape,
    shards: &mut [&mut [u8]],
    lost: &[usize],
) -> Result<Vec<usize>, ReedSolomonError> {
    let mut scan = Scan::new(shape, lost, 0)?;
    while let Some(damage) = scan.next(shards)? {
        let too_many = ReedSolomonError::TooManyWrong { position: damage.offsets[0] };
        let suspects = scan.joined(scan.suspects(), &damage.shards()).ok_or(too_many)?;
        scan.restart(damage.block(), suspects)?;
    }
    Rebuild::new(shape, None, scan.suspects())?.apply(shards)?;
    Ok(scan.suspects().iter().copied().filter(|shard| lost.binary_search(shard).is_err()).collect())
}

/// Each position is mended on its own. Damage that overflows one list of repairs is found twice.
#[inline]
pub(crate) fn symbols(
    shape: Shape,
    shards: &mut [&mut [u8]],
    lost: &[usize],
) -> Result<Vec<usize>, ReedSolomonError> {
    let (len, mut is_wrong) = (shards[0].len(), vec![false; shape.total()]);
    let mut find = |shards: &[_], start| Repairs::find(shape, shards, lost, start, &mut is_wrong);
    let mut repairs = find(shards, 0)?;
    let mut checked = repairs.end;
    while checked < len {
        checked = find(shards, checked)?.end;
    }
    repairs.apply(shape, shards)?;
    while repairs.end < len {
        repairs = find(shards, repairs.end)?;
        repairs.apply(shape, shards)?;
    }
    Ok((0..shape.total()).filter(|&shard| is_wrong[shard]).collect())
}

/// What to write in one range of columns.
struct Repairs {
    /// A byte offset, a shard, and what to add to that byte.
    bytes: Vec<(usize, usize, u8)>,
    /// A byte offset, and the shards to rebuild from there to the next entry's offset.
    runs: Vec<(usize, Vec<usize>)>,
    end: usize,
}

impl Repairs {
    /// Reads from `start` until the list is full. Shards that are wrong at two damaged positions in
    /// a row become suspects, so that a bad sector is rebuilt and not decoded.
    #[inline]
    fn find(
        shape: Shape,
        shards: &[&mut [u8]],
        lost: &[usize],
        start: usize,
        is_wrong: &mut [bool],
    ) -> Result<Self, ReedSolomonError> {
        let (mut scan, mut end) = (Scan::new(shape, lost, start)?, shards[0].len());
        let (mut bytes, mut runs) = (Vec::new(), vec![(start, lost.to_vec())]);
        let (mut listed, mut last_block, mut repeated) = (0, start, Vec::new());
        while let Some(damage) = scan.next(shards)? {
            let (block, wrong) = (damage.block(), damage.shards());
            if block > last_block && bytes.len() + listed >= MAX_ENTRIES {
                end = block;
                break;
            }
            for &(shard, error) in &damage.errors {
                is_wrong[shard] = true;
                let changes = damage.offsets.into_iter().zip(error).filter(|&(_, byte)| byte != 0);
                bytes.extend(changes.map(|(at, byte)| (at, shard, byte)));
            }
            repeated.retain(|shard| {
                wrong.binary_search(shard).is_ok() && !scan.suspects().contains(shard)
            });
            if !repeated.is_empty() && scan.pending() >= MANY_POSITIONS {
                // If the suspects are too many they are replaced, though only once in a block.
                let is_later = runs.last().is_some_and(|run| run.0 < block);
                let fresh = || scan.joined(lost, &repeated).filter(|_| is_later);
                if let Some(suspects) = scan.joined(scan.suspects(), &repeated).or_else(fresh) {
                    bytes.truncate(bytes.partition_point(|&(at, ..)| at < block));
                    listed += suspects.len();
                    runs.push((block, suspects.clone()));
                    scan.restart(block, suspects)?;
                }
            }
            (last_block, repeated) = (block, wrong);
        }
        Ok(Self { bytes, runs, end })
    }

    #[inline]
    fn apply(&self, shape: Shape, shards: &mut [&mut [u8]]) -> Result<(), ReedSolomonError> {
        self.bytes.iter().for_each(|&(at, shard, error)| shards[shard][at] ^= error);
        let ends = self.runs[1..].iter().map(|next| next.0).chain([self.end]);
        for (&(start, ref suspects), end) in self.runs.iter().zip(ends) {
            if !suspects.is_empty() && start < end {
                let mut parts =
                    Vec::from_iter(shards.iter_mut().map(|shard| &mut shard[start..end]));
                Rebuild::new(shape, None, suspects)?.apply(&mut parts)?;
            }
        }
        Ok(())
    }
}
