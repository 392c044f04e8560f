//! Measures this machine: back ends, peers, targets, the release, and a sweep over lengths.

mod backends;
mod chart;
mod comparison;
mod contender;
#[path = "../../../benches/src/names.rs"]
mod names;
mod programs;
mod rows;
mod stopwatch;
mod survey;
mod sweep;
mod tables;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressBarIter, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::process;
use comparison::Row;
use contender::{Contender, Tree};
use stopwatch::Stopwatch;

#[derive(clap::Args)]
pub struct Options {
    /// The parts to measure [default: all]
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// Only the rows whose work contains this. It may be given several times.
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    rows: Vec<String>,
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
    Engine,
    Release,
    Games,
    Python,
    Web,
    Sweep,
}

#[derive(Default, Serialize)]
struct Report {
    cpu: String,
    backends: Vec<backends::Cell>,
    peers: Vec<Row>,
    engine: Vec<Row>,
    release: Vec<Row>,
    games: Vec<Row>,
    python: Vec<Row>,
    web: Vec<Row>,
    sweep: Vec<sweep::Series>,
}

pub fn run(options: &Options) -> Result<()> {
    let wanted = |part: Part| options.parts.is_empty() || options.parts.contains(&part);
    let stopwatch = &mut Stopwatch::default();
    let listing = stopwatch.prepare(Contender::Nimfield)?.describe()?;
    let names = Vec::from_iter(listing.split(' ').map(String::from));

    let mut report =
        Report { cpu: format!("{}, back end {}", cpu_name()?, names[0]), ..Report::default() };
    println!("# {}", report.cpu);
    if wanted(Part::Backends) {
        report.backends = backends::measure(stopwatch, &names, &options.rows)?;
        backends::print(&report.backends, &names);
    }
    if wanted(Part::Peers) {
        report.peers = comparison::measure(stopwatch, rows::peers(), &options.rows)?;
        tables::print_speedups(&report.peers);
    }
    if wanted(Part::Engine) {
        report.engine = comparison::measure(stopwatch, rows::engine(&names), &options.rows)?;
        tables::print_targets("Engine", &report.engine);
    }
    if wanted(Part::Release) {
        report.release = comparison::measure(stopwatch, rows::release(), &options.rows)?;
        tables::print_targets("Release", &report.release);
    }
    if wanted(Part::Games) {
        report.games = comparison::measure(stopwatch, rows::games(), &options.rows)?;
        tables::print_targets("Games", &report.games);
    }
    if wanted(Part::Python) {
        report.python = comparison::measure(stopwatch, rows::python(), &options.rows)?;
        tables::print_targets("Python", &report.python);
    }
    if wanted(Part::Web) {
        report.web = comparison::measure(stopwatch, rows::web(), &options.rows)?;
        tables::print_targets("WebAssembly", &report.web);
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

/// Measures the routes of the back ends that this CPU runs, and writes them into the core's source.
pub fn write_routes() -> Result<()> {
    let mut survey = Command::new(Contender::Routes.build(Tree::Current)?);
    process::run(survey.arg(process::root().join("crates/nimfield-core/routes")).arg(cpu_name()?))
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
