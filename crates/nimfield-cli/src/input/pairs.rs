//! A batch of rows, laid out as the two slices that the kernels take.

use nimfield::Nim64;

use super::blocks::split_line;
use super::fault::Fault;
use super::plain;
use super::row::{self, Row};

#[derive(Default)]
pub struct Pairs {
    pub left: Vec<Nim64>,
    pub right: Vec<Nim64>,
}

impl Pairs {
    pub fn len(&self) -> usize {
        self.left.len()
    }

    /// Replaces the batch with the rows of `text`, as far as the first bad line.
    ///
    /// Returns the number of good lines, empty ones included, and the fault of the next.
    pub(super) fn read(&mut self, mut text: &[u8]) -> (u64, Option<Fault>) {
        self.left.clear();
        self.right.clear();
        let mut lines = 0;
        while !text.is_empty() {
            if let Some((a, b, length)) = plain::row(text) {
                self.push(Nim64::new(a), Nim64::new(b));
                text = &text[length..];
            } else {
                let (line, rest) = split_line(text);
                match row::parse(line) {
                    Ok(Row::Empty) => {}
                    Ok(Row::Pair(a, b)) => self.push(a, b),
                    Ok(Row::Lone(_)) => return (lines, Some(Fault::Width(1, line.into()))),
                    Err(fault) => return (lines, Some(fault)),
                }
                text = rest;
            }
            lines += 1;
        }
        (lines, None)
    }

    #[inline]
    fn push(&mut self, a: Nim64, b: Nim64) {
        self.left.push(a);
        self.right.push(b);
    }
}
