//! The subcommands, one to a file. Each parses, calls the library and prints.

mod add;
mod backends;
mod bench;
mod completions;
mod destination;
mod dot;
mod eval;
mod game;
mod limits;
mod mul;
mod operands;
mod play;
mod position;
mod sequence;
mod table;

use anyhow::Result;

use crate::input::Source;
use crate::options::{Options, refuse_call};
use operands::Operands;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Nim-multiply the operands, or each pair in a file or standard input
    Mul(Operands),
    /// Nim-add the operands, or each pair in a file or standard input
    Add(Operands),
    /// Nim-add the products of the pairs in a file or standard input
    Dot(Source),
    /// Calculate with finite and transfinite nimbers
    Eval(eval::Expressions),
    /// Print or draw the table of sums, products, or products of powers of two
    Table(table::Request),
    /// Give the value of a position in an impartial game, and its winning moves
    Game(game::Arguments),
    /// Play an impartial game against the machine
    Play(play::Arguments),
    /// Print or plot the values of a heap game, and prove their period
    Sequence(sequence::Request),
    /// List the back ends that this CPU runs, fastest first
    Backends,
    /// Show what each feature of this CPU gains, or compare two CPUs
    Bench(bench::Request),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(&self, options: &Options) -> Result<()> {
        if options.backends.len() > 1 && !matches!(self, Self::Bench(_)) {
            refuse_call("only `nimfield bench` takes several back ends");
        }
        match self {
            Self::Mul(operands) => mul::run(operands, options),
            Self::Add(operands) => add::run(operands, options),
            Self::Dot(source) => dot::run(source, options),
            Self::Eval(expressions) => eval::run(expressions, options),
            Self::Table(request) => table::run(request, options),
            Self::Game(arguments) => game::run(arguments, options),
            Self::Play(arguments) => play::run(arguments),
            Self::Sequence(request) => sequence::run(request, options),
            Self::Completions { shell } => completions::run(*shell),
            Self::Backends => backends::run(options),
            Self::Bench(request) => bench::run(request, options),
        }
    }
}
