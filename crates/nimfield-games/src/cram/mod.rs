//! Cram: place dominoes on a board until none fits.

mod grid;
mod parse;
mod search;

use std::collections::BTreeSet;
use std::fmt;

use crate::drawing::draw_board;
use crate::words::move_numbers;
use crate::{Analysis, Budget, Game, GameError, Playable};
use grid::Grid;
use nimfield_core::internal::padded;
use search::Search;

/// A row and a column, from 0.
type Cell = [u64; 2];

/// A board of Cram, with some cells blocked.
///
/// It parses from a size such as `3x6`, or from rows of `.` for free and `x` or `#` for blocked
/// cells. Boards of up to 64 cells are searched. A board of any size that the second player wins by
/// mirroring each move, as any empty even by even one, needs no search. Only
/// [`analyse`](Game::analyse) has the fast search: a [`Solver`](crate::Solver), as for a sum, suits
/// small boards.
///
/// ```
/// # use nimfield::games::{Budget, Cram, Game};
/// assert_eq!(Cram::new(3, 6).analyse(&Budget::default())?.grundy, Some(4));
/// assert!(!"..# ...".parse::<Cram>()?.analyse(&Budget::default())?.first_player_wins);
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cram {
    size: [u64; 2],
    blocked: BTreeSet<Cell>,
}

/// A domino. It displays as the row and column of each of its cells, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CramMove {
    /// The row and column of each cell, from 0, the upper or left cell first.
    pub cells: [[u64; 2]; 2],
}

impl Cram {
    /// An empty board.
    pub fn new(rows: u64, columns: u64) -> Self {
        Self { size: [rows, columns], blocked: BTreeSet::new() }
    }

    fn is_free(&self, cell: Cell) -> bool {
        cell[0] < self.size[0] && cell[1] < self.size[1] && !self.blocked.contains(&cell)
    }

    fn domino(&self, a: Cell, b: Cell) -> Option<CramMove> {
        let touch = matches!([0, 1].map(|axis| a[axis].abs_diff(b[axis])), [0, 1] | [1, 0]);
        (touch && self.is_free(a) && self.is_free(b))
            .then_some(CramMove { cells: [a.min(b), a.max(b)] })
    }

    /// The cell that half a turn of the board takes this one to.
    fn opposite(&self, cell: Cell) -> Cell {
        [0, 1].map(|axis| self.size[axis] - 1 - cell[axis])
    }

    /// The free cells whose opposites are blocked.
    fn unmatched(&self) -> impl Iterator<Item = Cell> {
        self.blocked.iter().map(|&cell| self.opposite(cell)).filter(|&cell| self.is_free(cell))
    }

    /// Whether every domino has an opposite that it does not overlap.
    fn is_mirrored(&self) -> bool {
        let both_even = self.size.iter().all(|side| side % 2 == 0);
        (both_even || !self.is_free(self.size.map(|side| side / 2)))
            && self.unmatched().next().is_none()
    }

    /// A move to a mirrored board: the answer to the last domino, or the central domino.
    fn mirroring_move(&self) -> Option<CramMove> {
        let centre = self.size.map(|side| side / 2);
        let chosen = match Vec::from_iter(self.unmatched().take(3))[..] {
            [a, b] => self.domino(a, b),
            [] if self.is_free(centre) => self.domino(centre, self.opposite(centre)),
            _ => None,
        };
        chosen.filter(|chosen| self.play(chosen).is_mirrored())
    }

    /// The search, and the free cells as its bitboard.
    fn search<'a>(&self, budget: &'a Budget) -> Result<(Search<'a>, u64), GameError> {
        let [rows, columns] = self.size;
        if rows.saturating_mul(columns) > 64 {
            let limit = "needs a search, which takes at most 64 cells";
            return Err(GameError::TooLarge(format!(
                "the value of this {rows} by {columns} board {limit}"
            )));
        }
        let grid = Grid::new(rows.min(columns) as u32, rows.max(columns) as u32);
        let free = self.cells().filter(|&cell| self.is_free(cell)).map(|cell| self.bit(cell));
        Ok((Search::new(grid, budget), free.sum()))
    }

    /// The bitboard lies with its longer side across.
    fn bit(&self, [row, column]: Cell) -> u64 {
        let [rows, columns] = self.size;
        1 << if rows <= columns { row * columns + column } else { column * rows + row }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let [rows, columns] = self.size;
        (0..rows)
            .take_while(move |_| columns > 0)
            .flat_map(move |row| (0..columns).map(move |column| [row, column]))
    }

    fn wins(&self, search: &mut Search, free: u64, chosen: &CramMove) -> Result<bool, GameError> {
        search.has_value(free ^ self.bit(chosen.cells[0]) ^ self.bit(chosen.cells[1]), 0)
    }
}

impl Game for Cram {
    type Move = CramMove;

    fn moves(&self) -> impl Iterator<Item = CramMove> {
        let dominoes = |cell @ [row, column]: Cell| {
            [[row, column + 1], [row + 1, column]].map(|next| self.domino(cell, next))
        };
        self.cells().flat_map(dominoes).flatten()
    }

    fn play(&self, chosen: &CramMove) -> Self {
        let mut next = self.clone();
        next.blocked.extend(chosen.cells);
        next
    }

    fn known_grundy(&self) -> Option<u64> {
        self.is_mirrored().then_some(0)
    }

    fn heap_size(&self) -> usize {
        2 * size_of::<Cell>() * self.blocked.len()
    }

    fn analyse(&self, budget: &Budget) -> Result<Analysis<CramMove>, GameError> {
        if self.is_mirrored() || self.moves().next().is_none() {
            return Ok(Analysis::new(0, Vec::new()));
        }
        let (mut search, free) = self.search(budget)?;
        let grundy = search.value(free)?;
        let mut winning_moves = Vec::new();
        for chosen in self.moves().take_while(|_| grundy != 0) {
            if self.wins(&mut search, free, &chosen)? {
                winning_moves.push(chosen);
            }
        }
        Ok(Analysis::new(grundy.into(), winning_moves))
    }
}

impl Playable for Cram {
    const MOVE_HELP: &'static str = "type the row and column of both cells, such as `1,1 1,2`";

    fn parse_move(&self, text: &str) -> Result<CramMove, GameError> {
        let [a, b, c, d] = move_numbers(text, Self::MOVE_HELP)?.map(|n| n.wrapping_sub(1));
        let cause = || match self.is_free([a, b]) && self.is_free([c, d]) {
            true => "the two cells must share a side",
            false => "both cells must be on the board and free",
        };
        self.domino([a, b], [c, d]).ok_or_else(|| GameError::IllegalMove(cause().into()))
    }

    fn describe(&self, chosen: &CramMove) -> String {
        let [[a, b], [c, d]] = chosen.cells.map(|cell| cell.map(|n| n + 1));
        if a == c {
            format!("cover row {a}, columns {b} and {d}")
        } else {
            format!("cover column {b}, rows {a} and {c}")
        }
    }

    fn explain(&self) -> Option<String> {
        let answer = "Each domino can be answered by the one opposite it, through the centre.";
        self.is_mirrored().then(|| answer.to_owned())
    }

    /// One winning move is much cheaper to find than the value.
    fn best_move(&self, budget: &Budget) -> Result<Option<CramMove>, GameError> {
        let any = self.moves().next();
        if let Some(mirroring) = self.mirroring_move() {
            return Ok(Some(mirroring));
        } else if any.is_none() || self.is_mirrored() {
            return Ok(any);
        }
        let (mut search, free) = self.search(budget)?;
        for chosen in self.moves() {
            if self.wins(&mut search, free, &chosen)? {
                return Ok(Some(chosen));
            }
        }
        Ok(any)
    }
}

impl fmt::Display for Cram {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            write!(formatter, "Cram, {} by {}", self.size[0], self.size[1])?;
            let size = self.size.map(|side| side.try_into().unwrap_or(usize::MAX));
            draw_board(formatter, size, |row, column| {
                if self.is_free([row as u64, column as u64]) { '.' } else { '#' }
            })
        })
    }
}

impl fmt::Display for CramMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            let [[a, b], [c, d]] = self.cells.map(|cell| cell.map(|n| n + 1));
            write!(formatter, "{a},{b} {c},{d}")
        })
    }
}
