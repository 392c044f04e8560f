//! The options that bound a game's search, and its progress on a terminal.

use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nimfield::games::{Budget, GameError};

#[derive(clap::Args)]
#[command(next_help_heading = "Search budget")]
pub struct Limits {
    /// Memory for a search, in MiB
    #[arg(long, global = true, value_name = "MIB", default_value_t = Budget::default().memory() >> 20)]
    memory: usize,
    /// Positions that a search may look at
    #[arg(long, global = true, value_name = "N", default_value_t = Budget::default().positions())]
    positions: u64,
}

impl Limits {
    pub fn budget(&self) -> Budget {
        let bytes = self.memory.saturating_mul(1 << 20);
        Budget::default().with_memory(bytes).with_positions(self.positions)
    }

    pub fn spinner(&self) -> Result<Spinner> {
        let style = ProgressStyle::with_template(
            "{spinner} {human_pos} of at most {human_len} positions, {elapsed}",
        )?;
        let bar = ProgressBar::new(self.positions).with_style(style);
        Ok(Spinner(bar.with_finish(ProgressFinish::AndClear)))
    }

    /// Runs a search within the limits, with a spinner.
    pub fn search<T>(&self, search: impl FnOnce(&Budget) -> Result<T, GameError>) -> Result<T> {
        search(&self.spinner()?.watch(self.budget(), 0)).map_err(name_the_option)
    }
}

/// Adds to an exhausted limit the option that raises it.
pub fn name_the_option(error: GameError) -> anyhow::Error {
    let advice = match error {
        GameError::OutOfMemory(_) => "--memory raises it",
        GameError::MemoryRefused => "--memory allows more than the system gives",
        GameError::OutOfPositions(_) => "--positions raises it",
        GameError::OutOfTime => "--seconds gives it more",
        _ => return error.into(),
    };
    anyhow!("{}; {advice}", error.without_advice())
}

/// Shows on a terminal once a search has proved to be long, until it is dropped.
#[derive(Clone)]
pub struct Spinner(ProgressBar);

impl Spinner {
    /// Makes `budget` report here, counting on from the positions `spent` before it.
    pub fn watch(&self, budget: Budget, spent: u64) -> Budget {
        let spinner = self.clone();
        budget.with_progress(move |positions| {
            if spinner.is_due() {
                spinner.0.set_position(spent + positions);
            }
        })
    }

    /// Keeps out of the way of what `print` writes.
    pub fn pause<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.is_due() { self.0.suspend(print) } else { print() }
    }

    fn is_due(&self) -> bool {
        self.0.elapsed() > Duration::from_millis(500)
    }
}
