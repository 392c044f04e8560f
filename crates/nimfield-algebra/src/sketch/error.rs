//! Why a sketch refuses.

use core::fmt;

use nimfield_core::NimberErrorKind;
use nimfield_core::support::padded;

/// Why a [`Sketch`](super::Sketch) or a [`Minisketch`](super::Minisketch) refuses.
///
/// ```
/// # use nimfield::{Sketch, SketchError};
/// let mut sketch = Sketch::<u64>::new(2);
/// sketch.toggle(&[1, 2, 3]);
/// assert_eq!(sketch.decode(), Err(SketchError::TooManyIds { most: 2 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SketchError {
    /// The sketch holds more ids than can be decoded, or its bytes were damaged.
    TooManyIds {
        /// How many it could have given.
        most: usize,
    },
    /// A `Minisketch` cannot hold the id 0.
    ZeroId {
        /// Where it first stands among the ids.
        index: usize,
    },
    /// No sketch has so many bytes.
    Length {
        /// The number of bytes.
        found: usize,
        /// The width of the ids that were expected.
        bits: u32,
    },
    /// The bytes do not start as those of a `Sketch` do.
    NotASketch,
    /// The bytes are those of a `Sketch` whose ids have the other width.
    OtherWidth {
        /// The width of its ids.
        bits: u32,
    },
}

impl SketchError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match self {
            Self::TooManyIds { .. } => NimberErrorKind::Undefined,
            Self::ZeroId { .. } => NimberErrorKind::OutOfRange,
            Self::Length { .. } | Self::NotASketch | Self::OtherWidth { .. } => {
                NimberErrorKind::Mismatch
            }
        }
    }
}

impl fmt::Display for SketchError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| match *self {
            Self::TooManyIds { most } => {
                write!(formatter, "the sketch is damaged, or its number of ids is above {most}")
            }
            Self::ZeroId { index } => {
                write!(formatter, "the id at index {index} is 0, which a Minisketch cannot hold")
            }
            Self::Length { found, bits } => {
                write!(formatter, "no sketch of {bits}-bit ids has a length of {found}")
            }
            Self::NotASketch => write!(formatter, "the bytes do not start as those of a Sketch do"),
            Self::OtherWidth { bits } => write!(formatter, "this is a sketch of {bits}-bit ids"),
        })
    }
}

impl core::error::Error for SketchError {}
