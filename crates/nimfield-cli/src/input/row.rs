//! The general parser: one line, as a person or a spreadsheet wrote it.

use nimfield::{Nim64, ParseNimberError};

use super::fault::Fault;

pub enum Row {
    Empty,
    Lone(Nim64),
    Pair(Nim64, Nim64),
}

pub fn parse(line: &[u8]) -> Result<Row, Fault> {
    let mut numbers = [Nim64::ZERO; 2];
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
            let number = parse_number(field)?;
            if let Some(slot) = numbers.get_mut(count) {
                *slot = number;
            }
            count += 1;
        }
        rest = match after.trim_ascii_start() {
            [b',' | b';', next @ ..] => next.trim_ascii_start(),
            next => next,
        };
    }
    match count {
        0 => Ok(Row::Empty),
        1 => Ok(Row::Lone(numbers[0])),
        2 if may_be_one_cell(line) => Err(Fault::MixedSeparators(line.into())),
        2 => Ok(Row::Pair(numbers[0], numbers[1])),
        _ => Err(Fault::Width(count, line.into())),
    }
}

pub fn parse_number(field: &[u8]) -> Result<Nim64, Fault> {
    let text = str::from_utf8(field).map_err(|_| Fault::Encoding(field.into()))?;
    text.parse().map_err(|cause| match cause {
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
