//! What `mul` and `add` share: one operation, over the arguments or down the rows of a file.

use std::path::Path;

use anyhow::{Context, Result, bail};
use nimfield::Nim64;

use crate::input::{self, Source};
use crate::output::{self, Radix};

#[derive(clap::Args)]
pub struct Operands {
    /// Numbers below 2^64, such as 13, *13, 0xd, 0o15 or 0b1101
    #[arg(value_name = "NUMBER", conflicts_with = "file", allow_negative_numbers = true)]
    numbers: Vec<String>,
    #[command(flatten)]
    source: Source,
}

/// The results of one batch of rows.
#[derive(Default)]
struct Results {
    values: Vec<Nim64>,
    text: Vec<u8>,
}

impl Operands {
    /// Folds the arguments with a slice operation or, if there are none, applies it to each row.
    pub fn combine(
        &self,
        radix: Radix,
        operation: impl Fn(&mut [Nim64], &[Nim64], &[Nim64]) + Sync,
    ) -> Result<()> {
        let total = self.parse()?.into_iter().reduce(|a, b| {
            let mut out = [Nim64::ZERO];
            operation(&mut out, &[a], &[b]);
            out[0]
        });
        if let Some(total) = total {
            return radix.print(total);
        }
        self.source.stream(
            |pairs, Results { values, text }| {
                values.resize(pairs.len(), Nim64::ZERO);
                operation(values, &pairs.left, &pairs.right);
                text.clear();
                radix.push_lines(values, text);
            },
            |results| output::print(&results.text),
        )
    }

    fn parse(&self) -> Result<Vec<Nim64>> {
        let parse_one = |(text, place): (&String, usize)| {
            let number = input::parse_number(text.as_bytes());
            if number.is_err() && Path::new(text).is_file() {
                bail!("operand {place}: {text:?} is not a number; to read that file, use --file");
            }
            number.with_context(|| format!("operand {place}"))
        };
        self.numbers.iter().zip(1..).map(parse_one).collect()
    }
}
