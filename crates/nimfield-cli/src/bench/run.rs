//! The results of a run, as they are saved in JSON.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::figure::figure;
use crate::input::decoded;

/// A figure with a greater spread is marked.
const SURE_SPREAD: f64 = 0.15;
const MAX_FILE_BYTES: u64 = 16 << 20;

pub const UNSURE: &str = "A ? marks a figure that is unsure, as its best turns disagreed.\n";

/// What version 0.2.0 did not write is optional.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with the fields cpu, threads and results")]
pub struct Run {
    pub version: Option<String>,
    pub cpu: String,
    pub family: Option<u32>,
    pub model: Option<u32>,
    #[serde(default)]
    pub features: Vec<String>,
    pub threads: u16,
    pub results: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with the fields operation, type, size and nanoseconds")]
pub struct Row {
    operation: String,
    #[serde(rename = "type")]
    element: String,
    size: String,
    nanoseconds: BTreeMap<String, f64>,
    #[serde(default)]
    spread: BTreeMap<String, f64>,
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub nanoseconds: f64,
    /// By what share of it the slowest of the best quarter of the turns exceeds the best.
    pub spread: f64,
}

impl Timing {
    pub fn is_unsure(self) -> bool {
        self.spread > SURE_SPREAD
    }

    pub fn shown(self) -> String {
        figure(self.nanoseconds) + mark(self.is_unsure())
    }

    /// How many times as fast as `other` it is.
    pub fn shown_over(self, other: Self) -> String {
        let ratio = other.nanoseconds / self.nanoseconds;
        let digits = usize::from(ratio < 9.95) + usize::from(ratio < 0.095);
        format!("{ratio:.digits$}x{}", mark(self.is_unsure() || other.is_unsure()))
    }
}

/// A space keeps the columns aligned.
fn mark(is_unsure: bool) -> &'static str {
    if is_unsure { "?" } else { " " }
}

impl Row {
    pub fn new<'a>(label: [String; 3], timings: impl Iterator<Item = (&'a str, Timing)>) -> Self {
        let [operation, element, size] = label;
        let (nanoseconds, spread) = timings
            .map(|(name, it)| ((name.into(), it.nanoseconds), (name.into(), it.spread)))
            .unzip();
        Self { operation, element, size, nanoseconds, spread }
    }

    /// The operation, the type and the size.
    pub fn label(&self) -> [&str; 3] {
        [&self.operation, &self.element, &self.size]
    }

    pub fn backends(&self) -> impl Iterator<Item = &str> {
        self.nanoseconds.keys().map(String::as_str)
    }

    pub fn on(&self, backend: &str) -> Option<Timing> {
        let spread = self.spread.get(backend).copied().unwrap_or(0.0);
        Some(Timing { nanoseconds: *self.nanoseconds.get(backend)?, spread })
    }
}

impl Run {
    pub fn read(path: &Path) -> Result<Self> {
        let file = File::open(path).with_context(|| format!("cannot open {path:?}"))?;
        Self::parse(file).with_context(|| format!("{path:?} is no run of `nimfield bench --json`"))
    }

    fn parse(file: File) -> Result<Self> {
        ensure!(file.metadata()?.len() <= MAX_FILE_BYTES, "it is longer than 16 MiB");
        let run: Self =
            serde_json::from_reader(BufReader::new(decoded(file.take(MAX_FILE_BYTES))?))?;
        ensure!(!run.results.is_empty(), "it has no results");
        ensure!((1..=256).contains(&run.threads), "it has {} threads", run.threads);
        let is_plain = |text: &str| text.len() <= 100 && !text.contains(char::is_control);
        let names = [&run.cpu].into_iter().chain(&run.version);
        ensure!(names.into_iter().all(|it| is_plain(it)), "its cpu or version is no plain name");
        for (number, row) in (1..).zip(&run.results) {
            let mut names = row.label().into_iter().chain(row.backends());
            ensure!(names.all(is_plain), "result {number} has a name that is not plain");
            let are_times = row.nanoseconds.values().all(|time| (1e-9..1e15).contains(time));
            ensure!(are_times && row.backends().count() > 0, "result {number} has a bad time");
        }
        Ok(run)
    }

    /// The CPU and the threads.
    pub fn machine(&self) -> String {
        let Self { cpu, threads, .. } = self;
        let model = match self.family.zip(self.model) {
            Some((family, model)) => format!(" (family {family}, model {model})"),
            None => String::new(),
        };
        format!("{cpu}{model}, {threads} thread{}", if *threads == 1 { "" } else { "s" })
    }

    /// The back end with the least geometric mean, among those of the first row.
    pub fn fastest_backend(&self) -> &str {
        let total = |backend: &str| -> f64 {
            let log = |row: &Row| row.on(backend).map_or(f64::INFINITY, |it| it.nanoseconds.ln());
            self.results.iter().map(log).sum()
        };
        let totals = self.results[0].backends().map(|backend| (total(backend), backend));
        totals.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a row has a time").1
    }
}
