//! A game's position, read whole from a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::blocks::split_line;
use super::decoded;
use super::preamble::{Preamble, may_be_heading};

const MAX_BYTES: u64 = 32 << 20;

/// The text, with its headings blanked so that the other lines keep their numbers.
///
/// A heading is a leading line that reads as one, and that `is_position` does not accept on its own.
pub fn read_position(path: &Path, is_position: impl Fn(&str) -> bool) -> Result<String> {
    let source: Box<dyn Read> = if path.as_os_str() == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).context("cannot open it")?)
    };
    let mut bytes = Vec::new();
    decoded(source).take(MAX_BYTES + 1).read_to_end(&mut bytes).context("cannot read it")?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "a position may take at most {} MiB", MAX_BYTES >> 20);

    let (mut rest, mut blanks, mut preamble) = (&bytes[..], String::new(), Preamble::default());
    while !rest.is_empty() {
        let (line, after) = split_line(rest);
        let text = String::from_utf8_lossy(line);
        if text.contains(|c| !is_separator(c)) {
            if !reads_as_title(&text) || !may_be_heading(line) || is_position(&text) {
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

/// Whether the line has a word, or only column names. A first row with a slip in it must not pass,
/// and nor must a label in front of data.
fn reads_as_title(line: &str) -> bool {
    let fields = || line.split(is_separator).filter(|field| !field.is_empty());
    let only_names = fields().all(|field| field.chars().all(char::is_alphabetic));
    let is_word = |run: &str| (only_names || run.chars().count() > 1) && !is_cells(run);
    let is_number = |field: &&str| field.starts_with(|c: char| c.is_ascii_digit());
    let is_edge = |field: &str| field.split_once('-').is_some_and(|(_, end)| is_number(&end));
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
        && fields().next().is_some_and(|first| !first.contains('.') && !is_edge(first))
        && fields().rev().take_while(is_number).count() < 2
}

/// Whether the letters look like a row of a board: pieces, and at most one other letter, repeated.
fn is_cells(letters: &str) -> bool {
    let mut others = letters.chars().filter(|c| !matches!(c, 'W' | 'B' | 'w' | 'b'));
    others.next().is_none_or(|first| others.next() == Some(first) && others.all(|c| c == first))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}
