//! The one reader of files and standard input.
//!
//! Text is read in [`blocks`] of whole lines, and a line is split into [`cells`]. The [`preamble`]
//! passes over each [`heading`] and finds the layout of the [`rows`]. A game's rows become its
//! [`position_file`]. Rows of two numbers are a [`stream`]: each block is cut into pieces, and each
//! piece becomes a batch of [`pairs`] on a thread of the pool, by the [`plain`] parser if it can.
//! A person types at a [`terminal`], and a player gives [`answers`] there or through a pipe.

mod answers;
mod binary;
mod blocks;
mod cells;
mod encoding;
mod fault;
mod heading;
mod lines;
mod list;
mod number;
mod pairs;
mod parts;
mod plain;
mod position_file;
mod preamble;
mod progress;
mod rows;
mod selection;
mod source;
mod stream;
mod terminal;

use std::path::Path;

use anyhow::anyhow;

pub use answers::Answers;
pub use binary::Operation;
pub use encoding::decoded;
pub use heading::Shape;
pub use lines::Lines;
pub use number::parse_number;
pub use position_file::read_position;
pub use selection::Selection;
pub use source::Source;
pub use terminal::{CtrlC, Terminal};

/// The error for a bad argument or, if the argument names a file, a pointer to `--file`.
pub fn suggest_file(argument: &str, error: anyhow::Error) -> anyhow::Error {
    if argument == "-" || Path::new(argument).is_file() {
        return anyhow!("{argument:?} names a file; to read it, use --file");
    }
    error
}
