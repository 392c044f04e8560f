//! `nimfield dot`: the nim-sum of the products of all pairs.

use anyhow::Result;
use nimfield::Nim64;

use crate::input::Source;
use crate::options::Options;

pub fn run(source: &Source, options: &Options) -> Result<()> {
    let backend = options.backend();
    let mut total = Nim64::ZERO;
    source.stream(
        |pairs, sum: &mut Nim64| *sum = backend.dot(&pairs.left, &pairs.right),
        |sum| {
            total += sum;
            Ok(())
        },
    )?;
    options.radix().print(total)
}
