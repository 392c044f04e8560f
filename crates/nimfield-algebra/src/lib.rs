//! Matrices, polynomials, the FFT and codes over the fields of [nimfield](https://docs.rs/nimfield).

// Functions that name a kernel are generic or `#[inline]`, so that a program compiles only the
// kernels that it uses.

#![no_std]

extern crate alloc;

mod code;
mod costs;
mod exponent;
pub mod fft;
mod lists;
mod logarithms;
mod matrix;
pub mod multilinear;
mod poly;
mod working;

pub use code::{Format, Rebuild, Recovery, ReedSolomon, ReedSolomonError};
#[doc(hidden)]
pub use logarithms::logarithms;
pub use matrix::{Matrix, MatrixError};
pub use poly::{Poly, PolyError};
