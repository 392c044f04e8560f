//! What `mul` and `add` share: one operation, over the arguments or down the rows of a file.

use anyhow::{Context, Result};
use nimfield::{BigNimber, Nim64};

use crate::input::{self, Source};
use crate::output::{self, Radix};

#[derive(clap::Args)]
pub struct Operands {
    /// Numbers of up to 2^20 bits, such as 13, *13, 0xd, 0o15 or 0b1101
    #[arg(value_name = "NUMBER", conflicts_with_all = ["file", "columns", "skip", "binary"], allow_negative_numbers = true)]
    numbers: Vec<String>,
    #[command(flatten)]
    pub source: Source,
}

/// The results of one batch of rows.
#[derive(Default)]
struct Results {
    values: Vec<Nim64>,
    text: Vec<u8>,
}

impl Operands {
    /// Folds the arguments with an operation or, if there are none, applies it to each row.
    ///
    /// `narrow` is the operation on slices of 64-bit numbers, and `wide` on one pair of any size.
    pub fn combine(
        &self,
        radix: Radix,
        narrow: impl Fn(&mut [Nim64], &[Nim64], &[Nim64]) + Sync,
        wide: impl Fn(&BigNimber, &BigNimber) -> BigNimber + Sync,
    ) -> Result<()> {
        let total = self.parse()?.into_iter().reduce(|a, b| {
            let (Ok(a), Ok(b)) = (Nim64::try_from(&a), Nim64::try_from(&b)) else {
                return wide(&a, &b);
            };
            let mut out = [Nim64::ZERO];
            narrow(&mut out, &[a], &[b]);
            out[0].into()
        });
        if let Some(total) = total {
            return radix.print(&total);
        }
        self.source.stream(
            |pairs, Results { values, text }| {
                values.resize(pairs.len(), Nim64::ZERO);
                narrow(values, &pairs.left, &pairs.right);
                text.clear();
                let mut next = 0;
                for pair in &pairs.wide {
                    radix.push_lines(&values[next..pair.index], text);
                    radix.push_big_line(&wide(&pair.left, &pair.right), text);
                    next = pair.index + 1;
                }
                radix.push_lines(&values[next..], text);
            },
            |results| output::print(&results.text),
        )
    }

    fn parse(&self) -> Result<Vec<BigNimber>> {
        let parse_one = |(text, place): (&String, usize)| {
            let number = input::parse_number(text.as_bytes());
            let number = number.map_err(|fault| input::suggest_file(text, fault.into()));
            number.with_context(|| format!("operand {place}"))
        };
        self.numbers.iter().zip(1..).map(parse_one).collect()
    }
}
