//! Nimbers of any size, and transfinite ones, for [nimfield](https://docs.rs/nimfield).

mod budget;
mod expression;
mod finite;
mod ordinal;

pub use expression::{ExpressionError, evaluate};
pub use finite::BigNimber;
#[doc(no_inline)]
pub use num_bigint::BigUint;
pub use ordinal::{OrdinalError, OrdinalNimber, ParseOrdinalError};
