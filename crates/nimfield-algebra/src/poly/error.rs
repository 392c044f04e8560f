//! Why a polynomial operation has no answer.

/// Why a [`Poly`](super::Poly) operation has no answer.
///
/// ```
/// # use nimfield_algebra::{Poly, PolyError};
/// # use nimfield_core::Nim8;
/// assert_eq!(Poly::<Nim8>::default().roots(), Err(PolyError::RootsOfZero));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PolyError {
    /// The divisor is zero.
    #[error("division by the zero polynomial")]
    DivisionByZero,
    /// The roots of the zero polynomial are the whole field.
    #[error("every element is a root of the zero polynomial")]
    RootsOfZero,
    /// Interpolation needs one value for each point.
    #[error("the number of points is {points}, but the number of values is {values}")]
    LengthMismatch {
        /// The number of points.
        points: usize,
        /// The number of values.
        values: usize,
    },
    /// Interpolation needs distinct points.
    #[error("the points at indices {first} and {second} are equal")]
    RepeatedPoint {
        /// The index of a point.
        first: usize,
        /// The index of its next occurrence.
        second: usize,
    },
}
