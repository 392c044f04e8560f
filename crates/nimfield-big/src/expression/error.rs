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
/// let error = nimfield::evaluate("1 / (2 + 2)").unwrap_err();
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
        padded(formatter, |formatter| write!(formatter, "{}", self.cause))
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
    /// assert_eq!(nimfield::evaluate("1 / 0").unwrap_err().position(), 2);
    /// ```
    #[must_use]
    pub fn position(&self) -> usize {
        self.position
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    TooLong,
    TooDeep,
    Character(char),
    Expected(&'static str),
    Unclosed(char),
    UnknownName,
    DoubleStar,
    Arguments(&'static str),
    Literal(ParseOrdinalError),
    Ordinal(OrdinalError),
    NotAnInteger,
    NotANimber,
    Fraction,
    HugeExponent,
    TooWide,
    OrderOfZero,
    NoLogarithm,
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(formatter, "the expression is longer than {MAX_TEXT_MIB} MiB"),
            Self::TooDeep => {
                write!(formatter, "the expression is nested more than {MAX_DEPTH} deep")
            }
            Self::Character(detail) => write!(formatter, "unexpected character {detail:?}"),
            Self::Expected(detail) => write!(formatter, "expected {detail}"),
            Self::Unclosed(detail) => write!(formatter, "this {detail:?} is never closed"),
            Self::UnknownName => write!(
                formatter,
                "unknown name; the names are w, omega, inv, sqrt, order, log and mex"
            ),
            Self::DoubleStar => write!(
                formatter,
                "write ^ for a power, or put a space between the stars for a product"
            ),
            Self::Arguments(detail) => {
                write!(formatter, "wrong number of arguments; write {detail}")
            }
            Self::Literal(error) => write!(formatter, "{error}"),
            Self::Ordinal(error) => write!(formatter, "{error}"),
            Self::NotAnInteger => write!(
                formatter,
                "an exponent is an ordinary integer, and this is nim arithmetic or an infinite ordinal"
            ),
            Self::NotANimber => write!(
                formatter,
                "order and log give ordinary integers, which stand alone or in an exponent"
            ),
            Self::Fraction => {
                write!(formatter, "an exponent is an ordinary integer, and this makes a fraction")
            }
            Self::HugeExponent => {
                write!(formatter, "the exponent has more than {} bits", OrdinalNimber::MAX_BITS)
            }
            Self::TooWide => {
                write!(formatter, "order and log take finite nimbers of up to 128 bits")
            }
            Self::OrderOfZero => write!(formatter, "zero has no multiplicative order"),
            Self::NoLogarithm => {
                write!(formatter, "there is no logarithm: the value is not a power of the base")
            }
        }
    }
}

impl From<OrdinalError> for Cause {
    fn from(error: OrdinalError) -> Self {
        Self::Ordinal(error)
    }
}

impl Cause {
    pub(super) fn at(self, position: usize) -> ExpressionError {
        ExpressionError { position, cause: self }
    }
}
