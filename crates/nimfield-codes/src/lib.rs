//! The Reed-Solomon erasure codes of [nimfield](https://docs.rs/nimfield).
//!
//! Encoding, updating and rebuilding are each one product from some shards to others. Where every
//! shard has a point of the field, its matrix is a Cauchy matrix.

// Functions that name a kernel are generic or `#[inline]`, so that a program compiles only the
// kernels that it uses.

#![no_std]

extern crate alloc;

mod by_matrix;
mod by_transform;
mod code;
mod columns;
mod correct;
mod decoder;
mod error;
mod format;
mod generator;
mod leopard;
mod parity;
mod product;
mod ratios;
mod rebuild;
mod recovery;
mod room;
mod scan;
mod shape;
mod slab;
mod symbols;

pub use code::ReedSolomon;
pub use error::ReedSolomonError;
pub use format::Format;
pub use rebuild::Rebuild;
pub use recovery::Recovery;
