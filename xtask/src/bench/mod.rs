//! Measures this machine: the back ends, the peers, and a sweep over lengths.

mod backends;
mod chart;
mod contender;
mod peers;
mod stopwatch;
mod sweep;
mod targets;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressBarIter, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::process::{self, cargo, target_directory};
use stopwatch::Stopwatch;

const ELEMENTS: [&str; 6] = ["Nim8", "Nim16", "Nim32", "Nim64", "Nim128", "Gf64"];
const OPERATIONS: [&str; 7] = ["add", "mul", "mul_assign", "scale", "add_scaled", "dot", "invert"];
/// Long enough to hide a call's overhead, and short enough to stay in the second-level cache.
const LENGTH: usize = 4096;

#[derive(clap::Args)]
pub struct Options {
    /// The parts to measure [default: all]
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// Among the peers' rows, only those whose work contains this
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    rows: String,
    /// Also write the results as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also draw the peers' rows as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Backends,
    Peers,
    Sweep,
}

#[derive(Default, Serialize)]
struct Report {
    cpu: String,
    backends: Vec<backends::Cell>,
    peers: Vec<peers::Row>,
    sweep: Vec<sweep::Series>,
}

pub fn run(options: &Options) -> Result<()> {
    let wanted = |part: Part| options.parts.is_empty() || options.parts.contains(&part);
    process::run(&mut cargo("build --release --package nimfield-cli"))?;
    let cli = target_directory().join("release/nimfield");
    let listing = process::read(Command::new(&cli).arg("backends"))?;
    let names = Vec::from_iter(
        listing.lines().filter_map(|line| line.split_whitespace().next().map(String::from)),
    );

    let mut report =
        Report { cpu: format!("{}, back end {}", cpu_name()?, names[0]), ..Report::default() };
    println!("# {}", report.cpu);
    let stopwatch = &mut Stopwatch::default();
    if wanted(Part::Backends) {
        report.backends = backends::measure(stopwatch, &names)?;
        backends::print(&report.backends, &names);
    }
    if wanted(Part::Peers) {
        let mut targets = targets::all();
        targets.retain(|target| target.work.contains(&options.rows));
        report.peers = peers::measure(stopwatch, &targets, &cli)?;
        peers::print(&report.peers);
    }
    if wanted(Part::Sweep) {
        report.sweep = sweep::measure(stopwatch)?;
        sweep::print(&report.sweep);
    }

    if let Some(path) = &options.json {
        let json = serde_json::to_string_pretty(&report)?;
        fs::write(path, json).with_context(|| format!("cannot write {}", path.display()))?;
    }
    options.chart.as_ref().map_or(Ok(()), |path| chart::draw(path, &report.cpu, &report.peers))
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

fn progress<I: ExactSizeIterator>(title: &'static str, steps: I) -> ProgressBarIter<I> {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("a valid template");
    let bar = ProgressBar::new(steps.len() as u64).with_style(style).with_message(title);
    bar.with_finish(ProgressFinish::AndClear).wrap_iter(steps)
}

/// Three significant digits, or all of the whole ones.
fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize)
}

/// Prints aligned Markdown.
fn print_table<'a>(
    header: impl IntoIterator<Item = &'a str>,
    rows: impl Iterator<Item = Vec<String>>,
) {
    let mut rows =
        Vec::from_iter([header.into_iter().map(String::from).collect()].into_iter().chain(rows));
    let widths = Vec::from_iter(
        (0..rows[0].len()).map(|i| rows.iter().map(|row| row[i].len()).fold(3, usize::max)),
    );
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    for row in rows {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
        println!("| {} |", Vec::from_iter(cells).join(" | "));
    }
}
