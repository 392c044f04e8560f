//! A game's position, read whole from a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::blocks::split_line;
use super::preamble::{Preamble, may_be_heading};

const LARGEST: u64 = 32 << 20;

/// The text, with its headings blanked so that the other lines keep their numbers.
///
/// A heading is a leading line with a letter that `is_position` does not accept on its own.
pub fn read_position(path: &Path, is_position: impl Fn(&str) -> bool) -> Result<String> {
    let source: Box<dyn Read> = if path.as_os_str() == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).context("cannot open it")?)
    };
    let mut bytes = Vec::new();
    super::stream::decoded(source).take(LARGEST + 1).read_to_end(&mut bytes).context("cannot read it")?;
    ensure!(bytes.len() as u64 <= LARGEST, "a position may take at most {} MiB", LARGEST >> 20);

    let (mut rest, mut blanks, mut preamble) = (&bytes[..], String::new(), Preamble::default());
    while !rest.is_empty() {
        let (line, after) = split_line(rest);
        let text = String::from_utf8_lossy(line);
        if text.contains(|c: char| !c.is_whitespace() && !matches!(c, ',' | ';' | '"')) {
            // A row of a board with a slip in it must not pass for a title.
            let first_word = text.split_whitespace().next().unwrap_or_default();
            let is_wordy = text.contains(char::is_alphabetic) && !first_word.contains('.');
            if !is_wordy || !may_be_heading(line) || is_position(&text) {
                break;
            }
            preamble.note_heading(line, blanks.len() as u64 + 1);
        }
        blanks.push('\n');
        rest = after;
    }
    preamble.close();
    Ok(blanks + &String::from_utf8_lossy(rest))
}
