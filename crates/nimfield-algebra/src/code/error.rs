//! Why shards cannot be coded.

use core::fmt;

use nimfield_core::NimberErrorKind;
use nimfield_core::support::padded;

use super::format::Format;

/// Why a [`ReedSolomon`](super::ReedSolomon) call did nothing. No shard has been written.
///
/// ```
/// # use nimfield::{ReedSolomon, ReedSolomonError};
/// assert_eq!(ReedSolomon::new(0, 4).unwrap_err(), ReedSolomonError::NoDataShards);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReedSolomonError {
    /// A code needs at least one data shard.
    NoDataShards,
    /// A code has at most 65,536 shards in all.
    TooManyShards,
    /// A list does not hold as many shards as the code has.
    ShardCount {
        /// How many it should hold.
        expected: usize,
        /// How many it holds.
        found: usize,
    },
    /// The shards differ in length.
    UnequalLengths {
        /// The number of the shard, with the data shards first.
        shard: usize,
        /// Its length.
        length: usize,
        /// The length of the first one.
        expected: usize,
    },
    /// Past 256 shards a symbol has two bytes, so lengths must be even.
    OddLength(usize),
    /// More shards are lost than there are parity shards.
    TooManyLost {
        /// How many are lost.
        lost: usize,
        /// How many may be.
        most: usize,
    },
    /// There is no such shard.
    OutOfRange {
        /// The number given.
        shard: usize,
        /// The count that it must be below.
        count: usize,
    },
    /// This shard is listed twice, or is both a survivor and wanted.
    Repeated(usize),
    /// The library whose format this is takes no such counts of shards.
    UnsupportedShape {
        /// The format.
        format: Format,
        /// The count of data shards.
        data: usize,
        /// The count of parity shards.
        parity: usize,
    },
    /// The library whose format this is takes no shards of this length.
    UnsupportedLength {
        /// The format.
        format: Format,
        /// The length.
        length: usize,
    },
    /// More symbols are wrong at some position than the code can correct.
    TooManyWrong {
        /// A byte's place in the shards where that is so.
        position: usize,
    },
}

impl ReedSolomonError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match self {
            Self::NoDataShards | Self::OutOfRange { .. } | Self::UnsupportedShape { .. } => {
                NimberErrorKind::OutOfRange
            }
            Self::TooManyShards => NimberErrorKind::TooLarge,
            Self::ShardCount { .. }
            | Self::UnequalLengths { .. }
            | Self::OddLength(_)
            | Self::UnsupportedLength { .. } => NimberErrorKind::Mismatch,
            Self::TooManyLost { .. } | Self::TooManyWrong { .. } => NimberErrorKind::Undefined,
            Self::Repeated(_) => NimberErrorKind::Repeated,
        }
    }
}

impl fmt::Display for ReedSolomonError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| match *self {
            Self::NoDataShards => write!(formatter, "a code needs at least one data shard"),
            Self::TooManyShards => write!(formatter, "a code has at most 65,536 shards in all"),
            Self::ShardCount { expected, found } => {
                write!(formatter, "expected {expected} shards, but found {found}")
            }
            Self::UnequalLengths { shard, length, expected } => {
                write!(formatter, "shard {shard} has {length} bytes, but the first has {expected}")
            }
            Self::OddLength(length) => {
                write!(formatter, "past 256 shards the length must be even, but it is {length}")
            }
            Self::TooManyLost { lost, most } => {
                write!(formatter, "{lost} shards are lost, but at most {most} can be rebuilt")
            }
            Self::OutOfRange { shard, count } => {
                write!(formatter, "there is no shard {shard} among {count}")
            }
            Self::Repeated(shard) => write!(formatter, "shard {shard} is listed twice"),
            Self::UnsupportedShape { format, data, parity } => {
                write!(
                    formatter,
                    "the format {format} takes {}, not {data} + {parity}",
                    format.limits()
                )
            }
            Self::UnsupportedLength { format, length } => {
                let cause = if length == 0 { "empty shards" } else { "shards of an odd length" };
                write!(
                    formatter,
                    "the format {format} takes no {cause}, but these have {length} bytes"
                )
            }
            Self::TooManyWrong { position } => {
                write!(
                    formatter,
                    "at byte {position}, more shards are wrong than the code can correct"
                )
            }
        })
    }
}

impl core::error::Error for ReedSolomonError {}
