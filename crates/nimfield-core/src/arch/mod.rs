//! The instruction sets, and the only unsafe code.
//!
//! A CPU token, such as `Avx2`, promises that its instructions exist. Tokens can be made only in
//! this module, where they sit inside each [`candidate`], and [`select`] lets an engine out only
//! after its candidate's check has passed. So no safe call reaches an instruction that is missing.

mod candidate;
#[cfg(vectors)]
#[macro_use]
mod macros;
#[cfg(vectors)]
#[cfg_attr(target_arch = "x86_64", path = "x86/mod.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "wasm32", path = "wasm32.rs")]
#[cfg_attr(target_arch = "wasm32", expect(unused_unsafe, reason = "its intrinsics are safe"))]
mod native;
pub(crate) mod output;
mod pod;
pub(crate) mod prefetch;
pub(crate) mod select;
