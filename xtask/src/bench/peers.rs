//! nimfield beside its peers, against the targets.

use std::fmt::Write;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::contender::{bench_directory, poly_memory};
use super::stopwatch::{Effort, Stopwatch, Work, typical};
use super::targets::{Method, Target};
use super::{ELEMENTS, OPERATIONS, figure, progress};

#[derive(Serialize)]
pub struct Row {
    pub work: &'static str,
    pub against: &'static str,
    pub at_least: f64,
    pub unit: Unit,
    /// Absent if the peer is.
    pub times: Option<Times>,
    /// The worst case of a survey, or how to get a missing peer.
    pub note: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    NanosecondsPerElement,
    Nanoseconds,
    Bytes,
}

impl Unit {
    fn show(self, value: f64) -> String {
        match self {
            Self::NanosecondsPerElement => figure(value),
            Self::Nanoseconds if value < 1e6 => format!("{} us", figure(value / 1e3)),
            Self::Nanoseconds => format!("{} ms", figure(value / 1e6)),
            Self::Bytes => format!("{} MiB", figure(value / f64::from(1 << 20))),
        }
    }
}

/// Costs, in the unit of their row.
#[derive(Clone, Copy, Serialize)]
pub struct Times {
    pub ours: f64,
    pub theirs: f64,
    pub ratio: f64,
}

impl Times {
    /// From our time and then the peer's, of which the best counts.
    fn new(times: &[f64]) -> Self {
        let theirs = times[1..].iter().copied().fold(f64::INFINITY, f64::min);
        Self { ours: times[0], theirs, ratio: theirs / times[0] }
    }
}

pub fn measure(stopwatch: &mut Stopwatch, targets: &[Target], cli: &Path) -> Result<Vec<Row>> {
    // Build everything first, so that no compiler runs beside a measurement.
    let missing = Vec::from_iter(progress("building peers", targets.iter()).map(|target| {
        let works: &[Work] = match &target.method {
            Method::Race(works) => works,
            Method::Calls { works, .. } => works,
            _ => &[],
        };
        works.iter().find_map(|work| stopwatch.prepare(work.contender).err())
    }));
    let mut rows = Vec::new();
    for (target, missing) in progress("peers", targets.iter().zip(missing)) {
        let (times, note) = match (missing, &target.method) {
            (Some(error), _) => (None, format!("missing: {error}")),
            (None, Method::Race(works)) => {
                (Some(Times::new(&stopwatch.compare(works, Effort::CAREFUL)?)), String::new())
            }
            (None, Method::Calls { works, calls }) => {
                let times = stopwatch.compare(works, Effort::CAREFUL)?;
                let [ours, theirs] = [0, 1].map(|i| times[i] * works[i].length as f64);
                (Some(Times::new(&[ours, theirs * *calls as f64])), String::new())
            }
            (None, &Method::PolyMemory { length, factor }) => {
                let bytes = [poly_memory(factor * length)?, factor as f64 * poly_memory(length)?];
                (Some(Times::new(&bytes)), String::new())
            }
            (None, Method::Worst { modes, lengths }) => {
                let (times, Work { operation, element, length, .. }) =
                    worst(stopwatch, *modes, lengths)?;
                (Some(times), format!("worst: {operation}, {element}, length {length}"))
            }
            (None, Method::Text) => (Some(text(cli)?), String::new()),
        };
        let Target { work, against, at_least, .. } = *target;
        let unit = match target.method {
            Method::Calls { .. } => Unit::Nanoseconds,
            Method::PolyMemory { .. } => Unit::Bytes,
            _ => Unit::NanosecondsPerElement,
        };
        rows.push(Row { work, against, at_least, unit, times, note });
    }
    Ok(rows)
}

/// Among hundreds of quick measurements the worst is mostly noise, so suspects are timed again.
fn worst(
    stopwatch: &mut Stopwatch,
    [ours, theirs]: [&'static str; 2],
    lengths: &[usize],
) -> Result<(Times, Work<'static>)> {
    let mut suspects = Vec::new();
    for element in ELEMENTS {
        for operation in OPERATIONS {
            suspects
                .extend(lengths.iter().map(|&length| Work::ours(operation, element, ours, length)));
        }
    }
    let mut ranked = Vec::new();
    for (effort, keep) in [(Effort::GLANCE, 100), (Effort::SURVEY, 10), (Effort::CAREFUL, 1)] {
        ranked.clear();
        for work in suspects {
            ranked.push((
                Times::new(&stopwatch.compare(&[work, work.with_mode(theirs)], effort)?),
                work,
            ));
        }
        ranked.sort_by(|a, b| a.0.ratio.total_cmp(&b.0.ratio));
        suspects = ranked.iter().take(keep).map(|&(_, work)| work).collect();
    }
    ranked.first().copied().context("no lengths to try")
}

/// Text to text, from a file to a file, on one thread.
fn text(cli: &Path) -> Result<Times> {
    const PAIRS: u64 = 1_000_000;
    let (input, output) =
        (bench_directory()?.join("pairs.txt"), bench_directory()?.join("products.txt"));
    let random = |seed: u64| BuildHasherDefault::<DefaultHasher>::default().hash_one(seed);
    let mut pairs = String::new();
    for i in 0..PAIRS {
        writeln!(pairs, "{} {}", random(2 * i), random(2 * i + 1))?;
    }
    fs::write(&input, pairs)?;

    let mut commands = [Command::new(cli), Command::new("wc")];
    commands[0].args(["mul", "--threads", "1", "--file"]).arg(&input);
    commands[1].env("LC_ALL", "C").arg("-w").arg(&input);
    let mut samples = vec![Vec::new(); 9];
    for round in &mut samples {
        for command in &mut commands {
            command.stdout(File::create(&output)?);
            let start = Instant::now();
            ensure!(command.status()?.success(), "{command:?} failed");
            round.push(start.elapsed().as_nanos() as f64 / PAIRS as f64);
        }
    }
    Ok(Times::new(&typical(&samples)))
}

pub fn print(rows: &[Row]) {
    println!("\n## Peers\n\nNanoseconds per element, or the whole cost where a unit is given.");
    println!(
        "Plonky3's tower is another basis of the same fields, so its rows compare speed only.\n"
    );
    let rows = rows.iter().map(|row| {
        let [ours, theirs, ratio, verdict] = row.times.map_or_else(Default::default, |times| {
            let verdict = if times.ratio >= row.at_least { "met" } else { "SHORT" };
            [
                row.unit.show(times.ours),
                row.unit.show(times.theirs),
                format!("{}x", figure(times.ratio)),
                verdict.to_owned(),
            ]
        });
        let verdict = format!("{verdict} {}", row.note).trim().to_owned();
        vec![
            row.work.into(),
            row.against.into(),
            ours,
            theirs,
            ratio,
            format!("{}x", row.at_least),
            verdict,
        ]
    });
    super::print_table(["Work", "Against", "Ours", "Theirs", "Ratio", "Target", ""], rows);
}
