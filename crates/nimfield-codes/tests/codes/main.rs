//! Every call of the codes. The algebra's `portability` test pins their parity on other CPUs too.

#![cfg_attr(
    target_family = "wasm",
    feature(custom_test_frameworks),
    test_runner(nimfield_wasm_tests::run)
)]

mod code;
mod formats;
mod matrices;
