//! How a call ends.

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended. Later versions may add failures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Status {
    /// Success.
    Ok = 0,
    /// A pointer is null, and the length is not 0.
    NullPointer = 1,
    /// A pointer is not aligned for its element type.
    Misaligned = 2,
    /// An array would have more than `PTRDIFF_MAX` bytes.
    TooLong = 3,
    /// The output overlaps an input without being the same array.
    Overlap = 4,
    /// A divisor is zero.
    DivisionByZero = 5,
    /// The library has a bug. The output may be partly written.
    Internal = 6,
}

const MESSAGES: [(Status, &CStr); 7] = [
    (Status::Ok, c"success"),
    (Status::NullPointer, c"a pointer is null"),
    (Status::Misaligned, c"a pointer is not aligned for its element type"),
    (Status::TooLong, c"the length exceeds PTRDIFF_MAX bytes"),
    (Status::Overlap, c"the output partly overlaps an input"),
    (Status::DivisionByZero, c"division by zero"),
    (Status::Internal, c"threads could not start, or nimfield has a bug"),
];

/// Describes a `nimfield_status` in English. The string is static, and never null.
#[unsafe(no_mangle)]
pub extern "C" fn nimfield_status_message(status: i32) -> *const c_char {
    let known = MESSAGES.iter().find(|&&(known, _)| known as i32 == status);
    known.map_or(c"unknown status", |&(_, message)| message).as_ptr()
}

/// Runs a call, and turns a panic into a status before it reaches C.
#[inline(always)]
pub fn guard(call: impl FnOnce() -> Result<(), Status>) -> Status {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => Status::Ok,
        Ok(Err(refusal)) => refusal,
        Err(_) => Status::Internal,
    }
}

#[cfg(test)]
mod tests {
    use super::{Status, guard};

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("no threads")), Status::Internal);
    }
}
