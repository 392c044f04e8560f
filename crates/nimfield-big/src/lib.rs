//! Nimbers of any size, and transfinite ones, for [nimfield](https://docs.rs/nimfield).

mod expression;
mod finite;
mod ordinal;

pub use finite::{BigNarrowError, BigNimber};
