//! From one element to main memory, beside the limit that a plain XOR sets.

use anyhow::Result;
use serde::Serialize;

use super::progress;
use super::stopwatch::{Effort, Stopwatch, Work};
use super::tables::{self, figure};

const LONGEST_LOG2: u32 = 24;

/// A column's title, then its operation, type and mode. `bulk` uses every core.
pub const SERIES: [(&str, [&str; 3]); 6] = [
    ("Nim64 * in a loop", ["mul", "Nim64", "loop"]),
    ("Nim64 slice::mul", ["mul", "Nim64", "slice"]),
    ("Nim64 bulk::mul", ["mul", "Nim64", "bulk"]),
    ("Gf64 slice::mul", ["mul", "Gf64", "slice"]),
    ("Gf64 bulk::mul", ["mul", "Gf64", "bulk"]),
    ("XOR in a loop", ["add", "Nim64", "loop"]),
];

#[derive(Serialize)]
pub struct Series {
    pub work: &'static str,
    /// Lengths, with the nanoseconds per element at each.
    pub points: Vec<(usize, f64)>,
}

pub fn measure(stopwatch: &mut Stopwatch) -> Result<Vec<Series>> {
    let mut all = SERIES.map(|(work, _)| Series { work, points: Vec::new() });
    for log2 in progress("sweep", 0..LONGEST_LOG2 + 1) {
        let works = SERIES
            .map(|(_, [operation, element, mode])| Work::ours(operation, element, mode, 1 << log2));
        let effort = Effort { rounds: 7, ..Effort::CAREFUL };
        for (series, time) in all.iter_mut().zip(stopwatch.compare(&works, effort)?) {
            series.points.push((1 << log2, time));
        }
    }
    Ok(all.into())
}

pub fn print(all: &[Series]) {
    println!("\n## Sweep\n\nNanoseconds per element; `bulk` runs on every core.\n");
    let rows = (0..=LONGEST_LOG2 as usize).map(|log2| {
        let times = all.iter().map(|series| figure(series.points[log2].1));
        [format!("2^{log2}")].into_iter().chain(times).collect()
    });
    tables::print(["Length"].into_iter().chain(all.iter().map(|series| series.work)), rows);
}
