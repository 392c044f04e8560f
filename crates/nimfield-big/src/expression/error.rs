//! Why an expression has no value, and where.

use core::fmt;

use nimfield_core::NimberErrorKind;
use nimfield_core::internal::padded;

use super::{MAX_DEPTH, MAX_TEXT_MIB};
use crate::{OrdinalError, OrdinalNimber, ParseOrdinalError};

pub(super) type Result<T, E = ExpressionError> = std::result::Result<T, E>;

/// The error of [`evaluate`](crate::evaluate). It displays as the cause alone.
///
/// ```
/// let error = nimfield_big::evaluate("1 / (2 + 2)").unwrap_err();
/// assert_eq!(error.to_string(), "division by zero");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExpressionError {
    position: usize,
    cause: Cause,
}

impl fmt::Display for ExpressionError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| self.cause.fmt(formatter))
    }
}

impl core::error::Error for ExpressionError {}

impl ExpressionError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match &self.cause {
            Cause::Character(_)
            | Cause::Expected(_)
            | Cause::Unclosed(_)
            | Cause::DoubleStar
            | Cause::Arguments(_) => NimberErrorKind::Syntax,
            Cause::TooLong | Cause::TooDeep | Cause::HugeExponent => NimberErrorKind::TooLarge,
            Cause::UnknownName => NimberErrorKind::UnknownName,
            Cause::Literal(error) => error.kind(),
            Cause::Ordinal(error) => error.kind(),
            Cause::NotAnInteger | Cause::NotANimber | Cause::Fraction => NimberErrorKind::WrongType,
            Cause::TooWide => NimberErrorKind::OutOfRange,
            Cause::OrderOfZero | Cause::NoLogarithm => NimberErrorKind::Undefined,
        }
    }

    /// The place of the fault, as a byte offset at a character boundary of the text.
    ///
    /// ```
    /// assert_eq!(nimfield_big::evaluate("1 / 0").unwrap_err().position(), 2);
    /// ```
    #[must_use]
    pub fn position(&self) -> usize {
        self.position
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the expression is longer than {MAX_TEXT_MIB} MiB")]
    TooLong,
    #[error("the expression is nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("unexpected character {0:?}")]
    Character(char),
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("this {0:?} is never closed")]
    Unclosed(char),
    #[error("unknown name; the names are w, omega, inv, sqrt, order, log and mex")]
    UnknownName,
    #[error("write ^ for a power, or put a space between the stars for a product")]
    DoubleStar,
    #[error("wrong number of arguments; write {0}")]
    Arguments(&'static str),
    #[error(transparent)]
    Literal(ParseOrdinalError),
    #[error(transparent)]
    Ordinal(#[from] OrdinalError),
    #[error(
        "an exponent is an ordinary integer, and this is nim arithmetic or an infinite ordinal"
    )]
    NotAnInteger,
    #[error("order and log give ordinary integers, which stand alone or in an exponent")]
    NotANimber,
    #[error("an exponent is an ordinary integer, and this makes a fraction")]
    Fraction,
    #[error("the exponent has more than {} bits", OrdinalNimber::MAX_BITS)]
    HugeExponent,
    #[error("order and log take finite nimbers of up to 128 bits")]
    TooWide,
    #[error("zero has no multiplicative order")]
    OrderOfZero,
    #[error("there is no logarithm: the value is not a power of the base")]
    NoLogarithm,
}

impl Cause {
    pub(super) fn at(self, position: usize) -> ExpressionError {
        ExpressionError { position, cause: self }
    }
}
