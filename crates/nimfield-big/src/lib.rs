//! Nimbers of any size, and transfinite ones, for [nimfield](https://docs.rs/nimfield).

// The calculator and the ordinals are `#[inline]` throughout, so that only a program that uses
// them compiles them.

mod budget;
mod expression;
mod finite;
mod mersenne;
mod ordinal;
mod symbols;

pub use expression::{Calculator, ExpressionError, evaluate};
pub use finite::BigNimber;
#[doc(no_inline)]
pub use num_bigint::BigUint;
pub use ordinal::{OrdinalError, OrdinalNimber, ParseOrdinalError};
