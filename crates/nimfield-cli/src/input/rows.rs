//! The general parser: one line, as a person or a spreadsheet wrote it.

use nimfield::{BigNimber, Nim64, OrdinalNimber, ParseNimberError};

use super::fault::Fault;

pub enum Row {
    Empty,
    Lone(BigNimber),
    Pair(BigNimber, BigNimber),
}

pub fn parse(line: &[u8]) -> Result<Row, Fault> {
    let mut numbers = [BigNimber::ZERO; 2];
    let mut count = 0;
    let mut after_empty_field = false;
    let mut rest = line.trim_ascii();
    while !rest.is_empty() {
        let (field, after) = split_field(rest).ok_or_else(|| Fault::Quote(line.into()))?;
        if field.is_empty() {
            after_empty_field = true;
        } else if after_empty_field {
            return Err(Fault::EmptyField(line.into()));
        } else {
            match numbers.get_mut(count) {
                Some(slot) => *slot = parse_number(field)?,
                None => check_surplus(field)?,
            }
            count += 1;
        }
        rest = match after.trim_ascii_start() {
            [b',' | b';', next @ ..] => next.trim_ascii_start(),
            next => next,
        };
    }
    let [first, second] = numbers;
    match count {
        0 => Ok(Row::Empty),
        1 => Ok(Row::Lone(first)),
        2 if may_be_one_cell(line) => Err(Fault::MixedSeparators(line.into())),
        2 => Ok(Row::Pair(first, second)),
        _ => Err(Fault::Width(count, line.into())),
    }
}

pub fn parse_number(field: &[u8]) -> Result<BigNimber, Fault> {
    parse_field(field, |text| BigNimber::parse_within(text, OrdinalNimber::MAX_BITS))
}

/// A field after the second is only counted, so it is not worth a long conversion.
fn check_surplus(field: &[u8]) -> Result<(), Fault> {
    parse_field(field, |text| match text.parse::<Nim64>() {
        Ok(_) | Err(ParseNimberError::TooLarge { .. }) => Ok(()),
        Err(cause) => Err(cause),
    })
}

fn parse_field<T>(
    field: &[u8],
    parse: impl FnOnce(&str) -> Result<T, ParseNimberError>,
) -> Result<T, Fault> {
    let text = str::from_utf8(field).map_err(|_| Fault::Encoding(field.into()))?;
    parse(text).map_err(|cause| match cause {
        ParseNimberError::InvalidDigit(_) if is_scientific(text) => Fault::Rounded(field.into()),
        _ => Fault::Number(field.into(), cause),
    })
}

/// The first field without its quotes, and the text after it. `None` if a quote is astray.
pub fn split_field(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let is_separator = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b',' | b';');
    let [quote @ (b'"' | b'\''), inside @ ..] = text else {
        return Some(text.split_at(text.iter().position(is_separator).unwrap_or(text.len())));
    };
    let close = memchr::memchr(*quote, inside)?;
    let after = &inside[close + 1..];
    after.first().is_none_or(is_separator).then(|| (inside[..close].trim_ascii(), after))
}

/// Where semicolons part the cells, `1,5;` is one and a half, then an empty cell.
fn may_be_one_cell(line: &[u8]) -> bool {
    memchr::memchr(b';', line).is_some_and(|end| {
        line[..end].windows(2).any(|pair| pair[0] == b',' && pair[1].is_ascii_digit())
    })
}

fn is_scientific(text: &str) -> bool {
    text.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
        mantissa.starts_with(|c: char| c.is_ascii_digit())
            && mantissa.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','))
            && exponent.parse::<i32>().is_ok()
    })
}
