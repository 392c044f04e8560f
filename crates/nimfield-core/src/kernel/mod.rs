//! The engine: each slice algorithm once, generic over width and instruction set.
//!
//! A method of computing implements [`lanes`]. The [`operations`] are formulas over those, which
//! the [`driver`] takes through a slice. The [`routes`] name a method for each length, and
//! [`dispatch`] compiles them to a table of kernels for each of the [`jobs`].

#[cfg(carryless)]
pub(crate) mod batch_inverse;
#[cfg(vectors)]
mod butterflies;
#[cfg(carryless)]
pub(crate) mod carryless;
#[cfg(carryless)]
pub(crate) mod carryless_butterflies;
pub(crate) mod cpu;
pub(crate) mod dispatch;
pub(crate) mod driver;
pub(crate) mod jobs;
pub(crate) mod lanes;
pub(crate) mod methods;
#[cfg(carryless)]
pub(crate) mod moduli;
pub(crate) mod nibble_tables;
pub(crate) mod operations;
pub(crate) mod passes;
pub(crate) mod plane_kernels;
#[cfg(planes)]
pub(crate) mod planes;
pub(crate) mod routes;
pub(crate) mod scalars;
pub(crate) mod sums;
mod tails;
