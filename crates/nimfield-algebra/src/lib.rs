//! Matrices, polynomials, the FFT and codes over the fields of [nimfield](https://docs.rs/nimfield).

#![no_std]

extern crate alloc;

mod code;
mod costs;
mod exponent;
pub mod fft;
mod lists;
mod matrix;
mod poly;
mod working;

pub use code::{Rebuild, ReedSolomon, ReedSolomonError};
pub use matrix::{Matrix, MatrixError};
pub use poly::{Poly, PolyError};
