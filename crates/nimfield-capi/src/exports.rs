//! The arithmetic symbols. C has no generics, so macros stamp out a name for each type.
//!
//! The doc comments here become the header's.

use nimfield::{Field, Gf64, Nim8, Nim16, Nim32, Nim64, bulk, slice};
use pastey::paste;

use crate::arrays::{reduce, update};
use crate::operations::{add, add_scaled, convert, mul, scale};
use crate::status::Status;

macro_rules! export_field {
    ($name:ident, $T:ident, $int:ident) => {
        paste! {
            /// `a + b`, which is also `a - b`.
            #[unsafe(no_mangle)]
            pub extern "C" fn [<nimfield_ $name _add>](a: $int, b: $int) -> $int {
                ($T::new(a) + $T::new(b)).get()
            }

            /// `a * b`.
            #[unsafe(no_mangle)]
            pub extern "C" fn [<nimfield_ $name _mul>](a: $int, b: $int) -> $int {
                ($T::new(a) * $T::new(b)).get()
            }

            /// `a * a`.
            #[unsafe(no_mangle)]
            pub extern "C" fn [<nimfield_ $name _square>](a: $int) -> $int {
                $T::new(a).square().get()
            }

            /// The one element whose square is `a`.
            #[unsafe(no_mangle)]
            pub extern "C" fn [<nimfield_ $name _sqrt>](a: $int) -> $int {
                $T::new(a).sqrt().get()
            }

            /// `a` to the power `exponent`. 0^0 is 1.
            #[unsafe(no_mangle)]
            pub extern "C" fn [<nimfield_ $name _pow>](a: $int, exponent: u64) -> $int {
                $T::new(a).pow(exponent).get()
            }

            /// `*out = a / b`. Refuses a `b` of zero.
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn [<nimfield_ $name _div>](
                out: *mut $int, a: $int, b: $int,
            ) -> Status {
                // SAFETY: the caller's contract.
                unsafe { reduce(out, [], 0, |[]| Ok($T::new(a) * inverse::<$T>(b)?)) }
            }

            /// `*out = 1 / a`. Refuses zero.
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn [<nimfield_ $name _inverse>](
                out: *mut $int, a: $int,
            ) -> Status {
                // SAFETY: the caller's contract.
                unsafe { reduce(out, [], 0, |[]| inverse::<$T>(a)) }
            }
        }
        export_arrays!($name, $T, $int, slice, false);
        export_arrays!($name, $T, $int, bulk, true);
    };
}

macro_rules! export_arrays {
    ($name:ident, $T:ident, $int:ident, $module:ident, $bulk:literal) => {
        paste! {
            /// `out[i] = a[i] + b[i]`.
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn [<nimfield_ $name _ $module _add>](
                out: *mut $int, a: *const $int, b: *const $int, len: usize,
            ) -> Status {
                // SAFETY: the caller's contract.
                unsafe { update(out, [a, b], len, add::<$T, $bulk>) }
            }

            /// `out[i] = a[i] * b[i]`.
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn [<nimfield_ $name _ $module _mul>](
                out: *mut $int, a: *const $int, b: *const $int, len: usize,
            ) -> Status {
                // SAFETY: the caller's contract.
                unsafe { update(out, [a, b], len, mul::<$T, $bulk>) }
            }

            /// `xs[i] *= b[i]`.
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn [<nimfield_ $name _ $module _mul_assign>](
                xs: *mut $int, b: *const $int, len: usize,
            ) -> Status {
                // SAFETY: the caller's contract.
                unsafe { update(xs, [b], len, |xs, [b]| mul::<$T, $bulk>(xs, [None, b])) }
            }

            /// `xs[i] *= c`.
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn [<nimfield_ $name _ $module _scale>](
                xs: *mut $int, c: $int, len: usize,
            ) -> Status {
                // SAFETY: the caller's contract.
                unsafe { update(xs, [], len, |xs, []| scale::<$T, $bulk>(xs, $T::new(c))) }
            }

            /// `acc[i] += xs[i] * c`.
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn [<nimfield_ $name _ $module _add_scaled>](
                acc: *mut $int, xs: *const $int, c: $int, len: usize,
            ) -> Status {
                let c = $T::new(c);
                // SAFETY: the caller's contract.
                unsafe { update(acc, [xs], len, |acc, [xs]| add_scaled::<$T, $bulk>(acc, xs, c)) }
            }

            /// `*out` = the sum of `a[i] * b[i]`. `out` is one element, and may lie in `a` or `b`.
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn [<nimfield_ $name _ $module _dot>](
                out: *mut $int, a: *const $int, b: *const $int, len: usize,
            ) -> Status {
                // SAFETY: the caller's contract.
                unsafe { reduce(out, [a, b], len, |[a, b]| Ok($module::dot::<$T>(a, b))) }
            }

            /// `xs[i] = 1 / xs[i]`. Zeros stay zero.
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn [<nimfield_ $name _ $module _invert>](
                xs: *mut $int, len: usize,
            ) -> Status {
                // SAFETY: the caller's contract.
                unsafe { update(xs, [], len, |xs, []| $module::invert::<$T>(xs)) }
            }
        }
    };
}

export_field!(nim8, Nim8, u8);
export_field!(nim16, Nim16, u16);
export_field!(nim32, Nim32, u32);
export_field!(nim64, Nim64, u64);
export_field!(gf64, Gf64, u64);

/// The polynomial of a nimber. Sums and products carry over.
#[unsafe(no_mangle)]
pub extern "C" fn nimfield_nim64_to_gf64(a: u64) -> u64 {
    Gf64::from(Nim64::new(a)).get()
}

/// The nimber of a polynomial. Sums and products carry over.
#[unsafe(no_mangle)]
pub extern "C" fn nimfield_gf64_to_nim64(a: u64) -> u64 {
    Nim64::from(Gf64::new(a)).get()
}

/// `out[i] = nimfield_nim64_to_gf64(xs[i])`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_nim64_slice_to_gf64(
    out: *mut u64,
    xs: *const u64,
    len: usize,
) -> Status {
    // SAFETY: the caller's contract.
    unsafe { update(out, [xs], len, |out, [xs]| convert(out, xs, slice::to_gf64)) }
}

/// `out[i] = nimfield_gf64_to_nim64(xs[i])`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nimfield_gf64_slice_to_nim64(
    out: *mut u64,
    xs: *const u64,
    len: usize,
) -> Status {
    // SAFETY: the caller's contract.
    unsafe { update(out, [xs], len, |out, [xs]| convert(out, xs, slice::to_nim64)) }
}

fn inverse<T: Field>(value: T::Int) -> Result<T, Status> {
    T::new(value).inverse().ok_or(Status::DivisionByZero)
}
