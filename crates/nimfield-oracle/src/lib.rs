//! Slow, readable nimber arithmetic for tests to compare against.
//!
//! It has no tables and shares no code with the rest of the workspace.
//! [`mex_table`] is the definition, and [`nim_mul`] is checked against it.

mod products;
mod samples;

pub use products::{gf64_mul, mex_table, nim_mul, polynomial_mul};
pub use samples::samples;
