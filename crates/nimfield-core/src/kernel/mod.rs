//! The engine: each slice algorithm once, generic over width and instruction set.
//!
//! A method of computing implements [`lanes`]. The [`operations`] are formulas over those, which
//! the [`driver`] takes through a slice. An [`engine`] holds a [`route`] for each operation and
//! type, chosen by the methods' [`costs`].

#[cfg(carryless)]
pub(crate) mod batch_inverse;
#[cfg(carryless)]
pub(crate) mod carryless;
pub(crate) mod costs;
pub(crate) mod cpu;
pub(crate) mod driver;
pub(crate) mod engine;
pub(crate) mod lanes;
pub(crate) mod nibble_tables;
pub(crate) mod operations;
pub(crate) mod plane_kernels;
#[cfg(planes)]
pub(crate) mod planes;
pub(crate) mod route;
pub(crate) mod scalars;
pub(crate) mod sums;
mod tails;
