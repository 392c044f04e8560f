//! A line as its cells, empty ones included. Every command's files are split here.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::fault::Fault;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Delimiter {
    Tab,
    Semicolon,
    Comma,
    /// Any number of spaces.
    #[default]
    Spaces,
}

impl Delimiter {
    const BYTES: [u8; 4] = *b"\t;, ";

    /// Those that stand in `line` outside quotes. The ones that cells hold least often come first.
    pub fn candidates(line: &[u8]) -> impl Iterator<Item = Self> {
        let unquoted = || line.split(|&byte| byte == b'"').step_by(2);
        let has = |delimiter: u8| unquoted().any(|text| text.contains(&delimiter));
        // A tab beside a comma only aligns the columns.
        let mut parts = line.split(|byte| b",;".contains(byte));
        let tab = has(b'\t') && parts.any(|part| part.trim_ascii().contains(&b'\t'));
        [(Self::Tab, tab), (Self::Semicolon, has(b';')), (Self::Comma, has(b','))]
            .into_iter()
            .filter_map(|(delimiter, is_present)| is_present.then_some(delimiter))
            .chain([Self::Spaces])
    }

    /// The likeliest one. Delimiters that end the line have no say.
    pub fn of(line: &[u8]) -> Self {
        Self::candidates(without_padding(line)).next().unwrap_or_default()
    }
}

/// The line without the empty cells that spreadsheets put at its end.
pub fn without_padding(line: &[u8]) -> &[u8] {
    let is_text = |byte: &u8| !byte.is_ascii_whitespace() && !b",;".contains(byte);
    &line[..line.iter().rposition(is_text).map_or(0, |last| last + 1)]
}

/// The cells of the last record, and the buffers for the next.
#[derive(Default)]
pub struct Cells {
    /// One for each delimiter, made on first use.
    readers: [Option<Reader>; 4],
    delimiter: Delimiter,
    text: Vec<u8>,
    /// Where each cell ends in `text`. A line may have millions, and is far below 4 GiB.
    ends: Vec<u32>,
    /// The last line ended inside quotes, so the record goes on.
    is_open: bool,
}

impl Cells {
    /// Splits a line that is a whole record, at its likeliest delimiter.
    pub fn split_alone(&mut self, line: &[u8]) -> Result<(), Fault> {
        self.split(without_padding(line), Delimiter::of(line))?;
        if self.is_open { Err(Fault::Quote(line.into())) } else { Ok(()) }
    }

    /// Starts a record. The only fault is a misplaced quote: limits of size are the caller's.
    pub fn split(&mut self, line: &[u8], delimiter: Delimiter) -> Result<(), Fault> {
        self.text.clear();
        self.ends.clear();
        (self.delimiter, self.is_open) = (delimiter, false);
        self.readers[delimiter as usize].iter_mut().for_each(Reader::reset);
        self.resume(line)
    }

    /// Adds a line to a record that is open.
    pub fn resume(&mut self, line: &[u8]) -> Result<(), Fault> {
        let delimiter = Delimiter::BYTES[self.delimiter as usize];
        let reader = self.readers[self.delimiter as usize]
            .get_or_insert_with(|| ReaderBuilder::new().delimiter(delimiter).build());
        let mut filled = self.text.len();
        self.text.resize(filled + line.len() + 1, 0);

        let is_padding = |&byte: &u8| byte.is_ascii_whitespace() && (byte, delimiter) != (9, 9);
        let mut rest = if delimiter == b' ' { line.trim_ascii_end() } else { line };
        loop {
            if !self.is_open {
                rest = &rest[rest.iter().take_while(|byte| is_padding(byte)).count()..];
            }
            let is_quoted = self.is_open || rest.starts_with(b"\"");
            // The library takes empty input for the end of the file.
            let (result, read, written) = match rest {
                [] => (ReadFieldResult::InputEmpty, 0, 0),
                _ => reader.read_field(rest, &mut self.text[filled..]),
            };
            filled += written;
            let is_last = result == ReadFieldResult::InputEmpty;
            self.is_open = is_last && is_quoted && {
                let (result, _, written) = reader.read_field(b"\n", &mut self.text[filled..]);
                filled += written;
                result == ReadFieldResult::InputEmpty
            };
            if !self.is_open {
                // The library would read `"1"2` as 12.
                let raw = &rest[..read - usize::from(!is_last)];
                if is_quoted && !raw.trim_ascii_end().ends_with(b"\"") {
                    return Err(Fault::Quote(line.into()));
                }
                self.ends.push(filled as u32);
            }
            if is_last {
                self.text.truncate(filled);
                return Ok(());
            }
            rest = &rest[read..];
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn delimiter(&self) -> Delimiter {
        self.delimiter
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The bytes that the record's cells hold so far.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// The number of cells up to the last that is not empty.
    pub fn filled_len(&self) -> usize {
        self.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// A cell without the spaces and quotes around it; past the last, an empty one.
    pub fn get(&self, index: usize) -> &[u8] {
        let Some(&end) = self.ends.get(index) else { return &[] };
        let start = self.ends[..index].last().map_or(0, |&start| start as usize);
        match self.text[start..end as usize].trim_ascii() {
            [b'\'', inside @ .., b'\''] => inside.trim_ascii(),
            cell => cell,
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }
}
