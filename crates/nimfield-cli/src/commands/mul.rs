//! `nimfield mul`: nim products.

use anyhow::Result;

use super::operands::Operands;
use crate::input::Operation;
use crate::options::Options;

pub fn run(operands: &Operands, options: &Options) -> Result<()> {
    if let Some(outcome) = operands.source.run_if_binary(Operation::Mul, options) {
        return outcome;
    }
    let backend = options.backend();
    operands.combine(options.radix(), |out, a, b| backend.mul(out, a, b), |a, b| a * b)
}
