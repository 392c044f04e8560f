//! Printing rows as they finish, under a progress bar.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output;

pub struct Printer {
    bar: ProgressBar,
    /// With a chart to draw, the run goes on when its rows cannot be printed.
    goes_on: bool,
    printed: Result<()>,
}

impl Printer {
    pub fn new(rows: usize, goes_on: bool) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
        let bar = ProgressBar::new(rows as u64).with_style(style.expect("a valid template"));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), goes_on, printed: Ok(()) }
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        match self.bar.suspend(|| output::print(text.as_bytes())) {
            Err(error) if self.goes_on => self.printed = Err(error),
            printed => printed?,
        }
        Ok(())
    }

    pub fn print_row(&mut self, text: &str) -> Result<()> {
        self.bar.inc(1);
        self.print(text)
    }

    /// Gives the error that was held back, if any.
    pub fn finish(self) -> Result<()> {
        self.printed
    }
}
