//! What can be wrong with a line of input.

use std::{fmt, io};

use nimfield::ParseNimberError;

use super::blocks::MAX_LINE_MIB;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}: {1}")]
    Number(Excerpt, ParseNimberError),
    #[error(
        "{0} is in scientific notation, which spreadsheets round; save the column as text, with every digit"
    )]
    Rounded(Excerpt),
    #[error("{0} is not UTF-8 text")]
    Encoding(Excerpt),
    #[error("expected two numbers, found {0} in {1}")]
    Width(usize, Excerpt),
    #[error("empty field in {0}")]
    EmptyField(Excerpt),
    #[error("unmatched or misplaced quote in {0}")]
    Quote(Excerpt),
    #[error("{0} mixes a comma and a semicolon, so it may be one number; use one separator")]
    MixedSeparators(Excerpt),
    #[error("the row count is {stated}, but the number of rows is {found}")]
    RowCount { stated: u64, found: u64 },
    #[error("the line is longer than {MAX_LINE_MIB} MiB")]
    LongLine,
    #[error("cannot read: {0}")]
    Unreadable(io::Error),
}

impl Fault {
    pub fn at(self, line: u64) -> anyhow::Error {
        anyhow::Error::new(self).context(format!("line {line}"))
    }
}

/// The start of the user's text, shown in quotes and with control characters escaped.
#[derive(Debug)]
pub struct Excerpt(String);

impl From<&[u8]> for Excerpt {
    fn from(text: &[u8]) -> Self {
        const SHOWN_BYTES: usize = 72;
        let start = String::from_utf8_lossy(&text[..text.len().min(SHOWN_BYTES)]);
        let more = if text.len() > SHOWN_BYTES { "..." } else { "" };
        Self(format!("{start}{more}"))
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}
