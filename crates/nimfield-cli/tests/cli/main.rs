//! The `nimfield` binary, run as a user runs it.

mod arguments;
mod bench;
mod big_numbers;
mod binary;
mod eval;
mod failures;
mod files;
mod formats;
mod games;
mod library_checker;
mod manual;
mod play;
mod positions;
mod released;
mod run;
mod sequence;
mod streaming;
mod table;
mod tables;
