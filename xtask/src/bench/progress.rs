//! A progress bar on a terminal.

use indicatif::{ProgressBar, ProgressBarIter, ProgressFinish, ProgressStyle};

pub fn progress<I: ExactSizeIterator>(title: &'static str, steps: I) -> ProgressBarIter<I> {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("a valid template");
    let bar = ProgressBar::new(steps.len() as u64).with_style(style).with_message(title);
    bar.with_finish(ProgressFinish::AndClear).wrap_iter(steps)
}
