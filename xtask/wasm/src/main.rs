//! Multiplies nimbers, and exits with 6 * 13. On wasm32 a failed assertion is a trap.

use std::hint::black_box;
use std::process::ExitCode;

use nimfield::{Nim8, Nim64, slice};

fn main() -> ExitCode {
    let mut xs = black_box([Nim64::new(u64::MAX); 100]);
    slice::mul_assign(&mut xs, &[Nim64::new(u64::MAX); 100]);
    // From Library Checker's example.
    assert_eq!(xs, [Nim64::new(11_290_409_524_105_353_207); 100]);
    (black_box(Nim8::new(6)) * Nim8::new(13)).get().into()
}
