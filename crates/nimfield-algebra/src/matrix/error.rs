//! Why a matrix operation has no answer.

/// Why a [`Matrix`](super::Matrix) operation has no answer. A shape is rows, then columns.
///
/// ```
/// # use nimfield_algebra::{Matrix, MatrixError};
/// # use nimfield_core::Nim8;
/// assert_eq!(Matrix::<Nim8>::zeros(2, 2)?.inverse(), Err(MatrixError::Singular));
/// # Ok::<(), MatrixError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatrixError {
    /// The entries do not fill the shape.
    #[error("a {} by {} matrix cannot be made of {entries} entries", shape.0, shape.1)]
    EntryCount {
        /// The shape asked for.
        shape: (usize, usize),
        /// How many entries were given.
        entries: usize,
    },
    /// The operands do not fit each other. A vector counts as one column.
    #[error("a {} by {} matrix does not fit a {} by {} operand", left.0, left.1, right.0, right.1)]
    ShapeMismatch {
        /// The shape of the matrix.
        left: (usize, usize),
        /// The shape of the other operand.
        right: (usize, usize),
    },
    /// The operation needs a square matrix.
    #[error("a {} by {} matrix is not square", shape.0, shape.1)]
    NotSquare {
        /// The shape of the matrix.
        shape: (usize, usize),
    },
    /// The matrix has no inverse.
    #[error("the matrix is singular")]
    Singular,
    /// The result cannot be allocated.
    #[error("a {} by {} matrix does not fit in memory", shape.0, shape.1)]
    TooLarge {
        /// The shape of the result.
        shape: (usize, usize),
    },
}
