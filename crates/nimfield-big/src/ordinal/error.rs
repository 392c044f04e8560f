//! Why an operation or a parse has no result.

use core::fmt;

use nimfield_core::NimberErrorKind;
use nimfield_core::ParseNimberError;
use nimfield_core::support::padded;

/// The reason that an operation on an [`OrdinalNimber`](crate::OrdinalNimber) has no result.
///
/// ```
/// use nimfield::{OrdinalError, OrdinalNimber};
///
/// assert_eq!(OrdinalNimber::from(0).inverse(), Err(OrdinalError::DivisionByZero));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OrdinalError {
    /// Zero has no inverse.
    DivisionByZero,
    /// The ordinal needs a prime whose constant is not in the table.
    OutOfRange,
    /// A number inside an exponent of omega is too large. Those below 2^54 never are.
    ExponentTooLarge,
    /// A finite part has more than [`MAX_BITS`](crate::OrdinalNimber::MAX_BITS) bits.
    TooLarge,
    /// The terms of the result take more than 40,000 words in all.
    TooLong,
    /// The operation has used up its fixed allowance of work.
    TooMuchWork,
}

impl OrdinalError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match self {
            Self::DivisionByZero => NimberErrorKind::DivisionByZero,
            Self::OutOfRange | Self::ExponentTooLarge => NimberErrorKind::OutOfRange,
            Self::TooLarge | Self::TooLong => NimberErrorKind::TooLarge,
            Self::TooMuchWork => NimberErrorKind::OverBudget,
        }
    }
}

impl fmt::Display for OrdinalError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| match self {
            Self::DivisionByZero => write!(formatter, "division by zero"),
            Self::OutOfRange => write!(
                formatter,
                "out of range: ordinals must be below w^(w^{})",
                super::tower::PRIMES
            ),
            Self::ExponentTooLarge => {
                write!(formatter, "out of range: a number in an exponent of w is too large")
            }
            Self::TooLarge => write!(
                formatter,
                "the number does not fit in {} bits",
                super::OrdinalNimber::MAX_BITS
            ),
            Self::TooLong => write!(formatter, "the result is too large to write out"),
            Self::TooMuchWork => write!(formatter, "the result takes too much work to compute"),
        })
    }
}

impl core::error::Error for OrdinalError {}

/// The place and the cause of a failure to read an [`OrdinalNimber`](crate::OrdinalNimber).
///
/// ```
/// let error = "[w+x]".parse::<nimfield::OrdinalNimber>().unwrap_err();
/// assert_eq!(error.to_string(), "expected a number, w or '('");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseOrdinalError {
    position: usize,
    cause: Cause,
}

impl fmt::Display for ParseOrdinalError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| write!(formatter, "{}", self.cause))
    }
}

impl core::error::Error for ParseOrdinalError {}

impl ParseOrdinalError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match &self.cause {
            Cause::Expected(_) => NimberErrorKind::Syntax,
            Cause::UnknownName => NimberErrorKind::UnknownName,
            Cause::NegativeDifference => NimberErrorKind::OutOfRange,
            Cause::InfiniteDifference => NimberErrorKind::Undefined,
            Cause::TooDeep(_) | Cause::Number(ParseNimberError::TooLarge { .. }) => {
                NimberErrorKind::TooLarge
            }
            Cause::Number(error) => error.kind(),
            Cause::Arithmetic(error) => error.kind(),
        }
    }

    /// The byte offset in the text at which the fault lies.
    ///
    /// ```
    /// let error = "[w+x]".parse::<nimfield::OrdinalNimber>().unwrap_err();
    /// assert_eq!(error.position(), 3);
    /// ```
    #[must_use]
    pub fn position(&self) -> usize {
        self.position
    }

    pub(super) fn new(position: usize, cause: impl Into<Cause>) -> Self {
        Self { position, cause: cause.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Expected(&'static str),
    UnknownName,
    NegativeDifference,
    InfiniteDifference,
    TooDeep(usize),
    Number(ParseNimberError),
    Arithmetic(OrdinalError),
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Expected(detail) => write!(formatter, "expected {detail}"),
            Self::UnknownName => write!(
                formatter,
                "unknown name; square brackets hold numbers, w and variables that have a value"
            ),
            Self::NegativeDifference => {
                write!(formatter, "the difference is negative, and no ordinal is")
            }
            Self::InfiniteDifference => write!(
                formatter,
                "only finite ordinals can be subtracted; group them, as in [w + (5 - 1)]"
            ),
            Self::TooDeep(detail) => {
                write!(formatter, "the ordinal is nested more than {detail} deep")
            }
            Self::Number(error) => write!(formatter, "{error}"),
            Self::Arithmetic(error) => write!(formatter, "{error}"),
        }
    }
}

impl From<ParseNimberError> for Cause {
    fn from(error: ParseNimberError) -> Self {
        Self::Number(error)
    }
}

impl From<OrdinalError> for Cause {
    fn from(error: OrdinalError) -> Self {
        Self::Arithmetic(error)
    }
}
