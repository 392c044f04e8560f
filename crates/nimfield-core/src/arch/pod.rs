//! `Pod` by hand: deriving it would put a macro parser into every user's build.

use crate::types::{Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};

macro_rules! pod {
    ($($name:ident),+) => {$(
        // SAFETY: the type is transparent over an unsigned integer, and every value is an element.
        unsafe impl bytemuck::Zeroable for $name {}
        // SAFETY: as above.
        unsafe impl bytemuck::Pod for $name {}
    )+};
}

pod!(Nim8, Nim16, Nim32, Nim64, Nim128, Gf64, Gf128);
