//! Single elements: field laws, published values, text and conversions.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod conversions;
mod laws;
mod published;
mod stack;
mod structure;
mod text;
