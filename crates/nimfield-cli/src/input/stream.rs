//! The loop that reads a block, works on its pieces in parallel and emits them in order.

use std::io::Read;

use anyhow::Result;
use nimfield::bulk::threads;

use super::blocks::{self, Blocks};
use super::encoding::decoded;
use super::fault::Fault;
use super::heading::Shape;
use super::pairs::Pairs;
use super::preamble::Preamble;
use super::progress::Progress;
use super::rows::Rows;
use super::selection::Selection;

/// The text of a piece, its numbers and its results fit in a core's L2 cache together.
const PIECE_BYTES: usize = 128 << 10;
/// Bounds memory whatever the thread count.
const MAX_PIECES: usize = 16;
/// The picoseconds that reading and answering a byte of rows takes.
const COST_OF_BYTE: u64 = 850;

/// The buffers for one piece, and what came of it.
#[derive(Default)]
struct Batch<T> {
    rows: Rows,
    pairs: Pairs,
    result: T,
    good_lines: u64,
    fault: Option<Fault>,
}

pub fn run<T: Default + Send>(
    reader: impl Read,
    selection: &Selection,
    mut progress: Progress,
    compute: impl Fn(&Pairs, &mut T) + Sync,
    mut emit: impl FnMut(&T) -> Result<()>,
) -> Result<()> {
    let mut batches: Vec<Batch<T>> = (0..MAX_PIECES).map(|_| Batch::default()).collect();
    let work = |(batch, piece): (&mut Batch<T>, &&[u8])| {
        (batch.good_lines, batch.fault) = batch.pairs.read(&mut batch.rows, piece);
        compute(&batch.pairs, &mut batch.result);
    };

    let text = decoded(progress.watch(reader)).map_err(|fault| fault.at(1))?;
    let mut blocks = Blocks::new(text, PIECE_BYTES);
    let mut preamble = Preamble::new(selection, Shape::Operands);
    let (mut line, mut rows) = (1, 0);

    while let Some(mut block) = blocks.next().map_err(|fault| fault.at(line))? {
        // The first batch carries what one line leaves for the next.
        let (first, others) = batches.split_first_mut().expect("there is a batch");
        if let Some(layout) = progress.aside(|| preamble.skip(&mut block, &mut line))? {
            first.rows.layout = layout;
        }
        let cost = COST_OF_BYTE * block.len() as u64;
        let count = if first.rows.lines_stand_alone(block) { threads::pieces(cost) } else { 1 };
        let pieces = blocks::cut(block, count.min(MAX_PIECES));
        if pieces.len() > 1 {
            others.iter_mut().for_each(|batch| batch.rows.layout.clone_from(&first.rows.layout));
        }
        threads::for_each(batches.iter_mut().zip(&pieces), work);
        let is_shared = pieces.len() > 1;
        progress.aside(|| {
            batches[..pieces.len()].iter_mut().try_for_each(|batch| {
                emit(&batch.result)?;
                line += batch.good_lines;
                rows += batch.pairs.len() as u64;
                batch.fault.take().map_or(Ok(()), |fault| Err(preamble.blame(fault, line)))
            })
        })?;
        if is_shared {
            blocks.read_size = MAX_PIECES.min(4 * threads::count(u64::MAX)) * PIECE_BYTES;
        }
    }
    batches[0].rows.finish(line)?;
    progress.aside(|| preamble.finish(rows))
}
