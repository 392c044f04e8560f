//! Showing one run: as a table of what each back end gains over the one before it, as CSV or drawn.

use anyhow::Result;
use nimfield::Backend;

use super::chart;
use super::columns::Columns;
use super::figure::figure;
use super::run::{Row, Run, Timing};
use super::work::Work;

pub struct Gains {
    /// The slowest comes first.
    backends: Vec<Backend>,
    columns: Columns,
}

impl Gains {
    /// Each step has a heading and a back end. There is at least one.
    pub fn new(steps: &[(String, Backend)], works: &[Work]) -> Self {
        let mut figures = vec![(steps[0].0.clone(), 7)];
        figures.extend(steps[1..].iter().map(|(heading, _)| (heading.clone(), 5)));
        figures.extend((steps.len() > 2).then(|| ("All".into(), 5)));
        let columns = Columns::new(works.iter().map(|work| work.label()), &figures);
        Self { backends: steps.iter().map(|step| step.1).collect(), columns }
    }

    pub fn heading(&self, run: &Run) -> String {
        let gains = "Each later column says how many times as fast it is as the one before.\n";
        format!(
            "{}. Each result is checked against that of portable.\n\
             Under {} are nanoseconds for each element, data byte, id or term of matrix_mul.\n{}\n{}",
            run.machine(),
            self.backends[0],
            if self.backends.len() > 1 { gains } else { "" },
            self.columns.heading
        )
    }

    pub fn line(&self, row: &Row) -> String {
        let timings = timings(row, &self.backends);
        let (first, last) = (timings[0], timings[timings.len() - 1]);
        let gains = timings.windows(2).map(|pair| pair[1].shown_over(pair[0]));
        self.columns.line(
            row.label(),
            [first.shown()].into_iter().chain(gains).chain([last.shown_over(first)]),
        )
    }
}

pub fn timings(row: &Row, backends: &[Backend]) -> Vec<Timing> {
    backends.iter().map(|backend| row.on(backend.name()).expect("it was raced")).collect()
}

/// Only our own names and numbers are written, so no cell needs quotes.
pub fn csv_line(row: &Row, backends: &[Backend]) -> String {
    let times = timings(row, backends).into_iter().map(|timing| figure(timing.nanoseconds));
    format!("{},{}\n", row.label().join(","), Vec::from_iter(times).join(","))
}

/// The last of `backends` is `portable`.
pub fn chart(run: &Run, backends: &[Backend]) -> Result<String> {
    let speedups = run.results.iter().map(|row| {
        let timings = timings(row, backends);
        let portable = timings[timings.len() - 1].nanoseconds;
        (row.label().join(", "), timings.iter().map(|it| portable / it.nanoseconds).collect())
    });
    let names = Vec::from_iter(backends.iter().map(|backend| backend.name()));
    chart::draw(["Times as fast as portable", &run.machine()], &names, &Vec::from_iter(speedups))
}
