//! What can be wrong with a line of input.

use std::{fmt, io};

use nimfield::ParseNimberError;

pub const MAX_LINE_MIB: usize = 16;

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
    #[error("expected two numbers, found 1 in {0}")]
    Lone(Excerpt),
    #[error("expected two numbers, found {0} cells in {1}; --columns chooses two")]
    Width(usize, Excerpt),
    #[error("empty field in {0}; --columns chooses the ones to read")]
    EmptyField(Excerpt),
    #[error("--columns asks for column {0}, which is empty or missing in {1}")]
    EmptyColumn(usize, Excerpt),
    #[error(
        "the table has {expected} columns, but {row} has {found}, so its cells may have shifted"
    )]
    Ragged { expected: usize, found: usize, row: Excerpt },
    #[error("{0} may be the sum of the other rows; remove it, or give it another label")]
    Total(Excerpt),
    #[error("a quote is never closed")]
    OpenQuote,
    #[error("{0} (if this line is a heading, --skip {1} drops it)")]
    FirstRow(Box<Fault>, u64),
    #[error(
        "{0} may be a row with a label or a slip in it; correct it, choose the numbers with --columns, or drop the line with --skip {1}"
    )]
    Doubtful(Excerpt, u64),
    #[error(
        "the text ends at {0} with no row of data; --columns reads a table with labels, and --binary reads raw pairs"
    )]
    NoRows(Excerpt),
    #[error("no heading has the columns {names} that --columns asks for; the nearest is {nearest}")]
    MissingHeading { names: Excerpt, nearest: Excerpt },
    #[error("two columns are called {0}; give --columns a position")]
    RepeatedHeading(Excerpt),
    #[error("unmatched or misplaced quote in {0}")]
    Quote(Excerpt),
    #[error("{0} mixes a comma and a semicolon, so it may be one number; use one separator")]
    MixedSeparators(Excerpt),
    #[error(
        "the row count is {stated}, but the number of rows is {found}; if it is no count, --skip {line} drops it"
    )]
    RowCount { stated: u64, found: u64, line: u64 },
    #[error("the last pair has {found} of its {expected} bytes; check the type given to --binary")]
    PartialPair { found: usize, expected: usize },
    #[error("the line is longer than {MAX_LINE_MIB} MiB")]
    LongLine,
    /// With the number of lines that the row has taken before this one.
    #[error("the row is longer than {MAX_LINE_MIB} MiB; a quote in it may never be closed")]
    LongRow(u64),
    #[error("cannot read: {0}")]
    Unreadable(io::Error),
}

impl Fault {
    pub fn at(self, line: u64) -> anyhow::Error {
        let line = if let Self::LongRow(taken) = self { line - taken } else { line };
        anyhow::Error::new(self).context(format!("line {line}"))
    }

    pub fn at_byte(self, offset: u64) -> anyhow::Error {
        anyhow::Error::new(self).context(format!("byte {offset}"))
    }
}

pub fn utf8(bytes: &[u8]) -> Result<&str, Fault> {
    str::from_utf8(bytes).map_err(|_| Fault::Encoding(bytes.into()))
}

/// The start of the user's text, shown in quotes and with control characters escaped.
#[derive(Clone, Debug)]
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
