//! Racing the back ends, and showing the result.
//!
//! `cargo xtask bench` includes `chart` and `figure` too, so those two use nothing else of this crate.

pub mod chart;
mod columns;
pub mod comparison;
mod figure;
pub mod gains;
mod job;
pub mod machine;
pub mod printer;
pub mod race;
pub mod run;
pub mod work;
