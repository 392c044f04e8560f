//! `nimfield dot`: the nim-sum of the products of all pairs.

use anyhow::Result;
use nimfield::BigNimber;

use crate::input::{Operation, Source};
use crate::options::Options;

pub fn run(source: &Source, options: &Options) -> Result<()> {
    if let Some(outcome) = source.run_if_binary(Operation::Dot, options) {
        return outcome;
    }
    let backend = options.backend();
    let mut total = BigNimber::ZERO;
    source.stream(
        |pairs, sum: &mut BigNimber| {
            *sum = backend.dot(&pairs.left, &pairs.right).into();
            pairs.wide.iter().for_each(|pair| *sum += &pair.left * &pair.right);
        },
        |sum| {
            total += sum;
            Ok(())
        },
    )?;
    options.radix().print(&total)
}
