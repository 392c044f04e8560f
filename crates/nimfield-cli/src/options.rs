//! The options that every command takes.

use clap::error::ErrorKind;
use nimfield::Backend;
use nimfield::bulk::threads;

use crate::output::Radix;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Options {
    /// Kernels to use, as `nimfield backends` names them [default: the fastest]
    #[arg(long = "backend", global = true, value_name = "NAME", value_delimiter = ',')]
    pub backends: Vec<Backend>,

    /// Threads to work on [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,

    /// Print results in hexadecimal
    #[arg(long, global = true)]
    hex: bool,
}

impl Options {
    pub fn backend(&self) -> Backend {
        self.backends.first().copied().unwrap_or_else(Backend::detect)
    }

    pub fn radix(&self) -> Radix {
        if self.hex { Radix::Hex } else { Radix::Decimal }
    }

    /// Without `--threads` the pool starts itself on first use.
    pub fn start_threads(&self) {
        if let Some(count) = self.threads {
            threads::start(count.into());
        }
    }
}

/// Ends the run as clap does for a bad call.
pub fn refuse_call(objection: &str) -> ! {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{objection}\n")).exit()
}
