//! The `nimfield` command.

mod commands;
mod decimal;
mod input;
mod options;
mod output;
mod table;

use std::process::ExitCode;
use std::{env, io};

use anyhow::{Context, Result};
use clap::Parser;

/// Nimber arithmetic on SIMD and carry-less kernels
#[derive(Parser)]
#[command(name = "nimfield", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    options: options::Options,
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    match Cli::try_parse_from(commands::shield_minus_signs(env::args_os())) {
        Ok(Cli { command, options }) => {
            options.start_threads().and_then(|()| command.run(&options))
        }
        Err(bad_call) if bad_call.use_stderr() => bad_call.exit(),
        // clap's own exit would hide a failed write.
        Err(help) => help.print().context("cannot write the help"),
    }
}

/// A reader such as `head` has all that it wants, which is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
