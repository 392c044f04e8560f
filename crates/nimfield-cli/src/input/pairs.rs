//! A batch of rows, laid out as the two slices that the kernels take.

use nimfield::{BigNimber, Nim64};

use super::blocks::split_line;
use super::fault::Fault;
use super::plain;
use super::row::{self, Row};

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
    pub(super) fn read(&mut self, mut text: &[u8]) -> (u64, Option<Fault>) {
        self.left.clear();
        self.right.clear();
        self.wide.clear();
        let mut lines = 0;
        while !text.is_empty() {
            if let Some((a, b, length)) = plain::row(text) {
                self.push(Nim64::new(a), Nim64::new(b));
                text = &text[length..];
            } else {
                let (line, rest) = split_line(text);
                match row::parse(line) {
                    Ok(Row::Empty) => {}
                    Ok(Row::Pair(a, b)) => self.push_any(a, b),
                    Ok(Row::Lone(_)) => return (lines, Some(Fault::Width(1, line.into()))),
                    Err(fault) => return (lines, Some(fault)),
                }
                text = rest;
            }
            lines += 1;
        }
        (lines, None)
    }

    fn push_any(&mut self, left: BigNimber, right: BigNimber) {
        if let (Ok(a), Ok(b)) = (Nim64::try_from(&left), Nim64::try_from(&right)) {
            return self.push(a, b);
        }
        self.wide.push(WidePair { index: self.len(), left, right });
        self.push(Nim64::ZERO, Nim64::ZERO);
    }

    #[inline]
    fn push(&mut self, a: Nim64, b: Nim64) {
        self.left.push(a);
        self.right.push(b);
    }
}
