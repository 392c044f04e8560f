//! Why a polynomial operation has no answer.

use core::fmt;

use nimfield_core::NimberErrorKind;
use nimfield_core::support::padded;

/// Why a [`Poly`](super::Poly) operation has no answer.
///
/// ```
/// # use nimfield::{Poly, PolyError, Nim8};
/// assert_eq!(Poly::<Nim8>::default().roots(), Err(PolyError::RootsOfZero));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PolyError {
    /// The divisor is zero.
    DivisionByZero,
    /// The roots of the zero polynomial are the whole field.
    RootsOfZero,
    /// Interpolation needs one value for each point.
    LengthMismatch {
        /// The number of points.
        points: usize,
        /// The number of values.
        values: usize,
    },
    /// Interpolation needs distinct points.
    RepeatedPoint {
        /// The index of a point.
        first: usize,
        /// The index of its next occurrence.
        second: usize,
    },
    /// Every polynomial divides zero.
    FactorsOfZero,
    /// The polynomial shares a factor with the modulus.
    NotInvertible,
}

impl PolyError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match self {
            Self::DivisionByZero => NimberErrorKind::DivisionByZero,
            Self::RootsOfZero | Self::FactorsOfZero | Self::NotInvertible => {
                NimberErrorKind::Undefined
            }
            Self::LengthMismatch { .. } => NimberErrorKind::Mismatch,
            Self::RepeatedPoint { .. } => NimberErrorKind::Repeated,
        }
    }
}

impl fmt::Display for PolyError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| match *self {
            Self::DivisionByZero => write!(formatter, "division by the zero polynomial"),
            Self::RootsOfZero => {
                write!(formatter, "every element is a root of the zero polynomial")
            }
            Self::LengthMismatch { points, values } => write!(
                formatter,
                "the number of points is {points}, but the number of values is {values}"
            ),
            Self::RepeatedPoint { first, second } => {
                write!(formatter, "the points at indices {first} and {second} are equal")
            }
            Self::FactorsOfZero => write!(formatter, "the zero polynomial has no factorisation"),
            Self::NotInvertible => write!(
                formatter,
                "the polynomial shares a factor with the modulus, so it has no inverse"
            ),
        })
    }
}

impl core::error::Error for PolyError {}
