//! `nimfield mul`: nim products.

use anyhow::Result;

use super::Operands;
use crate::options::Options;

pub fn run(operands: &Operands, options: &Options) -> Result<()> {
    let backend = options.backend();
    operands.combine(options.radix(), |out, a, b| backend.mul(out, a, b), |a, b| a * b)
}
