//! Operations on whole slices, on the calling thread and the best back end that the CPU runs.
//!
//! Any length and any alignment work. [`Backend`](crate::Backend) has the same operations on a
//! chosen back end.

mod evaluation;
mod exponents;
mod functions;
mod products;
mod scaling;
mod subfields;
mod sums;

pub use evaluation::{evaluate, evaluate_bytes};
pub use exponents::{pow, powers, product};
pub use functions::{invert, sqrt, square, to_gf64, to_gf128, to_nim64, to_nim128};
pub use products::{dot, mul, mul_add, mul_assign};
pub use scaling::{add_scaled, combine, fold, scale};
pub use subfields::{add_scaled_subfield, dot_subfield, scale_subfield};
pub use sums::{add, add_assign, sum};
