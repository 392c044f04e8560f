//! Why an operation or a parse has no result.

use nimfield_core::ParseNimberError;
use thiserror::Error;

/// The reason that an operation on an [`OrdinalNimber`](crate::OrdinalNimber) has no result.
///
/// ```
/// use nimfield_big::{OrdinalError, OrdinalNimber};
///
/// assert_eq!(OrdinalNimber::from(0).inverse(), Err(OrdinalError::DivisionByZero));
/// ```
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum OrdinalError {
    /// Zero has no inverse.
    #[error("division by zero")]
    DivisionByZero,
    /// The ordinal needs a prime whose constant is not in the table.
    #[error("out of range: ordinals must be below w^(w^{})", super::tower::PRIMES)]
    OutOfRange,
    /// A number inside an exponent of omega is too large. Those below 2^54 never are.
    #[error("out of range: a number in an exponent of w is too large")]
    ExponentTooLarge,
    /// A finite part has more than [`MAX_BITS`](crate::OrdinalNimber::MAX_BITS) bits.
    #[error("the number does not fit in {} bits", super::OrdinalNimber::MAX_BITS)]
    TooLarge,
    /// The terms of the result take more than 40,000 words in all.
    #[error("the result is too large to write out")]
    TooLong,
    /// The operation has used up its fixed allowance of work.
    #[error("the result takes too much work to compute")]
    TooMuchWork,
}

/// The place and the cause of a failure to read an [`OrdinalNimber`](crate::OrdinalNimber).
///
/// ```
/// let error = "[w+x]".parse::<nimfield_big::OrdinalNimber>().unwrap_err();
/// assert_eq!(error.to_string(), "expected a number, w or '('");
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{cause}")]
#[non_exhaustive]
pub struct ParseOrdinalError {
    position: usize,
    cause: Cause,
}

impl ParseOrdinalError {
    /// The byte offset in the text at which the fault lies.
    ///
    /// ```
    /// let error = "[w+x]".parse::<nimfield_big::OrdinalNimber>().unwrap_err();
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

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(super) enum Cause {
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("the ordinal is nested more than {0} deep")]
    TooDeep(usize),
    #[error(transparent)]
    Number(#[from] ParseNimberError),
    #[error(transparent)]
    Arithmetic(#[from] OrdinalError),
}
