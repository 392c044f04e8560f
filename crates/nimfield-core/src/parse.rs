//! The spellings of a nimber.

use core::{error::Error, fmt};

use crate::element::Element;
use crate::error_kind::NimberErrorKind;
use crate::padding::padded;

/// Why a text is not a nimber.
///
/// ```
/// # use nimfield::{Nim8, ParseNimberError};
/// assert_eq!("-1".parse::<Nim8>(), Err(ParseNimberError::Negative));
/// assert_eq!("256".parse::<Nim8>(), Err(ParseNimberError::TooLarge { bits: 8 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseNimberError {
    /// There are no digits.
    Empty,
    /// There is a minus sign.
    Negative,
    /// This character is no digit in the number's base.
    InvalidDigit(char),
    /// The value is well formed, but too wide.
    TooLarge {
        /// The most bits that would have fitted.
        bits: u32,
    },
}

impl ParseNimberError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match self {
            Self::Empty | Self::InvalidDigit(_) => NimberErrorKind::Syntax,
            Self::Negative | Self::TooLarge { .. } => NimberErrorKind::OutOfRange,
        }
    }
}

impl fmt::Display for ParseNimberError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| match self {
            Self::Empty => formatter.write_str("the number has no digits"),
            Self::Negative => formatter.write_str("a nimber cannot be negative"),
            Self::InvalidDigit(found) => write!(formatter, "{found:?} is not a digit here"),
            Self::TooLarge { bits } => write!(formatter, "the number does not fit in {bits} bits"),
        })
    }
}

impl Error for ParseNimberError {}

pub(crate) fn parse<T: Element>(text: &str) -> Result<T, ParseNimberError> {
    let (radix, digits) = split_radix(text)?;
    // Overflow does not end the scan, so that `TooLarge` means "otherwise well formed".
    let mut value = Some(0_u128);
    for character in digits.chars().filter(|&character| character != '_') {
        let digit = character.to_digit(radix).ok_or(ParseNimberError::InvalidDigit(character))?;
        value = value.and_then(|sum| match u64::try_from(sum) {
            // The usual case needs no check.
            Ok(narrow) => Some(u128::from(narrow) * u128::from(radix) + u128::from(digit)),
            Err(_) => sum.checked_mul(radix.into())?.checked_add(digit.into()),
        });
    }
    let fitted = value.filter(|&value| T::from_raw_bits(value).raw_bits() == value);
    fitted.map(T::from_raw_bits).ok_or(ParseNimberError::TooLarge { bits: T::WIDTH })
}

/// Removes the sign and the prefix, and leaves at least one character other than `_`.
fn split_radix(text: &str) -> Result<(u32, &str), ParseNimberError> {
    let unsigned = text.strip_prefix(['*', '+']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'_', ..] => return Err(ParseNimberError::InvalidDigit('_')),
        _ if unsigned.starts_with(['-', '\u{2212}']) => return Err(ParseNimberError::Negative),
        _ => (10, unsigned),
    };
    if digits.bytes().all(|byte| byte == b'_') {
        return Err(ParseNimberError::Empty);
    }
    Ok((radix, digits))
}
