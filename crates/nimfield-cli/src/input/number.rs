//! One cell as a number.

use nimfield::{BigNimber, Nim64, OrdinalNimber, ParseNimberError};

use super::fault::{Fault, utf8};

pub fn parse_number(cell: &[u8]) -> Result<BigNimber, Fault> {
    let text = utf8(cell)?;
    BigNimber::parse_within(text, OrdinalNimber::MAX_BITS).map_err(|cause| match cause {
        ParseNimberError::InvalidDigit(_) if is_scientific(text) => Fault::Rounded(cell.into()),
        _ => Fault::Number(cell.into(), cause),
    })
}

/// Whether the cell is a number of any size. It takes no long conversion.
pub fn is_number(cell: &[u8]) -> bool {
    let parsed = str::from_utf8(cell).map(str::parse::<Nim64>);
    matches!(parsed, Ok(Ok(_) | Err(ParseNimberError::TooLarge { .. })))
}

fn is_scientific(text: &str) -> bool {
    text.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
        mantissa.starts_with(|c: char| c.is_ascii_digit())
            && mantissa.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','))
            && exponent.parse::<i32>().is_ok()
    })
}
