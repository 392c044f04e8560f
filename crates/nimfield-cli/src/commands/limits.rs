//! The options that bound a game's search, and its progress on a terminal.

use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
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
    /// Runs a search within the limits, with a spinner on a terminal once it has proved to be long.
    pub fn search<T>(&self, search: impl FnOnce(&Budget) -> Result<T, GameError>) -> Result<T> {
        let style = ProgressStyle::with_template(
            "{spinner} {human_pos} of at most {human_len} positions, {elapsed}",
        )?;
        let bar = ProgressBar::new(self.positions).with_style(style);
        let spinner = bar.clone();
        let budget = Budget::default()
            .with_memory(self.memory.saturating_mul(1 << 20))
            .with_positions(self.positions)
            .with_progress(move |positions| {
                if spinner.elapsed() > Duration::from_millis(500) {
                    spinner.set_position(positions);
                }
            });
        let result = search(&budget);
        bar.finish_and_clear();
        result.map_err(|error| match error {
            GameError::OutOfMemory(_) => anyhow!("{error}; --memory raises it"),
            GameError::OutOfPositions(_) => anyhow!("{error}; --positions raises it"),
            _ => error.into(),
        })
    }
}
