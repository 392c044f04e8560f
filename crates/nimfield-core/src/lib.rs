//! The engine of [nimfield](https://docs.rs/nimfield): element types, scalar arithmetic and serial
//! slice kernels, with no `std` and no allocation.
//!
//! ```
//! use nimfield::{Nim64, slice};
//!
//! assert_eq!(Nim64::new(6) * Nim64::new(13), Nim64::new(15));
//!
//! let mut xs = [2, 0, 3].map(Nim64::new);
//! slice::invert(&mut xs);
//! assert_eq!(xs, [3, 0, 2].map(Nim64::new));
//! ```
//!
//! Nothing here is constant-time: products look up tables by their operands.

#![no_std]

#[allow(unsafe_code)]
mod arch;
mod arithmetic;
mod backend;
mod basis;
mod convert;
mod element;
mod error_kind;
mod field;
mod field_impls;
mod group;
#[doc(hidden)]
pub mod internal;
#[cfg(any(feature = "num-traits", feature = "proptest", feature = "rand", feature = "serde"))]
mod interop;
mod kernel;
mod lengths;
mod minimal_polynomial;
mod multiplier;
mod padding;
mod parse;
mod scalar;
mod scratch;
#[cfg(feature = "serde")]
pub mod serde_string;
pub mod slice;
#[doc(hidden)]
pub mod support {
    //! Helpers for nimfield's other crates, which have nothing to do with the engine.

    pub use crate::arch::prefetch::prefetch;
    pub use crate::padding::padded;
}
mod types;

pub use backend::{Backend, ParseBackendError};
pub use basis::{Basis, BasisError};
pub use convert::NarrowError;
pub use error_kind::NimberErrorKind;
pub use field::{Field, Subfield};
pub use minimal_polynomial::MinimalPolynomial;
pub use multiplier::Multiplier;
pub use parse::ParseNimberError;
pub use types::{Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};
