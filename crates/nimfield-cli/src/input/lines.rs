//! Text read a line at a time, for input that is not rows.

use std::io::Read;

use anyhow::{Context, Result};

use super::blocks::{Blocks, lines};
use super::decoded;
use super::fault::utf8;

const READ_BYTES: usize = 64 << 10;

/// Calls `handle` on each line that is not blank, as it arrives. An error names the line.
pub fn for_each_line(reader: impl Read, mut handle: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let mut blocks = Blocks::new(decoded(reader).map_err(|fault| fault.at(1))?, READ_BYTES);
    let mut number = 1;
    while let Some(block) = blocks.next().map_err(|fault| fault.at(number))? {
        for line in lines(block) {
            let text = utf8(line).map_err(|fault| fault.at(number))?;
            if !text.trim().is_empty() {
                handle(text).with_context(|| format!("line {number}"))?;
            }
            number += 1;
        }
    }
    Ok(())
}
