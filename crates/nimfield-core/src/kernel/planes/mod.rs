//! Slice kernels that compute in Conway's basis and look nothing up in memory.
//!
//! A block of elements is transposed into byte planes: register i holds byte i of each element.
//! The tower rule ([`tower`]) then reduces a product to products of planes in the 8-bit field,
//! which a [`byte_field`] computes.

#[cfg(target_arch = "x86_64")]
pub(crate) mod aes;
pub(crate) mod blocks;
pub(crate) mod butterflies;
pub(crate) mod byte_field;
mod convolution;
mod in_memory;
mod layout;
pub(crate) mod linear;
pub(crate) mod matrix;
pub(crate) mod nibbles;
mod runs;
mod shear;
mod tiles;
mod tower;
mod transpose;
