//! Why a transform cannot be done.

use core::fmt;

use nimfield_core::NimberErrorKind;
use nimfield_core::support::padded;

/// Why a [`Plan`](super::Plan) did nothing. No element has been written.
///
/// ```
/// # use nimfield::{Nim8, fft::Plan};
/// let error = Plan::<Nim8>::new(3).unwrap_err();
/// assert_eq!(error.to_string(), "the length 3 is not a power of two up to 2^8");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FftError {
    /// The number of rows is no power of two, or too great.
    Rows {
        /// The number given.
        rows: usize,
        /// It may be at most two to this power.
        most_levels: u32,
    },
    /// The elements do not fill whole rows.
    Length {
        /// How many there are.
        length: usize,
        /// The plan's rows.
        rows: usize,
    },
    /// The offset is no multiple of the number of rows.
    Offset {
        /// Its integer.
        offset: u128,
        /// The plan's rows.
        rows: usize,
    },
    /// The point of a basis with this number is a sum of earlier ones, or has the wrong highest bit.
    Point(usize),
    /// The output is not 2^k times as long as the coefficients.
    Extension {
        /// The length of the output.
        out: usize,
        /// That of the coefficients.
        coefficients: usize,
    },
}

impl FftError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match self {
            Self::Rows { .. } | Self::Offset { .. } | Self::Point(_) => NimberErrorKind::OutOfRange,
            Self::Length { .. } | Self::Extension { .. } => NimberErrorKind::Mismatch,
        }
    }
}

impl fmt::Display for FftError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| match *self {
            Self::Rows { rows, most_levels } => {
                write!(formatter, "the length {rows} is not a power of two up to 2^{most_levels}")
            }
            Self::Length { length, rows } => {
                write!(formatter, "{length} elements do not make {rows} rows of one width")
            }
            Self::Offset { offset, rows } => {
                write!(formatter, "the offset {offset} is not a multiple of the length {rows}")
            }
            Self::Point(k) => write!(
                formatter,
                "point {k} of the basis is a sum of others, or a nimber whose highest bit is not bit {k}"
            ),
            Self::Extension { out, coefficients } => {
                write!(
                    formatter,
                    "{out} values are not a power of two times {coefficients} coefficients"
                )
            }
        })
    }
}

impl core::error::Error for FftError {}
