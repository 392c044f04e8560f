//! What stands before the first row: skipped lines, titles, column names and a row count.

use anyhow::Result;

use super::blocks::split_line;
use super::cells::{Cells, Delimiter, without_padding};
use super::fault::{Excerpt, Fault};
use super::heading::{Role, Shape, role};
use super::number::{is_number, parse_number};
use super::rows::{Layout, indent};
use super::selection::Selection;
use crate::output::tell;

/// Headings past this many are counted rather than quoted.
const QUOTED_HEADINGS: u64 = 5;

/// Headings of a column that numbers the rows.
const ID_NAMES: [&str; 10] = ["", "#", "game", "id", "index", "key", "n", "no", "no.", "row"];

/// The last heading.
pub struct Heading {
    pub line: u64,
    pub text: Excerpt,
    pub delimiter: Delimiter,
    /// The number of its cells, up to the last that is not empty.
    pub width: usize,
    pub has_ids: bool,
}

#[derive(Default)]
pub struct Preamble {
    selection: Selection,
    shape: Shape,
    cells: Cells,
    is_over: bool,
    headings: u64,
    /// Notes of headings, which wait while one is in doubt.
    notes: Vec<String>,
    has_names: bool,
    pub heading: Option<Heading>,
    /// A line that is a damaged row, unless column names follow it.
    doubt: Option<(u64, Excerpt)>,
    /// The line and the width of a title that has numbers in the chosen positions.
    title_with_numbers: Option<(u64, usize)>,
    /// The line of the count, and what it states.
    row_count: Option<(u64, u64)>,
    /// The line of the first row, unless it has shown itself to be one.
    unproven_row: Option<u64>,
}

/// What a line turned out to be.
enum Found {
    Nothing,
    /// The heading of the chosen columns, after which every line is a row.
    Heading(Layout),
    FirstRow(Layout),
}

impl Preamble {
    pub fn new(selection: &Selection, shape: Shape) -> Self {
        Self { selection: selection.clone(), shape, ..Self::default() }
    }

    /// Moves `text` and `line` on to the first row. Returns the layout once, when it is known.
    pub fn skip(&mut self, text: &mut &[u8], line: &mut u64) -> Result<Option<Layout>> {
        while !self.is_over && !text.is_empty() {
            let (first, rest) = split_line(text);
            let found = self.read(first, *line).map_err(|fault| fault.at(*line))?;
            if !matches!(found, Found::FirstRow(_)) {
                (*text, *line) = (rest, *line + 1);
            }
            if let Found::Heading(layout) | Found::FirstRow(layout) = found {
                return self.close().map(|()| Some(layout));
            }
        }
        Ok(None)
    }

    /// Places a fault of the rows. If it is in the first, that may be a heading after all.
    pub fn blame(&self, fault: Fault, line: u64) -> anyhow::Error {
        let is_first = self.unproven_row == Some(line);
        if is_first { Fault::FirstRow(Box::new(fault), line) } else { fault }.at(line)
    }

    /// Checks, at the end of the input, that the rows are what the lines above them promised.
    pub fn finish(&mut self, found: u64) -> Result<()> {
        let lacks_heading = !self.is_over && self.selection.names().next().is_some();
        if let Some(heading) = self.heading.as_ref().filter(|_| lacks_heading) {
            return Err(self.missing_heading(heading.text.clone()).at(heading.line));
        }
        self.close()?;
        match (self.row_count, &self.heading) {
            (Some((line, stated)), _) if stated != found => {
                Err(Fault::RowCount { stated, found, line }.at(line))
            }
            (None, Some(heading)) if found == 0 => {
                Err(Fault::NoRows(heading.text.clone()).at(heading.line))
            }
            _ => Ok(()),
        }
    }

    fn close(&mut self) -> Result<()> {
        if let Some((line, text)) = self.doubt.take() {
            return Err(Fault::Doubtful(text, line).at(line));
        }
        if !self.is_over && self.headings > QUOTED_HEADINGS {
            tell(format_args!("note: skipped {} heading lines in all", self.headings));
        }
        self.is_over = true;
        Ok(())
    }

    fn read(&mut self, text: &[u8], line: u64) -> Result<Found, Fault> {
        if line <= self.selection.skip || without_padding(text).is_empty() {
            return Ok(Found::Nothing);
        }
        if let Some(found) = self.find_columns(text, line)? {
            return Ok(found);
        }
        let Some(role) = self.split_and_judge(text)? else { return Ok(Found::Nothing) };
        let by_name = self.selection.names().next().is_some();
        match role {
            Role::Row if self.take_row_count(text, line)? => {}
            Role::Row
                if by_name && self.cells.iter().filter(|cell| is_number(cell)).count() > 1 =>
            {
                let heading = self.heading.as_ref().map(|heading| heading.text.clone());
                return Err(self.missing_heading(heading.unwrap_or_else(|| text.into())));
            }
            _ if by_name => self.note_heading(text, line, role),
            Role::Row => return self.first_row(text, line),
            Role::Doubtful => {
                self.doubt.get_or_insert((line, text.into()));
                self.tell_of(text, line);
            }
            Role::Title | Role::Names => {
                self.note_heading(text, line, role);
                if role == Role::Names {
                    return self.heading_by_position(text);
                }
            }
        }
        Ok(Found::Nothing)
    }

    /// Leaves the line in `cells`. `None` if they are all empty.
    fn split_and_judge(&mut self, text: &[u8]) -> Result<Option<Role>, Fault> {
        if self.cells.split_alone(text).is_err() {
            if self.cells.is_open() && self.selection.columns.len() > self.selection.names().count()
            {
                return Ok(Some(Role::Row));
            }
            // A title may use quotes as it likes.
            let unquoted =
                Vec::from_iter(text.iter().map(|&byte| if byte == b'"' { b' ' } else { byte }));
            self.cells.split_alone(&unquoted)?;
        }
        Ok((self.cells.filled_len() > 0).then(|| self.role(text)))
    }

    fn role(&self, text: &[u8]) -> Role {
        role(text, &self.cells, self.shape, self.heading.is_some())
    }

    /// Whether the line's quotes fit this delimiter. If not, it names no columns.
    fn splits_at(&mut self, text: &[u8], delimiter: Delimiter) -> bool {
        self.cells.split(text, delimiter).is_ok() && !self.cells.is_open()
    }

    /// Looks for the chosen names or, if there are none, for numbers in the chosen positions.
    fn find_columns(&mut self, text: &[u8], line: u64) -> Result<Option<Found>, Fault> {
        if self.selection.columns.is_empty() {
            return Ok(None);
        }
        for delimiter in Delimiter::candidates(text) {
            if !self.splits_at(text, delimiter) {
                continue;
            }
            let Some(indices) = self.selection.indices(&self.cells)? else { continue };
            if self.selection.names().next().is_some() {
                self.remember_heading(text, line);
                return Ok(Some(Found::Heading(self.columns(indices, true))));
            }
            let is_spaced = delimiter == Delimiter::Spaces;
            if indices.iter().all(|&index| is_number(self.cells.get(index))) {
                if is_spaced && self.role(text) == Role::Title {
                    self.title_with_numbers = Some((line, self.cells.len()));
                    break;
                }
                // Above `bob 4`, the title `Alice 5` may be a row too.
                let is_alike =
                    |top: &&Heading| self.title_with_numbers == Some((top.line, self.cells.len()));
                if let Some(top) = self.heading.as_ref().filter(|top| is_spaced && is_alike(top)) {
                    self.doubt.get_or_insert((top.line, top.text.clone()));
                }
                return Ok(Some(Found::FirstRow(self.columns(indices, false))));
            }
            // Spaces inside a cell part nothing.
            if delimiter == Delimiter::Comma || self.cells.len() > indices.len() {
                break;
            }
        }
        Ok(None)
    }

    /// The heading of the chosen positions, if the line names each of them.
    fn heading_by_position(&mut self, text: &[u8]) -> Result<Found, Fault> {
        if !self.splits_at(text, self.cells.delimiter()) {
            return Ok(Found::Nothing);
        }
        let indices = self.selection.indices(&self.cells)?.unwrap_or_default();
        let is_name = |&index: &usize| !self.cells.get(index).is_empty();
        if indices.is_empty() || !indices.iter().all(is_name) {
            return Ok(Found::Nothing);
        }
        Ok(Found::Heading(self.columns(indices, true)))
    }

    fn first_row(&mut self, text: &[u8], line: u64) -> Result<Found, Fault> {
        self.unproven_row = Some(line);
        if self.selection.columns.is_empty() {
            return Ok(Found::FirstRow(Layout::Whole { indent: indent(&self.cells) }));
        }
        self.cells.split(text, Delimiter::of(text))?;
        let indices = self.selection.indices(&self.cells)?.unwrap_or_default();
        Ok(Found::FirstRow(self.columns(indices, false)))
    }

    fn columns(&self, indices: Vec<usize>, is_heading: bool) -> Layout {
        let heading = is_heading.then(|| [self.cells.filled_len(), self.cells.len()]);
        Layout::Columns { delimiter: self.cells.delimiter(), indices, heading, width: None }
    }

    /// Under column names, a number and an empty cell are a row that lacks a value.
    fn take_row_count(&mut self, text: &[u8], line: u64) -> Result<bool, Fault> {
        let is_padded = without_padding(text).len() < text.trim_ascii_end().len();
        let is_lone = self.cells.filled_len() == 1 && !self.cells.is_open();
        if self.shape != Shape::Operands
            || self.row_count.is_some()
            || !is_lone
            || !is_number(self.cells.get(0))
            || text.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
            || (self.has_names && (is_padded || text.ends_with(b"\t")))
        {
            return Ok(false);
        }
        let count = parse_number(self.cells.get(0))?;
        let stated = count.limbs().first().copied().unwrap_or(0);
        self.row_count = (count.bits() <= 64).then_some((line, stated));
        Ok(self.row_count.is_some())
    }

    fn note_heading(&mut self, text: &[u8], line: u64, role: Role) {
        if role == Role::Names {
            (self.has_names, self.doubt) = (true, None);
        }
        self.tell_of(text, line);
        if role != Role::Row || self.heading.is_none() {
            self.remember_heading(text, line);
        }
    }

    fn tell_of(&mut self, text: &[u8], line: u64) {
        self.headings += 1;
        if self.headings <= QUOTED_HEADINGS {
            self.notes.push(format!("line {line}: skipped the heading {}", Excerpt::from(text)));
        }
        if self.doubt.is_none() {
            self.notes.drain(..).for_each(|note| tell(format_args!("note: {note}")));
        }
    }

    fn remember_heading(&mut self, text: &[u8], line: u64) {
        let (delimiter, width) = (self.cells.delimiter(), self.cells.filled_len());
        let is_id =
            |name: &[u8]| ID_NAMES.iter().any(|id| name.eq_ignore_ascii_case(id.as_bytes()));
        let has_ids = self.cells.iter().take(width).any(is_id);
        self.heading = Some(Heading { line, text: text.into(), delimiter, width, has_ids });
    }

    fn missing_heading(&self, nearest: Excerpt) -> Fault {
        let names = Vec::from_iter(self.selection.names()).join(",");
        Fault::MissingHeading { names: names.as_bytes().into(), nearest }
    }
}
