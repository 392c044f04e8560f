//! The loop that reads a block, works on its pieces in parallel and emits them in order.

use std::io::Read;

use anyhow::Result;
use rayon::prelude::*;

use super::blocks::{self, Blocks};
use super::decoded;
use super::fault::Fault;
use super::pairs::Pairs;
use super::preamble::Preamble;
use super::progress::Progress;

/// The text of a piece, its numbers and its results fit in a core's L2 cache together.
const PIECE_BYTES: usize = 128 << 10;
/// Bounds memory whatever the thread count.
const MAX_PIECES: usize = 16;

/// The buffers for one piece, and what came of it.
#[derive(Default)]
struct Batch<T> {
    pairs: Pairs,
    result: T,
    good_lines: u64,
    fault: Option<Fault>,
}

pub fn run<T: Default + Send>(
    reader: impl Read,
    mut progress: Progress,
    compute: impl Fn(&Pairs, &mut T) + Sync,
    mut emit: impl FnMut(&T) -> Result<()>,
) -> Result<()> {
    let threads = rayon::current_num_threads();
    // Spare pieces even out the threads' loads. A lone thread gets one, and never uses the pool.
    let max_pieces = if threads == 1 { 1 } else { MAX_PIECES.min(4 * threads) };
    let mut batches: Vec<Batch<T>> = (0..max_pieces).map(|_| Batch::default()).collect();
    let work = |(batch, piece): (&mut Batch<T>, &&[u8])| {
        (batch.good_lines, batch.fault) = batch.pairs.read(piece);
        compute(&batch.pairs, &mut batch.result);
    };

    let mut blocks = Blocks::new(decoded(progress.watch(reader)), max_pieces * PIECE_BYTES);
    let mut preamble = Preamble::default();
    let (mut line, mut rows) = (1, 0);

    while let Some(block) = blocks.next().map_err(|fault| fault.at(line))? {
        let block = progress.aside(|| preamble.skip(block, &mut line));
        let pieces = blocks::cut(block, (block.len() / PIECE_BYTES * 2).clamp(1, max_pieces));
        if pieces.len() > 1 {
            batches.par_iter_mut().zip(&pieces).for_each(work);
        } else {
            batches.iter_mut().zip(&pieces).for_each(work);
        }
        progress.aside(|| {
            batches[..pieces.len()].iter_mut().try_for_each(|batch| {
                emit(&batch.result)?;
                line += batch.good_lines;
                rows += batch.pairs.len() as u64;
                batch.fault.take().map_or(Ok(()), |fault| Err(fault.at(line)))
            })
        })?;
    }
    progress.aside(|| preamble.finish(rows))
}
