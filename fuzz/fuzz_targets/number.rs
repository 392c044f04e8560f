//! The fixed widths and `BigNimber` read the same spellings, and what they print reads back.

#![no_main]

use nimfield::{BigNimber, Nim64, ParseNimberError};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (narrow, big) = (text.parse::<Nim64>(), text.parse::<BigNimber>());
    let Ok(big) = big else {
        return assert_eq!(narrow.err(), big.err());
    };
    assert_eq!(narrow, Nim64::try_from(&big).or(Err(ParseNimberError::TooLarge { bits: 64 })));
    assert_eq!(BigNimber::parse_within(text, 200).is_ok(), big.bits() <= 200);
    for printed in [format!("{big}"), format!("{big:#X}"), format!("*{big:#b}")] {
        assert_eq!(printed.parse().as_ref(), Ok(&big));
    }
});
