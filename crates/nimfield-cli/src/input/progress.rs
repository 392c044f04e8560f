//! A progress bar on a terminal, once the work has proved to be long.

use std::io::Read;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);

pub struct Progress {
    bar: ProgressBar,
    show_at: Option<Instant>,
}

impl Progress {
    /// A bar for `size` bytes, or a running total if the size is unknown.
    pub fn new(size: Option<u64>) -> Self {
        let template = match size {
            Some(_) => "{wide_bar} {bytes}/{total_bytes}, {eta} left",
            None => "{spinner} {bytes} read, {bytes_per_sec}",
        };
        let style = ProgressStyle::with_template(template).expect("both templates are valid");
        Self {
            bar: ProgressBar::with_draw_target(size, ProgressDrawTarget::hidden())
                .with_style(style),
            show_at: Some(Instant::now() + DELAY),
        }
    }

    /// For input that a person types, which a bar would overwrite.
    pub fn never() -> Self {
        Self { bar: ProgressBar::hidden(), show_at: None }
    }

    /// Counts the bytes that pass through `reader`.
    pub fn watch<R: Read>(&self, reader: R) -> impl Read + use<R> {
        self.bar.wrap_read(reader)
    }

    /// Runs `print` with the bar off the screen.
    pub fn aside<T>(&mut self, print: impl FnOnce() -> T) -> T {
        if self.show_at.take_if(|time| *time <= Instant::now()).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.suspend(print)
    }
}
