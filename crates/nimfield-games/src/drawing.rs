//! The picture of a board, for the games that are played on one.

use std::fmt;

const MAX_SIDE_SHOWN: usize = 64;

/// A board as a table, with its rows and columns numbered from 1.
pub(crate) fn draw_board(
    formatter: &mut fmt::Formatter<'_>,
    [rows, columns]: [usize; 2],
    cell: impl Fn(usize, usize) -> char,
) -> fmt::Result {
    if rows.max(columns) > MAX_SIDE_SHOWN {
        return write!(formatter, " (too large to draw)");
    }
    let width = if columns < 10 { 2 } else { 3 };
    write!(formatter, "\n    ")?;
    (1..=columns).try_for_each(|column| write!(formatter, "{column:>width$}"))?;
    (0..rows).try_for_each(|row| {
        write!(formatter, "\n{:>4}", row + 1)?;
        (0..columns).try_for_each(|column| write!(formatter, "{:>width$}", cell(row, column)))
    })
}
