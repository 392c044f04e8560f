//! nimfield for C and C++. `include/nimfield.h` is the reference, and `docs/c.md` the manual.
//!
//! # Safety
//!
//! Null, misalignment, an impossible length and overlap are checked. The rest is the *caller's
//! contract*: a pointer that passes those checks leads to as many elements as the call names, and
//! during the call no other thread writes to them, or reads those that the call writes.

#![expect(unsafe_code, reason = "C passes raw pointers")]

mod about;
mod arrays;
mod exports;
mod operations;
mod status;
