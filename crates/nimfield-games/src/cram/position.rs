//! A board of Cram, and a domino on it.

use std::collections::BTreeSet;

/// A row and a column, from 0.
pub(super) type Cell = [u64; 2];

/// A board of Cram, with some cells blocked.
///
/// It parses from a size such as `3x6` or `3x6 without 1,1 1,2`, or from rows of `.` for free and
/// `x` or `#` for blocked cells.
///
/// Regions of up to 64 free cells are searched. At any size, theory gives the value of a board
/// that the second player wins by mirroring and of an empty one with one or two rows, and the winner
/// where one move makes a board mirrored. Only [`analyse`](crate::Game::analyse) and
/// [`AnyGame`](crate::AnyGame) search on bitboards: a [`Solver`](crate::Solver) suits small boards.
///
/// ```
/// # use nimfield::games::{Budget, Cram, Game};
/// assert_eq!(Cram::new(3, 6).analyse(&Budget::default())?.grundy, Some(4));
/// assert!(!"..# ...".parse::<Cram>()?.analyse(&Budget::default())?.first_player_wins);
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cram {
    pub(super) size: [u64; 2],
    pub(super) blocked: BTreeSet<Cell>,
}

/// A domino. It displays as the row and column of each of its cells, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CramMove {
    /// The row and column of each cell, from 0, the upper or left cell first.
    pub cells: [[u64; 2]; 2],
}
