//! The engine: each slice algorithm once, generic over width and instruction set.
//!
//! A method of computing implements [`lanes`]. The [`operations`] are formulas over those, which
//! the [`driver`] takes through a slice. An [`engine`] holds the [`routes`], which name a method for
//! each length, and [`dispatch`] takes one of the [`jobs`] to its kernel.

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
pub(crate) mod engine;
pub(crate) mod jobs;
pub(crate) mod lanes;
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
#[cfg(planes)]
mod via_nimbers;
