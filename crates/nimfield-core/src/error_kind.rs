//! The causes that the error types of every crate share.

/// What went wrong, as the `kind()` of every error type gives it.
///
/// ```
/// # use nimfield::{Nim8, NimberErrorKind};
/// assert_eq!("6!".parse::<Nim8>().unwrap_err().kind(), NimberErrorKind::Syntax);
/// assert_eq!("256".parse::<Nim8>().unwrap_err().kind(), NimberErrorKind::OutOfRange);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NimberErrorKind {
    /// A number, an expression or a position is malformed.
    Syntax,
    /// No function, constant or back end has this name.
    UnknownName,
    /// This CPU cannot run the back end.
    Unavailable,
    /// A value lies outside its type, or outside what the operation takes.
    OutOfRange,
    /// An ordinary integer stands where a nimber must, or the other way round.
    WrongType,
    /// The operands' lengths or shapes do not fit.
    Mismatch,
    /// Values that must differ are equal.
    Repeated,
    /// The divisor is zero.
    DivisionByZero,
    /// The matrix has no inverse.
    Singular,
    /// No such value exists, as for the order of zero or the Grundy value of a cycle.
    Undefined,
    /// The move is malformed, or the rules forbid it.
    IllegalMove,
    /// An input or a result is past a limit of size.
    TooLarge,
    /// The work stopped at its budget of steps or memory.
    OverBudget,
}
