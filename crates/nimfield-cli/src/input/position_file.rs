//! A game's position, read whole from a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use nimfield::games::Form;

use super::blocks::lines;
use super::cells::Delimiter;
use super::encoding::decoded;
use super::fault::{Fault, utf8};
use super::heading::Shape;
use super::number::parse_number;
use super::preamble::{Heading, Preamble};
use super::rows::{Layout, Rows};
use super::selection::Selection;
use super::{list, parts};
use crate::options::refuse_call;

const MAX_MIB: usize = 32;

/// The text of the rows, with the lines above them blanked so that they keep their numbers.
pub fn read_position(path: &Path, selection: &Selection, shape: Shape) -> Result<String> {
    match (shape, selection.columns.len()) {
        (Shape::Game(Form::Board(_)), 1..) => {
            refuse_call("a board is read whole, so --columns cannot apply")
        }
        (Shape::Game(Form::Pairs | Form::Edges), 1 | 3..) => {
            refuse_call("--columns takes two columns in this game")
        }
        _ => {}
    }
    let bytes = read_all(path)?;
    let mut preamble = Preamble::new(selection, shape);
    let (mut rest, mut line) = (&bytes[..], 1);
    let layout = preamble.skip(&mut rest, &mut line)?;
    let mut text = "\n".repeat(line as usize - 1);
    let mut rows = Rows::default();
    match (layout, shape) {
        (Some(layout @ Layout::Columns { .. }), _) => rows.layout = layout,
        (_, Shape::Game(Form::Heaps)) => {
            list::check(rest, line, preamble.heading.as_ref(), "heap")?
        }
        (_, Shape::Game(Form::Coins)) => {
            list::check(rest, line, preamble.heading.as_ref(), "coin")?
        }
        (_, Shape::Parts) => refuse_columns(preamble.heading.as_ref())?,
        _ => {}
    }
    for row in lines(rest) {
        copy_row(row, shape, &mut rows, &mut text).map_err(|fault| preamble.blame(fault, line))?;
        // With a line end, the game names the line of a fault.
        text.push('\n');
        line += 1;
    }
    rows.finish(line)?;
    // An empty position is the game's to refuse, in its own words.
    preamble.finish(1)?;
    Ok(text)
}

/// Refuses a table, where the number in a column such as `score` would pass for one more heap.
fn refuse_columns(heading: Option<&Heading>) -> Result<()> {
    match heading.filter(|heading| heading.width > 1 && heading.delimiter != Delimiter::Spaces) {
        Some(Heading { line, text, .. }) => bail!(
            "line {line}: {text} names several columns; choose those of a part with --columns"
        ),
        None => Ok(()),
    }
}

fn read_all(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> = if path.as_os_str() == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).context("cannot open it")?)
    };
    let mut bytes = Vec::new();
    let mut source = decoded(source)?.take((MAX_MIB << 20) as u64 + 1);
    source.read_to_end(&mut bytes).map_err(Fault::Unreadable)?;
    if bytes.len() > MAX_MIB << 20 {
        bail!("line {}: a position may take at most {MAX_MIB} MiB", lines(&bytes).count());
    }
    Ok(bytes)
}

/// Appends the chosen columns, or else all of the line.
fn copy_row(line: &[u8], shape: Shape, rows: &mut Rows, text: &mut String) -> Result<(), Fault> {
    if let Layout::Whole { .. } = rows.layout {
        if shape == Shape::Parts {
            return parts::copy(line, text);
        }
        return utf8(line).map(|line| text.push_str(line));
    }
    for cell in rows.read(line)?.into_iter().flatten() {
        if shape != Shape::Parts {
            parse_number(cell)?;
        }
        text.extend([utf8(cell)?, " "]);
    }
    Ok(())
}
