//! Racing the back ends, and showing the result.
//!
//! `cargo xtask bench` includes `chart`, `markdown` and `statistics` too, so those three use nothing
//! else of this crate.

pub mod chart;
pub mod job;
pub mod markdown;
pub mod race;
mod statistics;
