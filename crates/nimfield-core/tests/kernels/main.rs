//! Every slice operation, for every field, on every back end that this CPU runs.
//!
//! Emulators run this suite too, so it reads no files and asks the oracle each question once.
//! If `NIMFIELD_EXPECT_BACKEND` is set, the detected back end must have that name.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod backends;
mod embeddings;
mod faults;
mod operations;
mod windows;
