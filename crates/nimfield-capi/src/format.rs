//! The erasure code's stored formats, by number.

use crate::status::{Outcome, Status};

/// Whose parity a code reads and writes, byte for byte.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum Format {
    /// This library's own.
    Nimfield = 0,
    /// Backblaze's JavaReedSolomon, klauspost/reedsolomon by default, and reed-solomon-erasure.
    Backblaze = 1,
    /// ISA-L with `gf_gen_cauchy1_matrix`.
    IsaL = 2,
    /// zfec.
    Zfec = 3,
    /// reed-solomon-simd 3.
    Leopard = 4,
}

const FORMATS: [(Format, nimfield::Format); 5] = [
    (Format::Nimfield, nimfield::Format::Nimfield),
    (Format::Backblaze, nimfield::Format::Backblaze),
    (Format::IsaL, nimfield::Format::IsaL),
    (Format::Zfec, nimfield::Format::Zfec),
    (Format::Leopard, nimfield::Format::Leopard),
];

/// C can pass any integer for an enum, so a format arrives as one.
pub fn numbered(number: i32) -> Outcome<nimfield::Format> {
    let known = FORMATS.iter().find(|&&(known, _)| known as i32 == number);
    known.map(|&(_, format)| format).ok_or(Status::UnknownFormat)
}
