//! Results to standard output, and everything else to standard error.

use std::fmt;
use std::io::{self, Write};

use anyhow::{Context, Result};
use nimfield::{BigNimber, Nim64};

/// How results are spelled.
#[derive(Clone, Copy)]
pub enum Radix {
    Decimal,
    Hex,
}

impl Radix {
    /// Appends one line to `text` for each value.
    pub fn push_lines(self, values: &[Nim64], text: &mut Vec<u8>) {
        for value in values {
            match self {
                Self::Decimal => push_decimal(value.get(), text),
                Self::Hex => write!(text, "{value:#x}").expect("a Vec takes every write"),
            }
            text.push(b'\n');
        }
    }

    /// Appends the line for one value of any size.
    pub fn push_big_line(self, value: &BigNimber, text: &mut Vec<u8>) {
        match self {
            Self::Decimal => writeln!(text, "{value}"),
            Self::Hex => writeln!(text, "{value:#x}"),
        }
        .expect("a Vec takes every write");
    }

    /// Prints one value on a line of its own.
    pub fn print(self, value: &BigNimber) -> Result<()> {
        let mut text = Vec::new();
        self.push_big_line(value, &mut text);
        print(&text)
    }
}

/// Writes to standard output at once, so that no answer waits for later input.
pub fn print(text: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text).and_then(|()| stdout.flush()).context("cannot write the results")
}

/// Writes a line to standard error.
pub fn tell(message: fmt::Arguments) {
    // If this fails there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{message}");
}

const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Appends `value` in groups of eight digits. Every copy has a fixed length, so it is one store.
#[inline]
fn push_decimal(value: u64, text: &mut Vec<u8>) {
    const GROUP: u64 = 100_000_000;
    if value < GROUP {
        return push_first_group(value, text);
    }
    let upper = value / GROUP;
    if upper < GROUP {
        push_first_group(upper, text);
    } else {
        push_first_group(upper / GROUP, text);
        push_digits(eight_digits(upper % GROUP), text);
    }
    push_digits(eight_digits(value % GROUP), text);
}

#[inline]
fn push_first_group(group: u64, text: &mut Vec<u8>) {
    let digits = eight_digits(group);
    // The last digit stays even if it is zero.
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    push_digits(digits >> (8 * zeros), text);
    text.truncate(text.len() - zeros);
}

#[inline]
fn push_digits(digits: u64, text: &mut Vec<u8>) {
    text.extend_from_slice(&(digits | ASCII_ZEROS).to_le_bytes());
}

/// The digits of a number below 10^8, one a byte, with the first in the lowest.
///
/// Each step divides all lanes at once: x / 100 is x * 10486 >> 20 below 10^4, and x / 10 is
/// x * 103 >> 10 below 100.
#[inline]
fn eight_digits(group: u64) -> u64 {
    let fours = (group / 10_000) | ((group % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((twos - 10 * tens) << 8)
}
