//! Two runs side by side.

use anyhow::Result;

use super::chart;
use super::columns::Columns;
use super::run::{Row, Timing};

/// A row of the first run, and its time in each run for every pair of back ends.
pub struct Line<'a> {
    pub label: [&'a str; 3],
    pub timings: Vec<[Timing; 2]>,
}

pub struct Comparison<'a> {
    /// The back end of the first run, and that of the second which it is set against.
    pairs: Vec<[&'a str; 2]>,
    columns: Columns,
}

impl<'a> Comparison<'a> {
    pub fn new(pairs: Vec<[&'a str; 2]>, rows: &[Row]) -> Self {
        let headings = |[a, b]: &[&str; 2]| [format!("A {a}"), format!("B {b}"), "B is".into()];
        let figures = Vec::from_iter(pairs.iter().flat_map(headings).map(|heading| (heading, 7)));
        Self { columns: Columns::new(rows.iter().map(Row::label), &figures), pairs }
    }

    /// `None` unless both rows have all their back ends.
    pub fn line_of<'b>(&self, first: &'b Row, second: &Row) -> Option<Line<'b>> {
        let timings = self.pairs.iter().map(|[a, b]| Some([first.on(a)?, second.on(b)?]));
        Some(Line { label: first.label(), timings: timings.collect::<Option<_>>()? })
    }

    pub fn heading(&self, [a, b]: &[String; 2]) -> String {
        format!(
            "A: {a}\nB: {b}\n\
             Nanoseconds for each unit of work, and how many times as fast as A the run B is.\n\n{}",
            self.columns.heading
        )
    }

    pub fn text(&self, line: &Line) -> String {
        let cells = |&[a, b]: &[Timing; 2]| [a.shown(), b.shown(), b.shown_over(a)];
        self.columns.line(line.label, line.timings.iter().flat_map(cells))
    }

    pub fn chart(&self, [a, b]: &[String; 2], lines: &[Line]) -> Result<String> {
        let speedups = lines.iter().map(|line| {
            let ratios = line.timings.iter().map(|[a, b]| a.nanoseconds / b.nanoseconds);
            (line.label.join(", "), ratios.collect())
        });
        let names = Vec::from_iter(self.pairs.iter().map(|[_, b]| *b));
        let titles = ["Times as fast as A", &format!("A: {a}. B: {b}.")];
        chart::draw(titles, &names, &Vec::from_iter(speedups))
    }
}
