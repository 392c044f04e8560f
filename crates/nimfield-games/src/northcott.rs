//! Northcott's game: slide your piece along its row, never past the other.
//!
//! The gaps are heaps of Nim. A retreat enlarges one, but the opponent can take the same amount
//! back, and nobody can retreat for ever.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::drawing::draw_board;
use crate::summand::{Moves, Summand};
use crate::words::{board_rows, move_numbers};
use crate::{Analysis, Budget, Game, GameError, Playable, memory};
use nimfield_core::support::padded;

/// Rows with one white and one black piece each, and the side to move.
///
/// It parses from rows such as `.W..B.`, with White to move unless the word `black` follows.
/// Play can return to an earlier
/// position, so use [`analyse`](Game::analyse): a [`Solver`](crate::Solver) would report the cycle.
///
/// ```
/// # use nimfield::games::{Budget, Game, Northcott};
/// let position: Northcott = ".W..B. W...B.".parse()?;
/// assert_eq!(position.analyse(&Budget::default())?.grundy, Some(2 ^ 3));
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Northcott {
    rows: Vec<Row>,
    white_moves: bool,
}

/// The columns of the piece to move and of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Row {
    own: usize,
    other: usize,
    width: usize,
}

/// Where a piece slides to. It displays as the row and the column, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NorthcottMove {
    /// From 0.
    pub row: usize,
    /// From 0.
    pub column: usize,
}

impl Row {
    fn gap_from(self, column: usize) -> usize {
        column.abs_diff(self.other) - 1
    }

    fn gap(self) -> usize {
        self.gap_from(self.own)
    }

    /// The columns on this side of the other piece.
    fn reach(self) -> Range<usize> {
        if self.own < self.other { 0..self.other } else { self.other + 1..self.width }
    }

    fn column_at_gap(self, gap: usize) -> Option<usize> {
        let column = if self.own < self.other {
            self.other.checked_sub(gap + 1)?
        } else {
            self.other + gap + 1
        };
        (column != self.own && column < self.width).then_some(column)
    }
}

impl Northcott {
    /// The same rows with the other side to move.
    pub(crate) fn passed(&self) -> Self {
        let rows = self.rows.iter().map(|&row| Row { own: row.other, other: row.own, ..row });
        Self { rows: rows.collect(), white_moves: !self.white_moves }
    }

    /// `vacated` is a row and a column to mark.
    fn draw(&self, formatter: &mut fmt::Formatter<'_>, vacated: Option<[usize; 2]>) -> fmt::Result {
        write!(formatter, "Northcott's game, {} to move", self.side())?;
        let widest = self.rows.iter().map(|row| row.width).max().unwrap_or(0);
        draw_board(formatter, [self.rows.len(), widest], |row, column| {
            if vacated == Some([row, column]) { '*' } else { self.mark(self.rows[row], column) }
        })
    }

    fn mark(&self, row: Row, column: usize) -> char {
        let (own, other) = if self.white_moves { ('W', 'B') } else { ('B', 'W') };
        match column {
            _ if column == row.own => own,
            _ if column == row.other => other,
            _ if column < row.width => '.',
            _ => ' ',
        }
    }

    pub(crate) fn rows(&self) -> Vec<String> {
        let text = |&row: &Row| (0..row.width).map(|column| self.mark(row, column)).collect();
        self.rows.iter().map(text).collect()
    }

    pub(crate) fn text(&self) -> String {
        format!(
            "northcott {}{}",
            self.rows().join(" "),
            if self.white_moves { "" } else { " black" }
        )
    }

    pub(crate) fn advances(&self, chosen: &NorthcottMove) -> bool {
        let row = self.rows[chosen.row];
        row.gap_from(chosen.column) < row.gap()
    }

    fn side(&self) -> &'static str {
        if self.white_moves { "White" } else { "Black" }
    }
}

impl Game for Northcott {
    type Move = NorthcottMove;

    fn moves(&self) -> impl Iterator<Item = NorthcottMove> {
        self.rows.iter().enumerate().flat_map(|(row, pieces)| {
            let columns = pieces.reach().filter(|&column| column != pieces.own);
            columns.map(move |column| NorthcottMove { row, column })
        })
    }

    fn play(&self, chosen: &NorthcottMove) -> Self {
        let mut next = self.passed();
        next.rows[chosen.row].other = chosen.column;
        next
    }

    fn heap_size(&self) -> usize {
        memory::of_vec(&self.rows)
    }

    fn analyse(&self, budget: &Budget) -> Result<Analysis<NorthcottMove>, GameError> {
        self.analysis(budget)
    }
}

impl Summand for Northcott {
    fn value(&self, _: &Budget) -> Result<u64, GameError> {
        Ok(self.rows.iter().fold(0, |sum, row| sum ^ row.gap() as u64))
    }

    fn moves_changing(&self, change: u64, _: &Budget) -> Result<Moves<NorthcottMove>, GameError> {
        Ok(Moves::all(self.rows.iter().enumerate().filter_map(|(row, pieces)| {
            let gap = usize::try_from(pieces.gap() as u64 ^ change)
                .ok()
                .filter(|&gap| gap < pieces.width)?;
            Some(NorthcottMove { row, column: pieces.column_at_gap(gap)? })
        })))
    }
}

impl Playable for Northcott {
    const MOVE_HELP: &'static str = "type the row and the column to slide to, such as `1 3`";

    fn how_to_play(&self) -> Option<String> {
        Some(format!(
            "Slide one of your pieces along its row, never past the other. The first player has {}.",
            self.side()
        ))
    }

    fn parse_move(&self, text: &str) -> Result<NorthcottMove, GameError> {
        let numbers = move_numbers(text, Self::MOVE_HELP)?;
        let [row, column] = numbers.map(|n| n.wrapping_sub(1).try_into().unwrap_or(usize::MAX));
        let cause = match self.rows.get(row) {
            None => format!("the rows are numbered 1 to {}", self.rows.len()),
            Some(pieces) if column >= pieces.width => {
                format!("the columns are numbered 1 to {}", pieces.width)
            }
            Some(pieces) if column == pieces.own => "the piece is there already".to_owned(),
            Some(pieces) if !pieces.reach().contains(&column) => {
                "a piece cannot reach or pass the other".to_owned()
            }
            Some(_) => return Ok(NorthcottMove { row, column }),
        };
        Err(GameError::IllegalMove(cause))
    }

    fn describe(&self, chosen: &NorthcottMove) -> String {
        let verb = if self.advances(chosen) { "advance" } else { "retreat" };
        format!("{verb} {} in row {} to column {}", self.side(), chosen.row + 1, chosen.column + 1)
    }

    fn draw_move(&self, chosen: &NorthcottMove) -> String {
        let (next, vacated) = (self.play(chosen), [chosen.row, self.rows[chosen.row].own]);
        let drawing = fmt::from_fn(|formatter| next.draw(formatter, Some(vacated)));
        format!("{drawing}\n  (the last move came from *)")
    }

    fn explain(&self) -> Option<String> {
        let gaps = self.rows.iter().map(|row| row.gap().to_string());
        (self.rows.len() <= 64)
            .then(|| format!("The gaps are heaps of Nim: {}.", Vec::from_iter(gaps).join(" ")))
    }

    /// A won position always has a winning advance. Choosing it answers any retreat, and ends the game.
    fn best_move(&self, budget: &Budget) -> Result<Option<NorthcottMove>, GameError> {
        let mut candidates = self.analyse(budget)?.winning_moves.into_iter().chain(self.moves());
        Ok(candidates.find(|chosen| self.advances(chosen)).or_else(|| self.moves().next()))
    }
}

impl FromStr for Northcott {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let for_black = text.trim_end().strip_suffix("black");
        let mut rows = Vec::new();
        for row in board_rows(for_black.unwrap_or(text), ".WB", "none of `.`, `W` and `B`") {
            let (word, cells) = row?;
            let only = |piece: char| {
                let mut columns = (0..cells.len()).filter(|&column| cells[column] == piece);
                let column = columns.next().filter(|_| columns.next().is_none());
                column.ok_or_else(|| word.fault(format_args!("a row needs exactly one `{piece}`")))
            };
            rows.push(Row { own: only('W')?, other: only('B')?, width: cells.len() });
        }
        if rows.is_empty() {
            return Err(GameError::BadPosition("there are no rows".into()));
        }
        let position = Self { rows, white_moves: true };
        Ok(if for_black.is_some() { position.passed() } else { position })
    }
}

impl fmt::Display for Northcott {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| self.draw(formatter, None))
    }
}

impl fmt::Display for NorthcottMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| write!(formatter, "{} {}", self.row + 1, self.column + 1))
    }
}
