//! Matrices, polynomials, the FFT and sketches of sets over the fields of [nimfield](https://docs.rs/nimfield).

// Functions that name a kernel are generic or `#[inline]`, so that a program compiles only the
// kernels that it uses.

#![no_std]

extern crate alloc;

mod aligned;
mod exponent;
pub mod fft;
mod hash;
#[doc(hidden)]
pub mod internal {
    //! What the codes know of the algebra. It is no part of the public API.

    pub use crate::fft::points::Points;
    pub use crate::fft::transform::{TILE_BYTES, Transform, add_scaled_by_limbs};
    pub use crate::lists::{ON_STACK, cut, with_list};
}
mod lists;
mod logarithms;
mod matrix;
pub mod multilinear;
mod poly;
mod rows;
mod sketch;
mod working;

#[doc(hidden)]
pub use logarithms::logarithms;
pub use matrix::{Matrix, MatrixError};
pub use poly::{Poly, PolyError};
pub use sketch::{Minisketch, Sketch, SketchError, SketchId};
