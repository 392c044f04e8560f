//! The command line's fast row parser agrees with its general one.

#![no_main]
#![allow(dead_code, reason = "the modules serve more than rows")]

#[path = "../../crates/nimfield-cli/src/input/blocks.rs"]
mod blocks;
#[path = "../../crates/nimfield-cli/src/input/fault.rs"]
mod fault;
#[path = "../../crates/nimfield-cli/src/input/plain.rs"]
mod plain;
#[path = "../../crates/nimfield-cli/src/input/row.rs"]
mod row;

use row::Row;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut text = data;
    while !text.is_empty() {
        let (line, rest) = blocks::split_line(text);
        let general = row::parse(line).map_err(|fault| fault.to_string());
        if let Some((a, b, length)) = plain::row(text) {
            assert!(matches!(general, Ok(Row::Pair(x, y)) if x == a.into() && y == b.into()));
            assert_eq!(&text[length..], rest);
        }
        text = rest;
    }
});
