//! A board as the sum of its connected regions.

use std::collections::{BTreeSet, HashMap};

use super::bitboard::{Layout, MAX_CELLS};
use super::parse::MAX_CELLS_WRITTEN;
use super::position::{Cell, Cram, CramMove};
use crate::summand::{MAX_MOVES_LISTED, Moves, Summand};
use crate::{Budget, GameError};

/// Each shape of region on a board just large enough, with the corners at which it lies.
pub(super) struct Regions(Vec<(Cram, Vec<Cell>)>);

impl Regions {
    /// `None` if a region is neither a rectangle nor small enough to search.
    pub(super) fn of(board: &Cram) -> Option<Self> {
        let mut free = BTreeSet::from_iter(board.free_cells());
        let (mut shapes, mut index_of) = (Vec::new(), HashMap::new());
        while let Some(first) = free.pop_first() {
            let cells = take_connected(first, &mut free);
            if cells.len() > 1 {
                let (shape, corner) = cut_out(&cells)?;
                let index = *index_of.entry(shape).or_insert_with_key(|shape| {
                    shapes.push((shape.clone(), Vec::new()));
                    shapes.len() - 1
                });
                shapes[index].1.push(corner);
            }
        }
        Some(Self(shapes))
    }

    /// For a board that is too large to search whole, and has been cut up by blocked cells.
    pub(super) fn of_large(board: &Cram) -> Option<Self> {
        let [rows, columns] = board.size;
        let is_listed = rows.saturating_mul(columns) <= MAX_CELLS_WRITTEN;
        (is_listed && !board.blocked.is_empty() && Layout::of(board).is_err())
            .then(|| Self::of(board))?
            .filter(|regions| regions.0.iter().all(|(shape, _)| shape != board))
    }

    pub(super) fn into_boards(self) -> Vec<Cram> {
        self.0.into_iter().flat_map(|(shape, corners)| vec![shape; corners.len()]).collect()
    }

    /// Two regions of one shape cancel.
    pub(super) fn value(&self, budget: &Budget) -> Result<u64, GameError> {
        let mut unpaired = self.0.iter().filter(|(_, corners)| corners.len() % 2 == 1);
        unpaired.try_fold(0, |sum, (shape, _)| {
            budget.check_time()?;
            Ok(sum ^ shape.value(budget)?)
        })
    }

    pub(super) fn moves_changing(
        &self,
        change: u64,
        budget: &Budget,
    ) -> Result<Moves<CramMove>, GameError> {
        let mut all = Moves::all([]);
        for (shape, corners) in &self.0 {
            budget.check_time()?;
            // A pair that cancels may be past a search, and the winning move lies elsewhere.
            let moves = match shape.moves_changing(change, budget) {
                Err(_) if corners.len() % 2 == 0 => Moves::some([]),
                moves => moves?,
            };
            all.is_complete &= moves.is_complete;
            for &[top, left] in corners {
                for chosen in &moves.list {
                    if all.list.len() == MAX_MOVES_LISTED {
                        return Ok(Moves::some(all.list));
                    }
                    let cells = chosen.cells.map(|[row, column]| [top + row, left + column]);
                    all.list.push(CramMove { cells });
                }
            }
        }
        all.list.sort_unstable_by_key(|chosen| chosen.cells);
        Ok(all)
    }
}

/// The cells that `first` reaches, which leave `free`.
fn take_connected(first: Cell, free: &mut BTreeSet<Cell>) -> Vec<Cell> {
    let (mut cells, mut done) = (vec![first], 0);
    while let Some(&[row, column]) = cells.get(done) {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let around = [[up, column], [row, left], [row, column + 1], [row + 1, column]];
        cells.extend(around.into_iter().filter(|cell| free.remove(cell)));
        done += 1;
    }
    cells
}

/// The box around some cells as a board, and its corner.
fn cut_out(cells: &[Cell]) -> Option<(Cram, Cell)> {
    let along = |axis: usize| cells.iter().map(move |cell| cell[axis]);
    let corner = [0, 1].map(|axis| along(axis).fold(u64::MAX, u64::min));
    let [rows, columns] = [0, 1].map(|axis| along(axis).fold(0, u64::max) + 1 - corner[axis]);
    let whole = Cram::new(rows, columns);
    if rows * columns == cells.len() as u64 {
        return Some((whole, corner));
    }
    let is_blocked =
        |&[row, column]: &Cell| !cells.contains(&[row + corner[0], column + corner[1]]);
    (cells.len() <= MAX_CELLS).then(|| {
        (Cram { blocked: whole.free_cells().filter(is_blocked).collect(), ..whole }, corner)
    })
}
