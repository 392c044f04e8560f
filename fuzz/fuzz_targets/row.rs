//! The command line's fast row parser agrees with its general one.

#![no_main]
#![allow(dead_code, reason = "the modules serve more than rows")]

#[path = "../../crates/nimfield-cli/src/input/blocks.rs"]
mod blocks;
#[path = "../../crates/nimfield-cli/src/input/cells.rs"]
mod cells;
#[path = "../../crates/nimfield-cli/src/input/fault.rs"]
mod fault;
#[path = "../../crates/nimfield-cli/src/input/number.rs"]
mod number;
#[path = "../../crates/nimfield-cli/src/input/plain.rs"]
mod plain;
#[path = "../../crates/nimfield-cli/src/input/rows.rs"]
mod rows;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut text, mut rows) = (data, rows::Rows::default());
    while !text.is_empty() {
        let (line, rest) = blocks::split_line(text);
        let cells = rows.read(line).into_iter().flatten().flatten();
        let general = Vec::from_iter(cells.map(|cell| number::parse_number(cell).ok()));
        if let Some((a, b, length)) = plain::row(text) {
            assert_eq!(general, [Some(a.into()), Some(b.into())]);
            assert_eq!(&text[length..], rest);
        }
        text = rest;
    }
});
