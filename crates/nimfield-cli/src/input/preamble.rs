//! What may stand before the first row: headings, empty lines and a row count.

use anyhow::Result;

use super::blocks::split_line;
use super::fault::{Excerpt, Fault};
use super::row::{self, Row};
use crate::output::tell;

/// Headings past this many are counted rather than quoted.
const QUOTED_HEADINGS: u64 = 5;

#[derive(Default)]
pub struct Preamble {
    over: bool,
    headings: u64,
    row_count: Option<RowCount>,
}

struct RowCount {
    stated: u64,
    line: u64,
}

impl Preamble {
    /// Returns `text` from its first row on, and advances `line` past what was skipped.
    pub fn skip<'a>(&mut self, mut text: &'a [u8], line: &mut u64) -> &'a [u8] {
        while !self.over && !text.is_empty() {
            let (first, rest) = split_line(text);
            match row::parse(first) {
                Ok(Row::Empty) => {}
                Ok(Row::Lone(count)) if self.row_count.is_none() && count.bits() <= 64 => {
                    let stated = count.limbs().first().copied().unwrap_or(0);
                    self.row_count = Some(RowCount { stated, line: *line });
                }
                Err(_) if may_be_heading(first) => {
                    self.note_heading(first, *line);
                }
                _ => {
                    self.close();
                    break;
                }
            }
            text = rest;
            *line += 1;
        }
        text
    }

    /// Checks the row count, if there was one, at the end of the input.
    pub fn finish(&mut self, found: u64) -> Result<()> {
        self.close();
        match self.row_count {
            Some(RowCount { stated, line }) if stated != found => {
                Err(Fault::RowCount { stated, found }.at(line))
            }
            _ => Ok(()),
        }
    }

    pub fn note_heading(&mut self, text: &[u8], line: u64) {
        self.headings += 1;
        if self.headings <= QUOTED_HEADINGS {
            tell(format_args!("note: line {line}: skipped the heading {}", Excerpt::from(text)));
        }
    }

    pub fn close(&mut self) {
        if !self.over && self.headings > QUOTED_HEADINGS {
            tell(format_args!("note: skipped {} heading lines in all", self.headings));
        }
        self.over = true;
    }
}

/// Text has no NUL, so a binary file cannot pass for a page of headings.
pub fn may_be_heading(line: &[u8]) -> bool {
    !line.contains(&0) && !begins_with_number(line) && !begins_with_placeholder(line)
}

/// Whether a digit comes before any letter or `#`.
///
/// Punctuation is passed over so that `-5`, `.5` and `(5)` are bad rows, and not headings.
fn begins_with_number(line: &[u8]) -> bool {
    line.utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars())
        .find(|&c| c.is_alphanumeric() || c == '#')
        .is_some_and(char::is_numeric)
}

/// Whether the first field is what programs export for a number that they lack.
///
/// To skip such a row would put every later result beside the wrong pair.
fn begins_with_placeholder(line: &[u8]) -> bool {
    const WORDS: [&str; 8] = ["nan", "inf", "infinity", "na", "n/a", "#n/a", "null", "none"];
    row::split_field(line.trim_ascii()).is_some_and(|(field, _)| {
        let field = field.strip_prefix(b"-").unwrap_or(field);
        let spreadsheet_error = matches!(field, [b'#', b'A'..=b'Z', .., b'!' | b'?']);
        spreadsheet_error || WORDS.iter().any(|word| field.eq_ignore_ascii_case(word.as_bytes()))
    })
}
