//! Why a matrix operation has no answer.

use core::fmt;

use nimfield_core::NimberErrorKind;
use nimfield_core::support::padded;

/// Why a [`Matrix`](super::Matrix) operation has no answer. A shape is rows, then columns.
///
/// ```
/// # use nimfield::{Matrix, MatrixError, Nim8};
/// assert_eq!(Matrix::<Nim8>::zeros(2, 2)?.inverse(), Err(MatrixError::Singular));
/// # Ok::<(), MatrixError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatrixError {
    /// The entries do not fill the shape.
    EntryCount {
        /// The shape asked for.
        shape: (usize, usize),
        /// How many entries were given.
        entries: usize,
    },
    /// The operands do not fit each other. A vector counts as one column.
    ShapeMismatch {
        /// The shape of the matrix.
        left: (usize, usize),
        /// The shape of the other operand.
        right: (usize, usize),
    },
    /// The operation needs a square matrix.
    NotSquare {
        /// The shape of the matrix.
        shape: (usize, usize),
    },
    /// The matrix has no inverse.
    Singular,
    /// The result cannot be allocated.
    TooLarge {
        /// The shape of the result.
        shape: (usize, usize),
    },
    /// A row is not as long as the first.
    RowLength {
        /// Its number, from zero.
        row: usize,
        /// How many entries it has.
        entries: usize,
        /// How many the first row has.
        columns: usize,
    },
}

impl MatrixError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match self {
            Self::EntryCount { .. }
            | Self::ShapeMismatch { .. }
            | Self::NotSquare { .. }
            | Self::RowLength { .. } => NimberErrorKind::Mismatch,
            Self::Singular => NimberErrorKind::Singular,
            Self::TooLarge { .. } => NimberErrorKind::TooLarge,
        }
    }
}

impl fmt::Display for MatrixError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| match *self {
            Self::EntryCount { shape: (rows, columns), entries } => write!(
                formatter,
                "a {rows} by {columns} matrix cannot be made of {entries} entries"
            ),
            Self::ShapeMismatch { left: (a, b), right: (c, d) } => {
                write!(formatter, "a {a} by {b} matrix does not fit a {c} by {d} operand")
            }
            Self::NotSquare { shape: (rows, columns) } => {
                write!(formatter, "a {rows} by {columns} matrix is not square")
            }
            Self::Singular => write!(formatter, "the matrix is singular"),
            Self::TooLarge { shape: (rows, columns) } => {
                write!(formatter, "a {rows} by {columns} matrix does not fit in memory")
            }
            Self::RowLength { row, entries, columns } => {
                write!(formatter, "row {row} has length {entries}, but row 0 has length {columns}")
            }
        })
    }
}

impl core::error::Error for MatrixError {}
