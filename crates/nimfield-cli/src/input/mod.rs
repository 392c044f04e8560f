//! Rows of two numbers, streamed from a file or standard input.
//!
//! Text is read in [`blocks`] of whole lines. After the [`preamble`], each block is cut into
//! pieces, and each piece becomes a batch of [`pairs`] on a thread of the pool. A line goes
//! through the [`plain`] parser if it can, and otherwise through the general one in [`row`].

mod blocks;
mod fault;
mod lines;
mod pairs;
mod plain;
mod position_file;
mod preamble;
mod progress;
mod row;
mod stream;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;

use fault::Fault;
pub use lines::for_each_line;
pub use pairs::Pairs;
pub use position_file::read_position;
use progress::Progress;
pub use row::parse_number;

#[derive(clap::Args)]
pub struct Source {
    /// File with two numbers a row [default: standard input]
    #[arg(long, short, value_name = "FILE")]
    file: Option<PathBuf>,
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
        let Some(path) = self.file.as_ref().filter(|path| path.as_os_str() != "-") else {
            let stdin = io::stdin().lock();
            let progress =
                if stdin.is_terminal() { Progress::never() } else { Progress::new(None) };
            return stream::run(stdin, progress, compute, emit);
        };
        let file = File::open(path).with_context(|| format!("cannot open {path:?}"))?;
        let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        // A failure to write is no fault of the file.
        stream::run(file, Progress::new(size), compute, emit).map_err(|error| {
            if error.is::<Fault>() { error.context(format!("{path:?}")) } else { error }
        })
    }
}

/// The error for a bad argument or, if the argument names a file, a pointer to `--file`.
pub fn suggest_file(argument: &str, error: anyhow::Error) -> anyhow::Error {
    if argument == "-" || Path::new(argument).is_file() {
        return anyhow!("{argument:?} names a file; to read it, use --file");
    }
    error
}

/// The text as UTF-8, without its byte-order mark.
fn decoded(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}
