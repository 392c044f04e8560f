//! The calculator answers or refuses any text, and its answers read back.

#![no_main]

use nimfield::{OrdinalNimber, evaluate};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match evaluate(text) {
        Ok(value) => {
            // Hexadecimal keeps a huge value from spending the run on conversions.
            let printed = format!("{value:#x}");
            assert_eq!(printed.parse::<OrdinalNimber>().as_ref(), Ok(&value), "{printed}");
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
