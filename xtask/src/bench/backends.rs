//! Each operation and width on each back end.

use anyhow::Result;
use serde::Serialize;

use super::names::{CACHED_LENGTH, ELEMENTS, operations};
use super::progress;
use super::stopwatch::{Effort, Stopwatch, Work};
use super::tables::{self, figure};

#[derive(Serialize)]
pub struct Cell {
    pub element: &'static str,
    pub operation: &'static str,
    pub backend: String,
    pub nanoseconds: f64,
    pub speedup_over_portable: f64,
}

/// `backends` ends with `portable`. Only types or operations whose name contains one of `rows` count.
pub fn measure(
    stopwatch: &mut Stopwatch,
    backends: &[String],
    rows: &[String],
) -> Result<Vec<Cell>> {
    let is_named = |name: &str| rows.iter().any(|text| name.contains(text));
    let mut cells = Vec::new();
    for &element in progress("back ends", ELEMENTS.iter()) {
        for operation in operations(element).filter(|name| is_named(element) || is_named(name)) {
            let works =
                backends.iter().map(|name| Work::ours(operation, element, name, CACHED_LENGTH));
            let times = stopwatch.compare(&Vec::from_iter(works), Effort::SURVEY)?;
            cells.extend(backends.iter().zip(&times).map(|(backend, &nanoseconds)| Cell {
                element,
                operation,
                backend: backend.clone(),
                nanoseconds,
                speedup_over_portable: times[times.len() - 1] / nanoseconds,
            }));
        }
    }
    Ok(cells)
}

pub fn print(cells: &[Cell], backends: &[String]) {
    println!("\n## Back ends\n\nNanoseconds per element, and the speed-up over `portable`.\n");
    let rows = cells.chunks(backends.len()).map(|row| {
        let times = row.iter().map(|cell| {
            format!("{} ({:.1}x)", figure(cell.nanoseconds), cell.speedup_over_portable)
        });
        [row[0].element, row[0].operation].map(String::from).into_iter().chain(times).collect()
    });
    tables::print(
        ["Type", "Operation"].into_iter().chain(backends.iter().map(String::as_str)),
        rows,
    );
}
