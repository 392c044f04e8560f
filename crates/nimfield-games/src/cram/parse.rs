//! A board as text: its size and any blocked cells, or its rows.

use std::str::FromStr;

use super::position::Cram;
use crate::GameError;
use crate::words::{board_rows, list, on_its_lines, pairs, words};

pub(super) const MAX_CELLS_WRITTEN: u64 = 1 << 20;

impl Cram {
    pub(crate) fn text(&self) -> String {
        let [rows, columns] = if self.size.contains(&0) { [1, 1] } else { self.size };
        let cells = self.blocked.iter().map(|[row, column]| format!("{},{}", row + 1, column + 1));
        match self.blocked.is_empty() {
            true => format!("cram {rows}x{columns}"),
            false => format!("cram {rows}x{columns} without {}", list(cells)),
        }
    }

    /// The board as it is read, unless it has too many cells for that.
    pub(crate) fn rows(&self) -> Option<Vec<String>> {
        let [rows, columns] = self.size;
        let row = |row| (0..columns).map(|column| self.mark([row, column])).collect();
        (rows.saturating_mul(columns) <= MAX_CELLS_WRITTEN).then(|| (0..rows).map(row).collect())
    }
}

impl FromStr for Cram {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        match words(text).next() {
            None => Err(bad("there is no board")),
            Some(word) if word.text.starts_with(|c: char| c.is_ascii_digit()) => from_size(text),
            Some(_) => from_rows(text),
        }
    }
}

fn from_size(text: &str) -> Result<Cram, GameError> {
    let Some((size, cells)) = text.split_once("without") else { return empty_board(text) };
    let mut board = empty_board(size)?;
    for (word, numbers) in pairs(&on_its_lines(cells, text), ',', "cells after `without`")? {
        let cell = numbers.map(|number| number.wrapping_sub(1));
        if !board.is_free(cell) {
            return Err(word.fault("this cell is off the board, or listed twice"));
        }
        board.blocked.insert(cell);
    }
    Ok(board)
}

fn empty_board(text: &str) -> Result<Cram, GameError> {
    let side = |text: &str| {
        let mut words = words(text);
        words.next()?.text.parse::<u64>().ok().filter(|_| words.next().is_none())
    };
    let sides = text.split_once(['x', 'X', '×', '*']);
    match sides.and_then(|(rows, columns)| side(rows).zip(side(columns))) {
        Some((0, _) | (_, 0)) => Err(bad("a board has at least one row and one column")),
        Some((rows, columns)) => Ok(Cram::new(rows, columns)),
        None => Err(bad("a size is two numbers below 2^64 around an x, as in 3x6")),
    }
}

fn from_rows(text: &str) -> Result<Cram, GameError> {
    let mut board = Cram::new(0, 0);
    for row in board_rows(text, ".X#", "neither `.` (free) nor `x` or `#` (blocked)") {
        let (word, cells) = row?;
        let ([row, columns], width) = (board.size, cells.len() as u64);
        if row * columns + width > MAX_CELLS_WRITTEN {
            let limit = format!("a board in rows has at most {MAX_CELLS_WRITTEN} cells");
            return Err(GameError::TooLarge(limit));
        }
        if row > 0 && width != columns {
            let cause = format!("row {} has {width} cells, but the first has {columns}", row + 1);
            return Err(word.fault(cause));
        }
        let blocked = (0..).zip(cells).filter(|&(_, cell)| cell != '.');
        board.blocked.extend(blocked.map(|(column, _)| [row, column]));
        board.size = [row + 1, width];
    }
    Ok(board)
}

fn bad(cause: &str) -> GameError {
    GameError::BadPosition(cause.to_owned())
}
