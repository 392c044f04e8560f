//! Changes of basis: to the fields that have their own names, and to any other library's.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield::{Basis, Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};
use pastey::paste;

use crate::arrays::store;
use crate::backend::chosen;
use crate::element::{Element, Uint128};
use crate::handles::{borrow, create, free};
use crate::in_place::apply;
use crate::slices::{Output, overwrite};
use crate::status::Status;
use crate::symbols::{export, export_total};
use crate::uninitialised::fill;

/// Writes each element's image under an element-wise `kernel`.
#[inline(always)]
fn convert<T: Element>(output: Output<T, 1>, kernel: impl Fn(&mut [T], &[T])) {
    match output {
        Output::Fresh(out, inputs) => fill(out, inputs, |out, [xs]| kernel(out, xs)),
        Output::InPlace(out, inputs) => apply(out, inputs, |out, [xs]| kernel(out, xs)),
    }
}

macro_rules! change_of_basis {
    ($from:ident, $S:ident, $T:ident, $C:ident, $name:ident) => {
        paste! {
            export_total! { $from
                /// The same element in the other basis. Sums and products carry over.
                fn $name(a: $C) -> $C { $T::from($S::from_c(a)).to_c() }
            }
            export! { $from
                /// `out[i]` = `xs[i]` in the other basis.
                fn [<slice_ $name>](out: *mut $C, xs: *const $C, len: usize) {
                    // SAFETY: the caller's contract, and these are all the arrays.
                    let output = unsafe { overwrite::<$T, 1>(out, [xs], len) }?;
                    let backend = chosen().unwrap_or_default();
                    convert(output, |out, xs| backend.$name(out, cast_slice(xs)));
                }
            }
        }
    };
}

/// A modulus is passed like an element of `$Wide`, whose C type is `$Modulus`.
macro_rules! basis {
    ($Handle:ident, $T:ident: $C:ident, $Wide:ident: $Modulus:ident) => { paste! {
        /// Converts between these nimbers and another library's field of the same size, whose
        /// elements are plain integers. Sums and products carry over. Threads may share a basis.
        pub struct $Handle(Basis<$T>);

        export! { [<$T:lower _basis>]
            /// Makes the basis of the polynomials modulo `modulus`, whose bit i stands for x^i.
            /// Its degree is the width of the field, and its top term may be left out.
            fn polynomial(out: *mut *mut $Handle, modulus: $Modulus) {
                let modulus = Nim128::from($Wide::from_c(modulus)).get();
                let make = || Ok($Handle(Basis::polynomial(modulus)?));
                // SAFETY: by the caller's contract, `out` has room for a pointer.
                unsafe { create(out, make) }?;
            }
            /// Makes the basis of Wiedemann's tower, which Plonky3 and Binius use.
            fn wiedemann(out: *mut *mut $Handle) {
                // SAFETY: by the caller's contract, `out` has room for a pointer.
                unsafe { create(out, || Ok($Handle(Basis::wiedemann()))) }?;
            }
            /// `*out` = the nimber that the other library writes as `integer`.
            fn to_nimber(basis: *const $Handle, out: *mut $C, integer: $C) {
                // SAFETY: by the caller's contract, the basis is alive.
                let x = unsafe { borrow(basis) }?.0.to_nimber($T::from_c(integer).get());
                // SAFETY: the caller's contract, and `out` is the only array.
                unsafe { store(out, 1, [], |[]| Ok([x])) }?;
            }
            /// `*out` = the integer that the other library writes for the nimber `x`.
            fn from_nimber(basis: *const $Handle, out: *mut $C, x: $C) {
                // SAFETY: by the caller's contract, the basis is alive.
                let integer = $T::new(unsafe { borrow(basis) }?.0.from_nimber($T::from_c(x)));
                // SAFETY: the caller's contract, and `out` is the only array.
                unsafe { store(out, 1, [], |[]| Ok([integer])) }?;
            }
            /// `out[i]` = the nimber that the other library writes as `integers[i]`.
            fn to_nimbers(basis: *const $Handle, out: *mut $C, integers: *const $C, len: usize) {
                // SAFETY: by the caller's contract, the basis is alive.
                let $Handle(basis) = unsafe { borrow(basis) }?;
                // SAFETY: the caller's contract, and these are all the arrays.
                let output = unsafe { overwrite::<$T, 1>(out, [integers], len) }?;
                let backend = chosen().unwrap_or_default();
                convert(output, |out, xs| backend.to_nimbers(basis, out, cast_slice(xs)));
            }
            /// `out[i]` = the integer that the other library writes for the nimber `xs[i]`.
            fn from_nimbers(basis: *const $Handle, out: *mut $C, xs: *const $C, len: usize) {
                // SAFETY: by the caller's contract, the basis is alive.
                let $Handle(basis) = unsafe { borrow(basis) }?;
                // SAFETY: the caller's contract, and these are all the arrays.
                let output = unsafe { overwrite::<$T, 1>(out, [xs], len) }?;
                let backend = chosen().unwrap_or_default();
                convert(output, |out, xs| backend.from_nimbers(basis, cast_slice_mut(out), xs));
            }
        }

        /// Frees a basis. Null is allowed.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn [<nimfield_ $T:lower _basis_free>](basis: *mut $Handle) {
            // SAFETY: by the caller's contract, this library made the basis and its use has ended.
            unsafe { free(basis) }
        }
    } };
}

change_of_basis!(nim64, Nim64, Gf64, u64, to_gf64);
change_of_basis!(gf64, Gf64, Nim64, u64, to_nim64);
change_of_basis!(nim128, Nim128, Gf128, Uint128, to_gf128);
change_of_basis!(gf128, Gf128, Nim128, Uint128, to_nim128);

basis!(Nim8Basis, Nim8: u8, Nim64: u64);
basis!(Nim16Basis, Nim16: u16, Nim64: u64);
basis!(Nim32Basis, Nim32: u32, Nim64: u64);
basis!(Nim64Basis, Nim64: u64, Nim64: u64);
basis!(Nim128Basis, Nim128: Uint128, Nim128: Uint128);
