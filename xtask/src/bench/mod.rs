//! Races nimfield against its peers, its targets and the release.

#[path = "../../../crates/nimfield-cli/src/bench/chart.rs"]
mod chart;
mod comparison;
mod contender;
mod draw;
#[path = "../../../crates/nimfield-cli/src/bench/figure.rs"]
mod figure;
mod markdown;
#[path = "../../../benches/src/names.rs"]
mod names;
mod page;
mod programs;
mod progress;
mod rows;
mod statistics;
mod stopwatch;
mod survey;
mod tables;

use std::fs;
use std::process::Command;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use crate::process;
use contender::{Contender, Flags, Tree};
use draw::Draw;
use stopwatch::Stopwatch;

#[derive(clap::Args)]
pub struct Options {
    /// The parts to measure [default: all]
    #[arg(value_parser = PossibleValuesParser::new(rows::PARTS.map(|part| part.name)))]
    parts: Vec<String>,
    /// Only the rows whose work contains this. It may be given several times.
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    rows: Vec<String>,
    /// What the shapes are drawn from [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Measure all that docs/performance.md shows, and rewrite its tables and the README's chart
    #[arg(long, conflicts_with_all = ["parts", "rows"])]
    page: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let stopwatch = &mut Stopwatch::default();
    let backend = stopwatch.prepare(Contender::Nimfield)?.describe()?;
    let machine = format!("{}, on the back end {backend}", cpu_name()?);
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    if options.page {
        return page::rewrite(stopwatch, seed, &machine);
    }
    println!("# {machine}, with the seed {seed}");
    for part in rows::PARTS {
        let is_wanted = options.parts.is_empty() || options.parts.iter().any(|it| it == part.name);
        let mut comparisons = if is_wanted { (part.rows)(&mut Draw::new(seed)) } else { continue };
        comparisons.retain(|row| options.rows.iter().any(|text| row.work.contains(text)));
        if !comparisons.is_empty() {
            println!("\n## {}\n", part.name);
            tables::print_targets(&comparison::measure(stopwatch, comparisons)?);
        }
    }
    Ok(())
}

/// Measures the routes of the back ends that this CPU runs, and writes them into the core's source.
pub fn write_routes(backends: &[String]) -> Result<()> {
    let mut survey =
        Command::new(Tree::Current.build_contender("routes", "routes", Flags::Survey)?);
    process::run(
        survey
            .arg(process::root().join("crates/nimfield-core/routes"))
            .arg(cpu_name()?)
            .args(backends),
    )
}

/// Virtual machines often hide the model, so the compiler's name for it is added.
fn cpu_name() -> Result<String> {
    let information = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model =
        information.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cpus = process::read(Command::new("rustc").args(["--print", "target-cpus"]))?;
    let native = cpus.split_once("(currently ").and_then(|(_, rest)| rest.split_once(')'));
    Ok(format!(
        "{} ({})",
        model.map_or("this CPU", |pair| pair.1),
        native.map_or("unknown", |pair| pair.0)
    ))
}
