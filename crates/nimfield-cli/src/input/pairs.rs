//! A batch of rows, laid out as the two slices that the kernels take.

use nimfield::{BigNimber, Nim64};

use super::blocks::split_line;
use super::fault::Fault;
use super::number::parse_number;
use super::plain;
use super::rows::{Layout, Rows};

#[derive(Default)]
pub struct Pairs {
    pub left: Vec<Nim64>,
    pub right: Vec<Nim64>,
    /// The rows with a number past 64 bits, in order. Zeros hold their places in the slices.
    pub wide: Vec<WidePair>,
}

pub struct WidePair {
    pub index: usize,
    pub left: BigNimber,
    pub right: BigNimber,
}

impl Pairs {
    pub fn len(&self) -> usize {
        self.left.len()
    }

    /// Replaces the batch with the rows of `text`, as far as the first bad line.
    ///
    /// Returns the number of good lines, empty ones included, and the fault of the next.
    pub(super) fn read(&mut self, rows: &mut Rows, mut text: &[u8]) -> (u64, Option<Fault>) {
        self.left.clear();
        self.right.clear();
        self.wide.clear();
        let may_be_plain = matches!(rows.layout, Layout::Whole { indent: 0 });
        let mut lines = 0;
        while !text.is_empty() {
            if may_be_plain && let Some((a, b, length)) = plain::row(text) {
                self.push(Nim64::new(a), Nim64::new(b));
                text = &text[length..];
            } else {
                let (line, rest) = split_line(text);
                if let Err(fault) = self.read_line(rows, line) {
                    return (lines, Some(fault));
                }
                text = rest;
            }
            lines += 1;
        }
        (lines, None)
    }

    #[inline(never)]
    fn read_line(&mut self, rows: &mut Rows, line: &[u8]) -> Result<(), Fault> {
        let Some(mut cells) = rows.read(line)? else { return Ok(()) };
        let first = cells.next().unwrap_or_default();
        let second = match (cells.next(), cells.count()) {
            (Some(second), 0) => second,
            (Some(_), more) => return Err(Fault::Width(2 + more, line.into())),
            (None, _) => return parse_number(first).and(Err(Fault::Lone(line.into()))),
        };
        if let (Some(a), Some(b)) = (plain::cell(first), plain::cell(second)) {
            self.push(Nim64::new(a), Nim64::new(b));
            return Ok(());
        }
        let (left, right) = (parse_number(first)?, parse_number(second)?);
        if let (Ok(a), Ok(b)) = (Nim64::try_from(&left), Nim64::try_from(&right)) {
            self.push(a, b);
        } else {
            self.wide.push(WidePair { index: self.len(), left, right });
            self.push(Nim64::ZERO, Nim64::ZERO);
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, a: Nim64, b: Nim64) {
        self.left.push(a);
        self.right.push(b);
    }
}
