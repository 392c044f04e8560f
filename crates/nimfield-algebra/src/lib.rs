//! Matrices and polynomials over the fields of [nimfield](https://docs.rs/nimfield).

#![no_std]

extern crate alloc;

mod costs;
mod matrix;
mod poly;
mod working;

pub use matrix::{Matrix, MatrixError};
pub use poly::{Poly, PolyError};
