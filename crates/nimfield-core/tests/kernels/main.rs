//! Every slice operation, for every field, on every back end that this CPU runs.
//!
//! Emulators run this suite too, so it reads no files and asks the oracle each question once.
//! `NIMFIELD_BACKENDS` may list the back ends to test; detection must then choose the first.

#![cfg_attr(
    target_family = "wasm",
    feature(custom_test_frameworks),
    test_runner(nimfield_wasm_tests::run)
)]

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod backends;
mod bases;
mod composed;
mod embeddings;
mod faults;
mod operations;
mod windows;
