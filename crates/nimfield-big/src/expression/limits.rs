//! How large an expression, and what a calculator keeps, may be.

pub(super) const MAX_DEPTH: usize = 64;
pub(super) const MAX_TEXT_MIB: usize = 2;
pub(super) const MAX_VARIABLES: usize = 10_000;
/// For the values together, with a word for each byte of a name.
pub(super) const MAX_STORED_WORDS: usize = 1_000_000;
