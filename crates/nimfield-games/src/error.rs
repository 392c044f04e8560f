//! What can go wrong.

use core::fmt;

use nimfield_core::NimberErrorKind;
use nimfield_core::support::padded;

/// Why a position, a move or a search gave no answer.
///
/// ```
/// # use nimfield::games::Nim;
/// let error = "3\nx".parse::<Nim>().unwrap_err();
/// assert_eq!(error.to_string(), "line 2: \"x\": 'x' is not a digit here");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// The position is malformed. The text names the place and the fault.
    BadPosition(String),
    /// The move is malformed, or the rules forbid it. The text says why.
    IllegalMove(String),
    /// The position is past a limit of its game. The text states the limit.
    TooLarge(String),
    /// Play can return to an earlier position, so there is no Grundy value.
    Cycle,
    /// The solver met a position in misère play, where there are no Grundy values.
    Misere,
    /// The search would need more than this many bytes.
    OutOfMemory(usize),
    /// The system has less memory to give than the budget allows.
    MemoryRefused,
    /// The search would look at more than this many positions.
    OutOfPositions(u64),
    /// The search passed its deadline.
    OutOfTime,
}

impl GameError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match self {
            Self::BadPosition(_) => NimberErrorKind::Syntax,
            Self::IllegalMove(_) => NimberErrorKind::IllegalMove,
            Self::TooLarge(_) => NimberErrorKind::TooLarge,
            Self::Cycle | Self::Misere => NimberErrorKind::Undefined,
            Self::OutOfMemory(_)
            | Self::MemoryRefused
            | Self::OutOfPositions(_)
            | Self::OutOfTime => NimberErrorKind::OverBudget,
        }
    }

    /// Names the place of a fault that has a text.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        if let Self::BadPosition(text) | Self::IllegalMove(text) | Self::TooLarge(text) = &mut self
        {
            *text = format!("{place}: {text}");
        }
        self
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| match self {
            Self::BadPosition(text) | Self::IllegalMove(text) | Self::TooLarge(text) => {
                write!(formatter, "{text}")
            }
            Self::Cycle => write!(formatter, "the game has a cycle, so it need not end"),
            Self::Misere => write!(formatter, "a game in misère play has no Grundy value"),
            Self::OutOfMemory(bytes) => write!(
                formatter,
                "the search stopped at its memory budget of {} MiB",
                bytes.div_ceil(1 << 20)
            ),
            Self::MemoryRefused => {
                write!(formatter, "the system ran out of memory before the search's budget did")
            }
            Self::OutOfPositions(count) => {
                write!(formatter, "the search stopped at its budget of {count} positions")
            }
            Self::OutOfTime => write!(formatter, "the search ran out of time"),
        })
    }
}

impl core::error::Error for GameError {}
