//! A list of heaps or coins has no shape, so a table's ids or a count would pass for its items.

use anyhow::{Result, anyhow};

use super::blocks::lines;
use super::cells::{Cells, Delimiter};
use super::plain;
use super::preamble::Heading;
use crate::output::tell;

/// Refuses rows that may hold more than a list. `text` starts on `line`, under `heading`.
pub fn check(text: &[u8], line: u64, heading: Option<&Heading>, item: &str) -> Result<()> {
    let mut cells = Cells::default();
    // The line, the width and the first number of the top row.
    let mut top = None;
    let (mut height, mut count, mut is_rectangle, mut counts_up) = (0, 0, true, true);
    for (text, line) in lines(text).zip(line..) {
        cells.split_alone(text).map_err(|fault| fault.at(line))?;
        let mut filled = cells.iter().filter(|cell| !cell.is_empty());
        let Some(first) = filled.next().map(plain::cell) else { continue };
        let width = 1 + filled.count();
        let (_, top_width, start) = *top.get_or_insert((line, width, first));
        is_rectangle &= width == top_width;
        counts_up &= matches!(start, Some(start @ (0 | 1)) if first == Some(start + height));
        (height, count) = (height + 1, count + width);
    }
    let Some((line, width, first)) = top else { return Ok(()) };

    let below = (count - width) as u64;
    if width == 1 && height > 1 && first == Some(below) {
        let doubt = format!("line {line}: {below} may be a {item}, or the count of those below it");
        if !is_rectangle {
            return Err(anyhow!("{doubt}; --skip {line} drops it, or put all {item}s on one line"));
        }
        tell(format_args!("note: {doubt}; it is read as a {item}, and --skip {line} drops it"));
    }
    // The words of a title name columns only if they match the rows.
    let is_table = heading.is_some_and(|heading| match heading.delimiter {
        _ if height == 1 && !heading.has_ids => false,
        Delimiter::Spaces => is_rectangle && heading.width == width,
        _ => heading.width > 1,
    });
    if width > 1 && (is_table || (is_rectangle && height > 1 && counts_up)) {
        return Err(anyhow!(
            "line {line}: this is a table of {width} columns, and not all may be {item}s; --columns chooses those that are"
        ));
    }
    Ok(())
}
