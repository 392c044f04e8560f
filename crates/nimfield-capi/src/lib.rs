//! nimfield for C and C++. `include/nimfield.h` is the reference, and `docs/c.md` the manual.
//!
//! # Safety
//!
//! Null, misalignment, an impossible length and overlap are checked. The rest is the *caller's
//! contract*: a pointer that passes those checks leads to as many elements as the call names, they
//! are initialised unless the call only writes them, and during the call no other thread writes to
//! them, or reads those that the call may write. A pointer to an object, such as a code, came from
//! this library, and is not freed before the call ends. No other thread uses a sketch that the call
//! changes.

#![expect(unsafe_code, reason = "C passes raw pointers")]

mod algebra;
mod arrays;
mod backend;
mod bases;
mod code;
mod element;
mod exports;
mod format;
mod handles;
mod in_place;
mod prepared;
mod room;
mod shards;
mod sketch;
mod slices;
mod status;
mod symbols;
mod uninitialised;
mod version;
