//! Standard input a line at a time, for text that is not rows.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::blocks::{Blocks, lines};
use super::encoding::decoded;
use super::fault::{Fault, utf8};

const READ_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct Lines {
    /// Made on first use, since the decoder waits for input.
    blocks: Option<Blocks<Box<dyn Read>>>,
    waiting: VecDeque<Result<String, Fault>>,
    /// That of the last line read.
    pub number: u64,
}

impl Lines {
    /// The next line, as soon as it has arrived.
    pub fn next(&mut self) -> anyhow::Result<Option<String>> {
        self.number += 1;
        self.read().map_err(|fault| fault.at(self.number))
    }

    fn read(&mut self) -> Result<Option<String>, Fault> {
        let blocks = match &mut self.blocks {
            Some(blocks) => blocks,
            none => none.insert(Blocks::new(decoded(io::stdin())?, READ_BYTES)),
        };
        while self.waiting.is_empty()
            && let Some(block) = blocks.next()?
        {
            self.waiting.extend(lines(block).map(|line| utf8(line).map(String::from)));
        }
        self.waiting.pop_front().transpose()
    }
}
