//! Where `mul`, `add` and `dot` find their pairs.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::binary::{self, Element, Operation};
use super::fault::Fault;
use super::pairs::Pairs;
use super::progress::Progress;
use super::selection::Selection;
use super::stream;
use crate::options::{Options, refuse_call};
use crate::output::Radix;

#[derive(clap::Args)]
pub struct Source {
    /// File with two numbers a row [default: standard input]
    #[arg(long, short, value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    /// Read raw little-endian pairs of this type, and write raw results
    #[arg(long, value_name = "TYPE", ignore_case = true, conflicts_with_all = ["columns", "skip"])]
    binary: Option<Element>,
}

impl Source {
    /// Calls `compute` on batches of rows, on any thread, and `emit` on its results in order.
    ///
    /// Results are recycled for the sake of their buffers, so `compute` overwrites an old one.
    /// Every row before a bad line is emitted before the error is returned.
    pub fn stream<T: Default + Send>(
        &self,
        compute: impl Fn(&Pairs, &mut T) + Sync,
        emit: impl FnMut(&T) -> Result<()>,
    ) -> Result<()> {
        if !matches!(self.selection.columns.len(), 0 | 2) {
            refuse_call("--columns takes two columns here, as in --columns 2,3");
        }
        self.read(|reader, progress| stream::run(reader, &self.selection, progress, compute, emit))
    }

    /// Runs the whole command if the input is raw.
    pub fn run_if_binary(&self, operation: Operation, options: &Options) -> Option<Result<()>> {
        let element = self.binary?;
        if matches!(options.radix(), Radix::Hex) {
            refuse_call("--binary writes raw results, so --hex cannot apply");
        }
        if io::stdout().is_terminal() {
            refuse_call("a terminal cannot show raw results; send them to a file or a pipe");
        }
        let backend = options.backend();
        Some(
            self.read(|reader, progress| {
                binary::run(reader, progress, element, operation, backend)
            }),
        )
    }

    fn read(&self, run: impl FnOnce(&mut dyn Read, Progress) -> Result<()>) -> Result<()> {
        let Some(path) = self.file.as_ref().filter(|path| path.as_os_str() != "-") else {
            let mut stdin = io::stdin().lock();
            let progress =
                if stdin.is_terminal() { Progress::never() } else { Progress::new(None) };
            return run(&mut stdin, progress);
        };
        let mut file = File::open(path).with_context(|| format!("cannot open {path:?}"))?;
        let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        // A failure to write is no fault of the file.
        run(&mut file, Progress::new(size)).map_err(|error| {
            if error.is::<Fault>() { error.context(format!("{path:?}")) } else { error }
        })
    }
}
