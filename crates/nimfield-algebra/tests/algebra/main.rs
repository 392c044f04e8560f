//! Matrices and polynomials, against schoolbook algorithms on the oracle's products.

#![cfg_attr(
    target_family = "wasm",
    feature(custom_test_frameworks),
    test_runner(nimfield_wasm_tests::run)
)]

#[path = "../../../nimfield-core/tests/common/mod.rs"]
#[expect(dead_code, unused_macros, reason = "the core's suites use the rest")]
mod common;

macro_rules! in_every_field {
    ($check:ident) => {{
        $check::<nimfield_core::Nim8>();
        $check::<nimfield_core::Nim16>();
        $check::<nimfield_core::Nim32>();
        $check::<nimfield_core::Nim64>();
        $check::<nimfield_core::Nim128>();
        $check::<nimfield_core::Gf64>();
        $check::<nimfield_core::Gf128>();
    }};
}

#[cfg(not(target_family = "wasm"))]
mod context;
mod euclid;
mod factor;
mod fft;
mod logarithms;
mod matrix;
mod multilinear;
mod poly;
mod sketch;
