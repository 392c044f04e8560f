//! `nimfield add`: nim sums.

use anyhow::Result;

use super::Operands;
use crate::options::Options;

pub fn run(operands: &Operands, options: &Options) -> Result<()> {
    let backend = options.backend();
    operands.combine(options.radix(), |out, a, b| backend.add(out, a, b), |a, b| a + b)
}
