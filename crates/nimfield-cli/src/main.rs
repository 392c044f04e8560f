//! The `nimfield` command.

mod bench;
mod canvas;
mod commands;
mod decimal;
mod file;
mod input;
mod options;
mod output;
mod sequence;
mod table;

use std::ffi::OsString;
use std::process::ExitCode;
use std::{env, io};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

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
    match Cli::try_parse_from(shield_minus_signs(env::args_os())) {
        Ok(Cli { command, options }) => {
            options.start_threads();
            nimfield::bulk::Context::new(options.backend()).run(|| command.run(&options))
        }
        Err(bad_call) if bad_call.use_stderr() => {
            // clap quotes the argument at fault as it is, so it gets one that is safe to show.
            let shown = shield_minus_signs(env::args_os()).map(escape_controls);
            Cli::try_parse_from(shown).err().unwrap_or(bad_call).exit()
        }
        // clap's own exit would hide a failed write.
        Err(help) => help.print().context("cannot write the help"),
    }
}

/// Puts a space before each expression that starts with a minus, so that it is no option.
///
/// clap's `allow_hyphen_values` would take a later `--hex` for an expression too.
fn shield_minus_signs(args: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut in_eval = None;
    args.enumerate().map(move |(index, arg)| {
        let text = arg.to_string_lossy();
        if in_eval.is_none() && index > 0 && commands::Command::has_subcommand(&text) {
            in_eval = Some(text == "eval");
        }
        let is_option = match text.strip_prefix("--") {
            Some(name) => name.chars().next().is_none_or(char::is_alphabetic),
            None => text == "-h",
        };
        if in_eval == Some(true) && text.starts_with('-') && !is_option {
            return format!(" {text}").into();
        }
        arg
    })
}

fn escape_controls(argument: OsString) -> OsString {
    let text = argument.to_string_lossy();
    if text.contains(char::is_control) { text.escape_debug().to_string().into() } else { argument }
}

/// A reader such as `head` has all that it wants, which is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
