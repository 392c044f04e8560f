//! What can go wrong.

/// Why a position, a move or a search gave no answer.
///
/// ```
/// # use nimfield_games::Nim;
/// let error = "3\nx".parse::<Nim>().unwrap_err();
/// assert_eq!(error.to_string(), "line 2: \"x\": 'x' is not a digit here");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The position is malformed. The text names the place and the fault.
    #[error("{0}")]
    BadPosition(String),
    /// The move is malformed, or the rules forbid it. The text says why.
    #[error("{0}")]
    IllegalMove(String),
    /// The position is past a limit of its game. The text states the limit.
    #[error("{0}")]
    TooLarge(String),
    /// Play can return to an earlier position, so there is no Grundy value.
    #[error("the game has a cycle, so it need not end")]
    Cycle,
    /// The solver met a position in misère play, where there are no Grundy values.
    #[error("a game in misère play has no Grundy value")]
    Misere,
    /// The search would need more than this many bytes.
    #[error("the search stopped at its memory budget of {} MiB", .0.div_ceil(1 << 20))]
    OutOfMemory(usize),
    /// The search would look at more than this many positions.
    #[error("the search stopped at its budget of {0} positions")]
    OutOfPositions(u64),
}
