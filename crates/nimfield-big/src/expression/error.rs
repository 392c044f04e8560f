//! Why an expression has no value, and where.

use core::fmt;

use nimfield_core::NimberErrorKind;
use nimfield_core::support::padded;

use super::limits::{MAX_DEPTH, MAX_STORED_WORDS, MAX_TEXT_MIB, MAX_VARIABLES};
use crate::ordinal::GREATEST_PRIME;
use crate::{BigUint, OrdinalError, OrdinalNimber, ParseOrdinalError};

pub(super) type Result<T, E = ExpressionError> = std::result::Result<T, E>;

/// The error of [`evaluate`](crate::evaluate) and of a [`Calculator`](crate::Calculator). It
/// displays as the cause alone.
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
            | Cause::MisplacedEquals
            | Cause::Reserved(_)
            | Cause::Arguments(_) => NimberErrorKind::Syntax,
            Cause::TooLong | Cause::TooDeep | Cause::HugeExponent | Cause::NoRoom => {
                NimberErrorKind::TooLarge
            }
            Cause::UnknownName | Cause::NoLastResult => NimberErrorKind::UnknownName,
            Cause::Literal(error) => error.kind(),
            Cause::Ordinal(error) => error.kind(),
            Cause::NotAnInteger | Cause::NotANimber | Cause::Fraction => NimberErrorKind::WrongType,
            Cause::TooWide | Cause::NoAlpha | Cause::NoKappa => NimberErrorKind::OutOfRange,
            Cause::Unfactored(_) => NimberErrorKind::OverBudget,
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
    NoLastResult,
    Reserved(&'static str),
    MisplacedEquals,
    NoRoom,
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
    Unfactored(BigUint),
    NoAlpha,
    NoKappa,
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
                "unknown name; it is no variable, nor w, omega, ans, inv, sqrt, mex, degree, \
                 order, log, alpha or kappa"
            ),
            Self::NoLastResult => write!(formatter, "there is no last result yet"),
            Self::Reserved(meaning) => {
                write!(formatter, "cannot assign to this name: it is reserved for {meaning}")
            }
            Self::MisplacedEquals => {
                write!(formatter, "'=' follows one name at the start, as in x = 6*13")
            }
            Self::NoRoom => write!(
                formatter,
                "no room for this variable: there may be {MAX_VARIABLES}, \
                 of {MAX_STORED_WORDS} words in all"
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
                "an ordinary integer belongs here, and this is nim arithmetic or an infinite \
                 ordinal; an ordinal power goes in brackets, as in [w^w]"
            ),
            Self::NotANimber => write!(
                formatter,
                "degree, order and log give ordinary integers, which stand alone or in an \
                 exponent; after n = order(x), the nimber of that size is [n]"
            ),
            Self::Fraction => {
                write!(formatter, "an ordinary integer belongs here, and this makes a fraction")
            }
            Self::HugeExponent => {
                write!(formatter, "the integer has more than {} bits", OrdinalNimber::MAX_BITS)
            }
            Self::TooWide => {
                write!(formatter, "log takes finite nimbers of up to 128 bits")
            }
            Self::Unfactored(degree) => write!(
                formatter,
                "the order needs the prime factors of 2^{degree} - 1, which take too much work"
            ),
            Self::NoAlpha => write!(formatter, "alpha takes an odd prime up to {GREATEST_PRIME}"),
            Self::NoKappa => write!(
                formatter,
                "kappa takes a prime up to {GREATEST_PRIME} or a power of one: \
                 up to 2^{} if it is even, and below 2^64 if it is odd",
                OrdinalNimber::MAX_BITS.ilog2()
            ),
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
