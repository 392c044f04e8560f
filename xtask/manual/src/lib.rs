//! The README and the manual, as documentation tests.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../../../crates/nimfield/README.md")]
mod packaged_readme {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/algebra.md")]
mod algebra {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bases.md")]
mod bases {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/big.md")]
mod big {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/codes.md")]
mod codes {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/games.md")]
mod games {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
mod library {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/sketches.md")]
mod sketches {}
