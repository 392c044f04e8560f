//! Why shards cannot be coded.

use core::fmt;

use nimfield_core::NimberErrorKind;
use nimfield_core::support::padded;

use crate::format::Format;

/// Why a [`ReedSolomon`](crate::ReedSolomon) call did nothing. No shard has been written.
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
    /// More shards are wrong than the code can correct: in the whole stripe for `correct`, and at
    /// one position for `correct_symbols`.
    TooManyWrong {
        /// The place in the shards of the byte that showed it.
        position: usize,
    },
    /// The matrix does not have a row of `data_shards` coefficients for each parity shard.
    MatrixSize {
        /// How many coefficients it should have.
        expected: usize,
        /// How many it has.
        found: usize,
    },
    /// By the code's matrix, the survivors do not determine this shard.
    Undetermined(usize),
    /// A code that is given by its matrix cannot find wrong shards.
    NotCorrectable,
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
            | Self::MatrixSize { .. }
            | Self::UnsupportedLength { .. } => NimberErrorKind::Mismatch,
            Self::TooManyLost { .. }
            | Self::TooManyWrong { .. }
            | Self::Undetermined(_)
            | Self::NotCorrectable => NimberErrorKind::Undefined,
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
            Self::MatrixSize { expected, found } => {
                write!(formatter, "the matrix needs {expected} coefficients, but has {found}")
            }
            Self::Undetermined(shard) => {
                write!(formatter, "the survivors do not determine shard {shard}")
            }
            Self::NotCorrectable => write!(
                formatter,
                "a code with a matrix of your own cannot find wrong shards; name them to `reconstruct`"
            ),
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
                    "at byte {position}, more shards are wrong than the code can correct; `correct` \
                     counts them in the whole stripe, and `correct_symbols` at each position"
                )
            }
        })
    }
}

impl core::error::Error for ReedSolomonError {}
