//! Whole lines from a reader, in bounded memory. A line ends with LF, CRLF or CR.

use std::io::{ErrorKind, Read};
use std::mem;
use std::ops::Range;

use memchr::{memchr2, memrchr2};

use super::fault::{Fault, MAX_LINE_MIB};

pub struct Blocks<R> {
    reader: R,
    pub read_size: usize,
    buffer: Vec<u8>,
    /// What has been read of the line after the last block.
    unfinished: Range<usize>,
    /// The last block ended with a CR, so an LF that comes next belongs to it.
    after_cr: bool,
    ended: bool,
}

impl<R: Read> Blocks<R> {
    pub fn new(reader: R, read_size: usize) -> Self {
        Self {
            reader,
            read_size,
            buffer: Vec::new(),
            unfinished: 0..0,
            after_cr: false,
            ended: false,
        }
    }

    /// The lines that have arrived, as soon as there is one.
    pub fn next(&mut self) -> Result<Option<&[u8]>, Fault> {
        let mut filled = self.unfinished.len();
        self.buffer.copy_within(mem::take(&mut self.unfinished), 0);
        let mut end = 0;
        while end == 0 && !self.ended {
            let fresh = self.read_at(filled)?;
            let count = fresh.len();
            // Only the first line can be too long: the others lie within one read.
            if filled + memchr2(b'\n', b'\r', fresh).unwrap_or(count) > MAX_LINE_MIB << 20 {
                return Err(Fault::LongLine);
            }
            end = memrchr2(b'\n', b'\r', fresh).map_or(0, |last| filled + last + 1);
            filled += count;
            if count == 0 {
                (self.ended, end) = (true, filled);
            }
        }
        self.unfinished = end..filled;
        let block = &self.buffer[..end];
        let split_crlf = self.after_cr && block.starts_with(b"\n");
        self.after_cr = block.ends_with(b"\r");
        Ok((end > 0).then(|| &block[usize::from(split_crlf)..]))
    }

    fn read_at(&mut self, start: usize) -> Result<&[u8], Fault> {
        let end = start + self.read_size;
        if self.buffer.len() < end {
            self.buffer.resize(end, 0);
        }
        loop {
            match self.reader.read(&mut self.buffer[start..end]) {
                Ok(count) => return Ok(&self.buffer[start..start + count]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Fault::Unreadable(error)),
            }
        }
    }
}

/// The first line without its ending, and the text after it.
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) = text.split_at(memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    match rest {
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest @ [] => (line, rest),
    }
}

/// The lines of `text`, without their endings.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (line, rest) = split_line(text);
        (!mem::replace(&mut text, rest).is_empty()).then_some(line)
    })
}

/// Cuts `text` at line ends into at most `count` pieces of about equal size.
pub fn cut(mut text: &[u8], count: usize) -> Vec<&[u8]> {
    let size = text.len().div_ceil(count);
    let mut pieces = Vec::with_capacity(count);
    while !text.is_empty() {
        let (_, rest) = split_line(&text[size.min(text.len())..]);
        pieces.push(&text[..text.len() - rest.len()]);
        text = rest;
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_depend_on_where_reads_and_cuts_fall() {
        let text = b"a\r\nbb\r\r\n\nccc\rd\n\r\ne";
        for read_size in 1..=text.len() {
            for count in 1..5 {
                let mut blocks = Blocks::new(&text[..], read_size);
                let mut found = Vec::new();
                while let Some(block) = blocks.next().unwrap() {
                    let pieces = cut(block, count);
                    assert!(pieces.len() <= count);
                    found.extend(pieces.into_iter().flat_map(lines).map(<[u8]>::to_vec));
                }
                assert_eq!(found, ["a", "bb", "", "", "ccc", "d", "", "e"].map(str::as_bytes));
            }
        }
    }
}
