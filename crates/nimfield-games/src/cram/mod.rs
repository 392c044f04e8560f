//! Cram: place dominoes on a board until none fits.

mod bitboard;
mod grid;
mod parse;
mod position;
mod regions;
mod table;
mod theory;

use std::collections::BTreeSet;
use std::fmt;

use crate::drawing::draw_board;
use crate::summand::{Moves, Summand};
use crate::words::move_numbers;
use crate::{Analysis, Budget, Game, GameError, Playable, memory};
use bitboard::{Layout, Wanted};
use nimfield_core::support::padded;
use position::Cell;
pub use position::{Cram, CramMove};
use regions::Regions;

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

    fn free_cells(&self) -> impl Iterator<Item = Cell> {
        let [rows, columns] = self.size;
        let cells = (0..rows)
            .take_while(move |_| columns > 0)
            .flat_map(move |row| (0..columns).map(move |column| [row, column]));
        cells.filter(|cell| !self.blocked.contains(cell))
    }

    /// A search of an empty board of n cells looks at about 2^(0.6 n) positions; with three rows,
    /// which soon fall apart, at 2^(0.5 n).
    fn is_hopeless(&self, budget: &Budget) -> bool {
        self.rectangle().is_some_and(|[width, length]| {
            let cells = width.saturating_mul(length);
            let exponent = if width == 3 { cells / 2 } else { cells / 5 * 3 };
            width >= 3 && exponent > budget.positions().max(1).ilog2().into()
        })
    }

    fn search(&self, wanted: Wanted, budget: &Budget) -> Result<(u64, Vec<CramMove>), GameError> {
        Layout::of(self)?.search(self, wanted, budget)
    }

    fn mark(&self, cell: Cell) -> char {
        if self.is_free(cell) { '.' } else { '#' }
    }

    fn draw(&self, formatter: &mut fmt::Formatter<'_>, last: &[Cell]) -> fmt::Result {
        write!(formatter, "Cram, {} by {}", self.size[0], self.size[1])?;
        let size = self.size.map(|side| side.try_into().unwrap_or(usize::MAX));
        draw_board(formatter, size, |row, column| match [row as u64, column as u64] {
            cell if last.contains(&cell) => '@',
            cell => self.mark(cell),
        })
    }
}

impl Summand for Cram {
    fn value(&self, budget: &Budget) -> Result<u64, GameError> {
        match self.value_by_theory() {
            Some(value) => Ok(value),
            None if Layout::of(self).is_ok() && self.is_hopeless(budget) => {
                Err(GameError::OutOfPositions(budget.positions()))
            }
            None => match Regions::of_large(self) {
                Some(regions) => regions.value(budget),
                None => Ok(self.search(Wanted::Value, budget)?.0),
            },
        }
    }

    fn moves_changing(&self, change: u64, budget: &Budget) -> Result<Moves<CramMove>, GameError> {
        let Some(value) = self.value_by_theory() else {
            if let Some(regions) = Regions::of_large(self) {
                return regions.moves_changing(change, budget);
            }
            return Ok(Moves::all(self.search(Wanted::MovesChanging(change), budget)?.1));
        };
        // A mirrored board has its value for nothing, but not the values of its options.
        let searched = (!self.is_hopeless(budget))
            .then(|| self.search(Wanted::MovesTo(value ^ change), budget));
        match searched {
            Some(Ok((_, moves))) => Ok(Moves::all(moves)),
            _ => self.moves_by_theory(change),
        }
    }
}

impl Game for Cram {
    type Move = CramMove;

    fn moves(&self) -> impl Iterator<Item = CramMove> {
        let dominoes = |cell @ [row, column]: Cell| {
            [[row, column + 1], [row + 1, column]].map(|next| self.domino(cell, next))
        };
        self.free_cells().flat_map(dominoes).flatten()
    }

    fn play(&self, chosen: &CramMove) -> Self {
        let mut next = self.clone();
        next.blocked.extend(chosen.cells);
        next
    }

    /// Only for boards that a search could finish.
    fn parts(&self) -> Option<Vec<Self>> {
        Layout::of(self).ok()?;
        Regions::of(self).map(Regions::into_boards)
    }

    fn known_grundy(&self) -> Option<u64> {
        self.value_by_theory()
    }

    fn heap_size(&self) -> usize {
        memory::of_set(&self.blocked)
    }

    fn analyse(&self, budget: &Budget) -> Result<Analysis<CramMove>, GameError> {
        if self.is_mirrored() || self.moves().next().is_none() {
            return Ok(Analysis::new(0, Vec::new()));
        }
        if self.value_by_theory().is_some() {
            return self.analysis(budget);
        }
        let by_mirroring = self.mirroring_move().map(|chosen| Moves::some([chosen]).win(None));
        if let Some(analysis) = by_mirroring.clone().filter(|_| self.is_hopeless(budget)) {
            return Ok(analysis);
        }
        let found = match Layout::of(self) {
            Ok(_) => self
                .search(Wanted::WinningMoves, budget)
                .map(|(value, moves)| Analysis::new(value, moves)),
            Err(_) => self.analysis(budget),
        };
        found.or_else(|error| by_mirroring.ok_or(error))
    }
}

impl Playable for Cram {
    const MOVE_HELP: &'static str = "type the row and column of both cells, such as `1,1 1,2`";

    fn how_to_play(&self) -> Option<String> {
        Some("Place a domino on two free cells that share a side.".into())
    }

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

    fn draw_move(&self, chosen: &CramMove) -> String {
        let next = self.play(chosen);
        let board = fmt::from_fn(|formatter| next.draw(formatter, &chosen.cells)).to_string();
        if board.contains('@') { board + "\n  (@ is the last move)" } else { board }
    }

    fn explain(&self) -> Option<String> {
        let is_searched = Layout::of(self).is_ok() && !self.is_hopeless(&Budget::default());
        let reason = match self.rectangle() {
            _ if self.is_mirrored() => {
                "Each domino can be answered by the one opposite it, through the centre."
            }
            _ if is_searched => return None,
            Some([1, _]) => "A single row is a heap of the octal game 0.07.",
            Some([2, _]) => "A board of 2 by n is worth n mod 2.",
            _ if self.mirroring_move().is_some() => {
                "One domino makes the board symmetric. After it, each can be answered by the one opposite."
            }
            _ => return None,
        };
        Some(reason.to_owned())
    }

    /// One winning move is much cheaper to find than the value.
    fn best_move(&self, budget: &Budget) -> Result<Option<CramMove>, GameError> {
        let any = self.moves().next();
        if let Some(mirroring) = self.mirroring_move() {
            return Ok(Some(mirroring));
        } else if any.is_none() || self.is_mirrored() {
            return Ok(any);
        }
        let winning = match Layout::of(self) {
            Err(_) => self.analysis(budget)?.winning_moves,
            Ok(_) => self.search(Wanted::OneWinningMove, budget)?.1,
        };
        Ok(winning.first().copied().or(any))
    }
}

impl fmt::Display for Cram {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| self.draw(formatter, &[]))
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
