//! The instruction sets, and the only unsafe code.
//!
//! A CPU token, such as `Avx2`, promises that its instructions exist. Tokens can be made only in
//! this module, where they sit inside the kernels of each engine, and [`select`] lets an engine out only
//! after the checks of all its tokens have passed. So no safe call reaches a missing instruction.

#[cfg(vectors)]
#[macro_use]
mod macros;
#[macro_use]
mod sets;
pub(crate) mod maker;
#[cfg_attr(all(vectors, target_arch = "x86_64"), path = "x86/mod.rs")]
#[cfg_attr(all(vectors, target_arch = "aarch64"), path = "aarch64.rs")]
#[cfg_attr(all(vectors, target_arch = "wasm32"), path = "wasm32.rs")]
#[cfg_attr(not(vectors), path = "portable.rs")]
#[cfg_attr(
    all(vectors, target_arch = "wasm32"),
    expect(unused_unsafe, reason = "its intrinsics are safe")
)]
pub(crate) mod native;
pub(crate) mod output;
mod pod;
pub(crate) mod prefetch;
pub(crate) mod select;
#[cfg(carryless)]
pub(crate) mod single;
#[cfg(planes)]
pub(crate) mod spaced;
#[cfg(vectors)]
mod token;
pub(crate) mod wide;
