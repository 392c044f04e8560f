//! Fast nimber arithmetic.
//!
//! Nimbers are the non-negative integers under XOR and Conway's nim product. Those below 2^8,
//! 2^16, 2^32, 2^64 and 2^128 form nested fields.
//!
//! ```
//! use nimfield::{Nim64, slice};
//!
//! assert_eq!(Nim64::new(6) * Nim64::new(13), Nim64::new(15));
//!
//! let mut xs: Vec<Nim64> = (0..1000).map(Nim64::new).collect();
//! slice::scale(&mut xs, Nim64::new(4));
//! assert_eq!(xs[7], Nim64::new(10));
//! ```
//!
//! | For | See | Feature |
//! |---|---|---|
//! | Single elements | [`Nim8`] to [`Nim128`], [`Gf64`], [`Gf128`], and the trait [`Field`] | |
//! | Other libraries' fields | [`Basis`] | |
//! | Slices | [`mod@slice`], [`Multiplier`], [`Backend`] | `simd`, `pclmul` and `pmull` make them fast |
//! | Slices on many threads | `bulk` | `rayon` |
//! | Matrices and polynomials | `Matrix`, `Poly` | `algebra` |
//! | The additive FFT, and erasure codes | `fft`, `ReedSolomon` | `algebra` |
//! | The difference of two sets, from a short message | `Sketch`, `Minisketch` | `algebra` |
//! | Multilinear tables and the sumcheck | `multilinear` | `algebra` |
//! | Any size, and the transfinite | `BigNimber`, `OrdinalNimber`, `evaluate`, `Calculator` | `big` |
//! | Impartial games | `games` | `games`, off by default |
//! | Traits of other crates | | `num-traits`, `proptest`, `rand`, `serde`, off by default |
//!
//! Nothing here is constant-time: products look up tables by their operands.

#![no_std]

/// Views integers or bytes as elements, and back, without a copy.
#[doc(no_inline)]
pub use bytemuck;
#[cfg(feature = "algebra")]
#[doc(hidden)]
pub use nimfield_algebra::logarithms;
#[cfg(feature = "algebra")]
pub use nimfield_algebra::{
    Matrix, MatrixError, Minisketch, Poly, PolyError, Sketch, SketchError, SketchId, fft,
    multilinear,
};
#[cfg(feature = "big")]
pub use nimfield_big::{
    BigNimber, BigUint, Calculator, ExpressionError, OrdinalError, OrdinalNimber,
    ParseOrdinalError, evaluate,
};
#[cfg(feature = "rayon")]
#[doc(inline)]
pub use nimfield_bulk as bulk;
#[cfg(feature = "algebra")]
pub use nimfield_codes::{Format, Rebuild, Recovery, ReedSolomon, ReedSolomonError};
/// ```
/// #[derive(serde::Serialize)]
/// struct Key(#[serde(with = "nimfield::serde_string")] nimfield::Nim128);
///
/// let value = serde_json::to_value(Key(nimfield::Nim128::new(1 << 100)))?;
/// assert_eq!(value, "1267650600228229401496703205376");
/// # Ok::<(), serde_json::Error>(())
/// ```
///
#[cfg(feature = "serde")]
#[doc(inline)]
pub use nimfield_core::serde_string;
pub use nimfield_core::{
    Backend, Basis, BasisError, Field, Gf64, Gf128, MinimalPolynomial, Multiplier, NarrowError,
    Nim8, Nim16, Nim32, Nim64, Nim128, NimberErrorKind, ParseBackendError, ParseNimberError,
    Subfield, slice,
};
#[cfg(feature = "games")]
#[doc(inline)]
pub use nimfield_games as games;
