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

    /// The message without the method of `Budget` that would help, for a caller whose users know
    /// that limit by another name.
    #[doc(hidden)]
    pub fn without_advice(&self) -> String {
        match self {
            Self::BadPosition(text) | Self::IllegalMove(text) | Self::TooLarge(text) => {
                text.clone()
            }
            Self::Cycle => "the game has a cycle, so it need not end".into(),
            Self::Misere => "a game in misère play has no Grundy value".into(),
            Self::OutOfMemory(bytes) => {
                format!(
                    "the search stopped at its memory budget of {} MiB",
                    bytes.div_ceil(1 << 20)
                )
            }
            Self::MemoryRefused => {
                "the system ran out of memory before the search's budget did".into()
            }
            Self::OutOfPositions(count) => {
                format!("the search stopped at its budget of {count} positions")
            }
            Self::OutOfTime => "the search ran out of time".into(),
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
        let advice = match self {
            Self::OutOfMemory(_) => "; `Budget::with_memory` raises it",
            Self::OutOfPositions(_) => "; `Budget::with_positions` raises it",
            Self::OutOfTime => "; `Budget::with_deadline` gives it more",
            _ => "",
        };
        padded(formatter, |formatter| write!(formatter, "{}{advice}", self.without_advice()))
    }
}

impl core::error::Error for GameError {}
