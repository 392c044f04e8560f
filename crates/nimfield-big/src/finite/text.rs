//! Parsing and printing, with the spellings of the fixed widths.

use std::fmt;
use std::str::FromStr;

use nimfield_core::{Nim128, ParseNimberError};
use num_bigint::BigUint;

use super::BigNimber;

impl BigNimber {
    /// Parses untrusted text: like `parse`, but a number far past `bits` bits is refused in linear
    /// time, before the costly conversion from decimal.
    ///
    /// # Errors
    ///
    /// If the text is not a number, or the number has more than `bits` bits.
    ///
    /// ```
    /// # use nimfield::{BigNimber, ParseNimberError};
    /// assert_eq!(BigNimber::parse_within("0x7ff", 11), Ok(BigNimber::from(2047)));
    /// assert_eq!(BigNimber::parse_within("2048", 11), Err(ParseNimberError::TooLarge { bits: 11 }));
    /// ```
    pub fn parse_within(text: &str, bits: u32) -> Result<Self, ParseNimberError> {
        let too_large = ParseNimberError::TooLarge { bits };
        let value = parse(text, |digits| {
            // The number is at least radix^(length - 1). One spare bit covers rounding.
            let least_bits = (digits.text.len() - 1) as f64 * f64::from(digits.radix).log2();
            if least_bits > f64::from(bits) + 1.0 { Err(too_large) } else { Ok(digits.value()) }
        })?;
        if value.bits() > bits.into() { Err(too_large) } else { Ok(value) }
    }
}

impl FromStr for BigNimber {
    type Err = ParseNimberError;

    fn from_str(text: &str) -> Result<Self, ParseNimberError> {
        parse(text, |digits| Ok(digits.value()))
    }
}

/// Leaves the syntax to the fixed width, whose `TooLarge` means "otherwise well formed".
fn parse(
    text: &str,
    convert_long: impl FnOnce(Digits) -> Result<BigNimber, ParseNimberError>,
) -> Result<BigNimber, ParseNimberError> {
    match text.parse::<Nim128>() {
        Err(ParseNimberError::TooLarge { .. }) => convert_long(Digits::of(text)),
        short => short.map(BigNimber::from),
    }
}

/// The significant digits of a well-formed number other than zero.
struct Digits {
    radix: u32,
    text: Vec<u8>,
}

impl Digits {
    fn of(text: &str) -> Self {
        let (radix, digits) = match text.trim_start_matches(['*', '+']).as_bytes() {
            [b'0', b'x' | b'X', digits @ ..] => (16, digits),
            [b'0', b'o' | b'O', digits @ ..] => (8, digits),
            [b'0', b'b' | b'B', digits @ ..] => (2, digits),
            digits => (10, digits),
        };
        let digits = digits.iter().copied().filter(|&byte| byte != b'_');
        Self { radix, text: digits.skip_while(|&byte| byte == b'0').collect() }
    }

    fn value(&self) -> BigNimber {
        BigUint::parse_bytes(&self.text, self.radix).expect("the digits were checked").into()
    }
}

macro_rules! format_as_big_integer {
    ($($format:ident),*) => {$(
        impl fmt::$format for BigNimber {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.to_u128() {
                    Some(value) => fmt::$format::fmt(&value, formatter),
                    None => fmt::$format::fmt(&BigUint::from(self), formatter),
                }
            }
        }
    )*};
}

format_as_big_integer!(Display, LowerHex, UpperHex, Binary, Octal);

impl fmt::Debug for BigNimber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "BigNimber({self})")
    }
}
