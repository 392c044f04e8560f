//! The rows of a table: which of each line's cells are its data.

use super::cells::{Cells, Delimiter};
use super::fault::{Fault, MAX_LINE_MIB};

/// The labels of a spreadsheet's sums, which would pass for one more row.
const TOTALS: [&str; 4] = ["total", "totals", "subtotal", "grand total"];

#[derive(Clone)]
pub enum Layout {
    /// Every cell is data, and each line may have its own delimiter.
    Whole {
        /// The tabs in front of the first row.
        indent: usize,
    },
    /// Some cells are data. A row of another width than the rest may have its cells shifted.
    Columns {
        delimiter: Delimiter,
        indices: Vec<usize>,
        /// The heading's width, without and with its last empty cells.
        heading: Option<[usize; 2]>,
        /// That of the first row.
        width: Option<usize>,
    },
}

impl Default for Layout {
    fn default() -> Self {
        Self::Whole { indent: 0 }
    }
}

#[derive(Default)]
pub struct Rows {
    pub layout: Layout,
    cells: Cells,
    /// The lines that the open record has taken.
    open_lines: u64,
}

impl Rows {
    /// The data of the row that ends on this line, if one does.
    pub fn read(&mut self, line: &[u8]) -> Result<Option<impl Iterator<Item = &[u8]>>, Fault> {
        let cells = &mut self.cells;
        let (range, indices) = match &mut self.layout {
            Layout::Whole { indent } => (read_whole(cells, line, *indent)?, &[][..]),
            Layout::Columns { delimiter, indices, heading, width } => {
                if cells.is_open() && cells.size() + line.len() > MAX_LINE_MIB << 20 {
                    return Err(Fault::LongRow(self.open_lines));
                }
                if cells.is_open() { cells.resume(line) } else { cells.split(line, *delimiter) }?;
                self.open_lines = if cells.is_open() { self.open_lines + 1 } else { 0 };
                if cells.is_open() || cells.filled_len() == 0 {
                    return Ok(None);
                }
                check_width(cells, line, *heading, width)?;
                if let Some(index) = indices.iter().find(|&&index| cells.get(index).is_empty()) {
                    return Err(Fault::EmptyColumn(index + 1, line.into()));
                }
                if TOTALS.iter().any(|label| cells.get(0).eq_ignore_ascii_case(label.as_bytes())) {
                    return Err(Fault::Total(line.into()));
                }
                (0..0, &indices[..])
            }
        };
        let is_empty = range.is_empty() && indices.is_empty();
        let data = range.chain(indices.iter().copied()).map(|index| self.cells.get(index));
        Ok((!is_empty).then_some(data))
    }

    /// Whether any line of `text` can be read without the lines before it.
    pub fn lines_stand_alone(&self, text: &[u8]) -> bool {
        match self.layout {
            Layout::Whole { .. } => true,
            Layout::Columns { width, .. } => {
                width.is_some() && !self.cells.is_open() && memchr::memchr(b'"', text).is_none()
            }
        }
    }

    /// Checks that the last record is whole. `end` is the number of the line after the last.
    pub fn finish(&self, end: u64) -> anyhow::Result<()> {
        match self.open_lines {
            0 => Ok(()),
            lines => Err(Fault::OpenQuote.at(end - lines)),
        }
    }
}

/// The number of empty cells in front of a tab-separated line.
pub fn indent(cells: &Cells) -> usize {
    let is_tabbed = cells.delimiter() == Delimiter::Tab;
    cells.iter().take_while(|cell| is_tabbed && cell.is_empty()).count()
}

fn read_whole(
    cells: &mut Cells,
    line: &[u8],
    expected_indent: usize,
) -> Result<std::ops::Range<usize>, Fault> {
    cells.split_alone(line)?;
    let end = cells.filled_len();
    let start = indent(cells).min(end);
    let is_shifted = cells.delimiter() == Delimiter::Tab && end > 0 && start != expected_indent;
    if is_shifted || (start..end).any(|index| cells.get(index).is_empty()) {
        return Err(Fault::EmptyField(line.into()));
    }
    if cells.delimiter() == Delimiter::Comma && may_be_one_cell(line) {
        return Err(Fault::MixedSeparators(line.into()));
    }
    Ok(start..end)
}

/// Where semicolons part the cells, `1,5;` is one and a half, then an empty cell.
fn may_be_one_cell(line: &[u8]) -> bool {
    memchr::memchr(b';', line).is_some_and(|end| {
        line[..end].windows(2).any(|pair| pair[0] == b',' && pair[1].is_ascii_digit())
    })
}

fn check_width(
    cells: &Cells,
    line: &[u8],
    heading: Option<[usize; 2]>,
    width: &mut Option<usize>,
) -> Result<(), Fault> {
    let found = cells.len();
    let expected = match (*width, heading) {
        (Some(width), _) => width,
        (None, Some([named, all])) if found < named || cells.filled_len() > all => all,
        (None, _) => found,
    };
    *width = Some(expected);
    if found == expected {
        Ok(())
    } else {
        Err(Fault::Ragged { expected, found, row: line.into() })
    }
}
