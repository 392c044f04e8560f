//! `nimfield add`: nim sums.

use anyhow::Result;

use super::operands::Operands;
use crate::input::Operation;
use crate::options::Options;

pub fn run(operands: &Operands, options: &Options) -> Result<()> {
    if let Some(outcome) = operands.source.run_if_binary(Operation::Add, options) {
        return outcome;
    }
    let backend = options.backend();
    operands.combine(options.radix(), |out, a, b| backend.add(out, a, b), |a, b| a + b)
}
