//! Operations on whole slices, on the calling thread and the best back end that the CPU runs.
//!
//! Any length and any alignment work. [`Backend`](crate::Backend) has the same operations on a
//! chosen back end.

macro_rules! unequal_lengths {
    () => {
        "\n# Panics\n\nIf the lengths differ, before any write."
    };
}

/// Declares each operation as a method of `Backend`, and as a function on the best back end.
macro_rules! operations {
    ($(
        $(#[doc = $doc:expr])+ $(#[must_use $(= $why:literal)?])?
        pub fn $name:ident $(<$($T:ident: $bound:path),+>)? ($self:ident $(, $operand:ident: $type:ty)+)
            $(-> $result:ty)? $body:block
    )+) => {$(
        $(#[doc = $doc])+ $(#[must_use $(= $why)?])?
        #[inline(always)]
        #[track_caller]
        pub fn $name $(<$($T: $bound),+>)? ($($operand: $type),+) $(-> $result)? {
            Backend::detect().$name($($operand),+)
        }

        impl Backend {
            #[doc = concat!("[`slice::", stringify!($name), "`](", stringify!($name), "()) on this back end.")]
            #[doc = "It panics where that does."]
            $(#[must_use $(= $why)?])?
            #[inline(always)]
            #[track_caller]
            pub fn $name $(<$($T: $bound),+>)? ($self $(, $operand: $type)+) $(-> $result)? $body
        }
    )+};
}

mod evaluation;
mod exponents;
mod functions;
mod products;
mod scaling;
mod subfields;
mod sums;

pub use evaluation::{evaluate, evaluate_bytes};
pub use exponents::{pow, powers, product};
pub use functions::{invert, sqrt, square, to_gf64, to_gf128, to_nim64, to_nim128};
pub use products::{dot, mul, mul_add, mul_assign};
pub use scaling::{add_scaled, combine, fold, scale};
pub use subfields::{add_scaled_subfield, dot_subfield, scale_subfield};
pub use sums::{add, add_assign, sum};
