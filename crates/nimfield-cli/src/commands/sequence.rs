//! `nimfield sequence`: the values of a heap game's single heaps, and their period.

use std::time::Instant;

use anyhow::{Context, Result};
use nimfield::games::{GameError, HeapRules, Period, Sequence};

use super::destination::Destination;
use super::limits::{Limits, name_the_option};
use crate::options::{Options, refuse_call};
use crate::output;
use crate::sequence::picture::plot;
use crate::sequence::text::{Lines, write_json};

/// A plot looks at every value, even where there is a period.
const MAX_PLOTTED: u64 = 100_000_000;
/// Spent on a period that nobody asked for. It takes a few hundredths of a second.
const LOOK_AHEAD_POSITIONS: u64 = 1 << 20;
const LEAST_STAGE_POSITIONS: u64 = 1 << 16;

#[derive(clap::Args)]
pub struct Request {
    /// The kind of heap game
    #[arg(ignore_case = true)]
    game: Family,

    /// An octal code such as 0.77, or a subtraction set such as 1,3,4
    #[arg(value_name = "CODE|SET", allow_negative_numbers = true)]
    rule: Option<String>,

    /// How many values, from heap 0: up to 100000000 as PNG
    #[arg(long, short = 'n', value_name = "N", default_value_t = 100)]
    count: u64,

    /// Search on until a period is proved, or the budget ends
    #[arg(long)]
    period: bool,

    /// [default: the extension of --output, or else text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// The same as --format json
    #[arg(long, conflicts_with_all = ["format", "png"])]
    json: bool,

    #[command(flatten)]
    destination: Destination,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Family {
    /// An octal game, by its code
    Octal,
    /// A subtraction game, by its set
    Subtract,
    /// Grundy's game
    Grundy,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// One value on each line
    #[value(alias = "txt")]
    Text,
    /// The columns heap and value, with a comma between
    Csv,
    /// The same with a tab between
    Tsv,
    /// One object, with the period and the values
    Json,
    /// A plot of value against heap
    Png,
}

pub fn run(request: &Request, options: &Options) -> Result<()> {
    if let Some(objection) = request.objection() {
        refuse_call(&objection);
    }
    let Request { count, ref destination, .. } = *request;
    let (rules, format, radix) = (request.rules()?, request.format(), options.radix());
    let mut lines = match format {
        Format::Csv => Lines::numbered(count, radix, b','),
        Format::Tsv => Lines::numbered(count, radix, b'\t'),
        _ => Lines::bare(count, radix),
    };
    let is_streamed =
        destination.is_standard_output() && !matches!(format, Format::Json | Format::Png);
    let mut write = |sequence: &Sequence| {
        destination.write("the sequence", |out| match format {
            Format::Text | Format::Csv | Format::Tsv => lines.write_new(sequence, out),
            Format::Json => write_json(&rules, sequence, count, out),
            Format::Png => plot(&rules, sequence, count, radix).write_png(out),
        })
    };
    let sequence =
        request.compute(&rules, |so_far| if is_streamed { write(so_far) } else { Ok(()) })?;
    write(&sequence)?;
    if let Some(Period { length, preperiod, .. }) = sequence.period()
        && format != Format::Json
    {
        output::tell(format_args!("note: proved period {length}, with preperiod {preperiod}"));
    }
    Ok(())
}

impl Request {
    fn rules(&self) -> Result<HeapRules> {
        Ok(match (self.game, &self.rule) {
            (Family::Octal, Some(code)) => HeapRules::octal(code)?,
            (Family::Subtract, Some(set)) => HeapRules::parse_subtraction(set)?,
            (Family::Grundy, None) => HeapRules::grundys_game(),
            (Family::Octal, None) => refuse_call("an octal game needs its code, such as 0.77"),
            (Family::Subtract, None) => {
                refuse_call("a subtraction game needs its set, such as 1,3,4")
            }
            (Family::Grundy, Some(_)) => {
                refuse_call("Grundy's game has no code or set; --count says how many values")
            }
        })
    }

    fn format(&self) -> Format {
        let named = self.format.or(self.json.then_some(Format::Json));
        named.or_else(|| self.destination.format()).unwrap_or(Format::Text)
    }

    /// What is wrong with the call, found before any file is touched.
    fn objection(&self) -> Option<String> {
        let is_picture = self.format() == Format::Png;
        if self.period && self.game == Family::Grundy {
            Some(
                "the periodicity theorem does not cover Grundy's game, so --period cannot apply"
                    .into(),
            )
        } else if is_picture && !(1..=MAX_PLOTTED).contains(&self.count) {
            Some(format!("--count must be from 1 to {MAX_PLOTTED} for a PNG"))
        } else {
            self.destination.objection("a sequence is text, CSV, TSV, JSON or PNG", is_picture)
        }
    }

    /// Works in stages that share one budget, and calls `show` after each that falls short.
    fn compute(
        &self,
        rules: &HeapRules,
        mut show: impl FnMut(&Sequence) -> Result<()>,
    ) -> Result<Sequence> {
        let (budget, spinner) = (self.limits.budget(), self.limits.spinner()?);
        let last = if self.period { u64::MAX } else { self.count.saturating_sub(1) };
        let mut sequence = Sequence::new(rules.clone());
        // With no time to work, this fails otherwise only if the goal is plainly out of reach.
        match sequence.grundy(last, &budget.clone().with_deadline(Instant::now())) {
            Ok(_) | Err(GameError::OutOfTime) => {}
            Err(error) => return Err(name_the_option(error)).context(self.shortfall(0)),
        }
        let mut spent = 0;
        while sequence.period().is_none() {
            let known = sequence.values().count() as u64;
            let allowance = LEAST_STAGE_POSITIONS.max(spent / 4).min(budget.positions() - spent);
            let stage = spinner.watch(budget.clone().with_positions(allowance), spent);
            // A heap costs a position or more, so a stage that ends short has spent all it had.
            let error = match sequence.grundy(last.min(known.saturating_add(allowance)), &stage) {
                Ok(_) => break,
                Err(error) => error,
            };
            spinner.pause(|| show(&sequence))?;
            spent += allowance;
            let error = match error {
                GameError::OutOfPositions(_) if spent < budget.positions() => continue,
                GameError::OutOfPositions(_) => GameError::OutOfPositions(spent),
                error => error,
            };
            let known = sequence.values().count();
            return Err(name_the_option(error)).context(self.shortfall(known));
        }
        // A failure only means that no period is proved.
        let look_ahead = LOOK_AHEAD_POSITIONS.min(budget.positions() - spent);
        let _ = sequence.grundy(u64::MAX, &budget.with_positions(look_ahead));
        Ok(sequence)
    }

    fn shortfall(&self, known: usize) -> String {
        match (self.period, known) {
            (true, 0) => "no period can be proved within the budget".to_owned(),
            (true, _) => format!("the first {known} values prove no period"),
            (false, 0) => format!("{} values are out of reach", self.count),
            (false, _) => format!("only {known} of the {} values were found", self.count),
        }
    }
}
