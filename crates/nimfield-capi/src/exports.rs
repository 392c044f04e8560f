//! The one list of fields and their operations. C has no generics, so each pair gets a symbol.
//!
//! An operation is written once, and its doc comment becomes the header's.

use bytemuck::cast_slice;
use nimfield::{Gf64, Nim8, Nim16, Nim32, Nim64, Nim128, fft};
use pastey::paste;

use crate::algebra::{self, matrix_len, product_len, transform};
use crate::arrays::{Array, modify, read, store};
use crate::backend::{chosen, run};
use crate::element::{Element, Uint128};
use crate::in_place::apply;
use crate::slices::{overwrite, update, update_from_subfield, update_from_terms};
use crate::status::{Status, guard};
use crate::uninitialised::{fill, zeroed};

/// Exports functions of values, which cannot fail.
macro_rules! export_total {
    ($prefix:tt $(
        $(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block
    )*) => { paste! { $(
        $(#[$doc])*
        #[unsafe(no_mangle)]
        pub extern "C" fn [<nimfield_ $prefix _ $name>]($($argument: $type),*) -> $result $body
    )* } };
}

/// Exports functions of pointers, which give a status.
macro_rules! export {
    ($prefix:tt $(
        $(#[$doc:meta])* fn $name:tt($($argument:ident: $type:ty),*) $body:block
    )*) => { paste! { $(
        $(#[$doc])*
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn [<nimfield_ $prefix _ $name>]($($argument: $type),*) -> Status {
            // SAFETY: the caller's contract. A body either borrows one array, or leaves the
            // borrowing to `slices`, or only reads until `store` writes.
            guard(|| unsafe { $body })
        }
    )* } };
}

/// What has the operations of the module `slice` or `bulk` as methods, on the chosen back end.
macro_rules! kernels_of {
    (slice) => {
        chosen().unwrap_or_default()
    };
    (bulk) => {
        nimfield::bulk::Parallel::new(kernels_of!(slice))
    };
}

macro_rules! scalars {
    ($prefix:ident, $T:ident, $C:ident) => {
        export_total! { $prefix
            /// `a + b`, which is also `a - b`.
            fn add(a: $C, b: $C) -> $C { ($T::from_c(a) + $T::from_c(b)).to_c() }
            /// `a * b`.
            fn mul(a: $C, b: $C) -> $C { ($T::from_c(a) * $T::from_c(b)).to_c() }
            /// `a * a`.
            fn square(a: $C) -> $C { $T::from_c(a).square().to_c() }
            /// The one element whose square is `a`.
            fn sqrt(a: $C) -> $C { $T::from_c(a).sqrt().to_c() }
            /// `a` to the power `exponent`. 0^0 is 1.
            fn pow(a: $C, exponent: u64) -> $C { $T::from_c(a).pow(exponent).to_c() }
        }
        export! { $prefix
            /// `*out = a / b`. Refuses a `b` of zero.
            fn div(out: *mut $C, a: $C, b: $C) {
                let inverse = $T::from_c(b).inverse().ok_or(Status::DivisionByZero);
                store(out, 1, || Ok([$T::from_c(a) * inverse?]))
            }
            /// `*out = 1 / a`. Refuses zero.
            fn inverse(out: *mut $C, a: $C) {
                store(out, 1, || Ok([$T::from_c(a).inverse().ok_or(Status::DivisionByZero)?]))
            }
        }
    };
}

macro_rules! arrays {
    ($prefix:ident, $T:ident, $C:ident, $module:ident) => {
        export! { $prefix
            /// `out[i] = a[i] + b[i]`.
            fn add(out: *mut $C, a: *const $C, b: *const $C, len: usize) {
                overwrite(out, [a, b], len,
                    |out, [a, b]| kernels_of!($module).add_uninit::<$T>(out, a, b),
                    |xs, [a, b]| match a.or(b) {
                        Some(other) => run!($module::add_assign(xs, other)),
                        None => xs.fill($T::ZERO),
                    })
            }
            /// `xs[i] += b[i]`.
            fn add_assign(xs: *mut $C, b: *const $C, len: usize) {
                update(xs, [b], len, |xs, [b]| match b {
                    Some(b) => run!($module::add_assign(xs, b)),
                    None => xs.fill($T::ZERO),
                })
            }
            /// `out[i] = a[i] * b[i]`.
            fn mul(out: *mut $C, a: *const $C, b: *const $C, len: usize) {
                overwrite(out, [a, b], len,
                    |out, [a, b]| kernels_of!($module).mul_uninit::<$T>(out, a, b),
                    |xs, [a, b]| match a.or(b) {
                        Some(other) => run!($module::mul_assign(xs, other)),
                        None => run!($module::square(xs)),
                    })
            }
            /// `xs[i] *= b[i]`.
            fn mul_assign(xs: *mut $C, b: *const $C, len: usize) {
                update::<$T, 1>(xs, [b], len, |xs, [b]| match b {
                    Some(b) => run!($module::mul_assign(xs, b)),
                    None => run!($module::square(xs)),
                })
            }
            /// `acc[i] += a[i] * b[i]`.
            fn mul_add(acc: *mut $C, a: *const $C, b: *const $C, len: usize) {
                update::<$T, 2>(acc, [a, b], len, |acc, inputs| {
                    apply(acc, inputs, |acc, [a, b]| run!($module::mul_add(acc, a, b)))
                })
            }
            /// `xs[i] *= c`.
            fn scale(xs: *mut $C, c: $C, len: usize) {
                modify(xs, len).map(|xs| run!($module::scale(xs, $T::from_c(c))))
            }
            /// `acc[i] += xs[i] * c`.
            fn add_scaled(acc: *mut $C, xs: *const $C, c: $C, len: usize) {
                update(acc, [xs], len, |acc, [xs]| match xs {
                    Some(xs) => run!($module::add_scaled(acc, xs, $T::from_c(c))),
                    None => run!($module::scale(acc, $T::ONE + $T::from_c(c))),
                })
            }
            /// `acc[i] += terms[j][i] * weights[j]`, for each `j < count`. `acc` overlaps no input.
            fn combine(
                acc: *mut $C, terms: *const *const $C, weights: *const $C, count: usize, len: usize
            ) {
                update_from_terms::<$T>(acc, terms, weights, count, len, |acc, terms, weights| {
                    run!($module::combine(acc, terms, weights))
                })
            }
            /// `low[i] += (low[i] + high[i]) * r`.
            fn fold(low: *mut $C, high: *const $C, r: $C, len: usize) {
                update(low, [high], len, |low, inputs| {
                    apply(low, inputs, |low, [high]| run!($module::fold(low, high, $T::from_c(r))))
                })
            }
            /// `xs[i] = 1 / xs[i]`. Zeros stay zero.
            fn invert(xs: *mut $C, len: usize) {
                modify::<$T>(xs, len).map(|xs| run!($module::invert(xs)))
            }
            /// `xs[i] *= xs[i]`.
            fn square(xs: *mut $C, len: usize) {
                modify::<$T>(xs, len).map(|xs| run!($module::square(xs)))
            }
            /// Replaces each element by its square root.
            fn sqrt(xs: *mut $C, len: usize) {
                modify::<$T>(xs, len).map(|xs| run!($module::sqrt(xs)))
            }
            /// Raises each element to the power `exponent`. 0^0 is 1.
            fn pow(xs: *mut $C, exponent: u64, len: usize) {
                modify::<$T>(xs, len).map(|xs| run!($module::pow(xs, exponent)))
            }
            /// `out[i]` = `x` to the power `i`.
            fn powers(out: *mut $C, x: $C, len: usize) {
                let out = zeroed(Array::of_elements(out, len)?.overwrite());
                run!($module::powers(out, $T::from_c(x)));
                Ok(())
            }
            /// `*out` = the sum of `a[i] * b[i]`. `out` is one element, and may lie in `a` or `b`.
            fn dot(out: *mut $C, a: *const $C, b: *const $C, len: usize) {
                store::<$T, _>(out, 1, || {
                    let (a, b) = (read(a, len)?, read(b, len)?);
                    Ok([run!($module::dot(a, b))])
                })
            }
            /// `*out` = the sum of `xs[i]`.
            fn sum(out: *mut $C, xs: *const $C, len: usize) {
                store::<$T, _>(out, 1, || read(xs, len).map(|xs| [run!($module::sum(xs))]))
            }
            /// `*out` = the product of `xs[i]`.
            fn product(out: *mut $C, xs: *const $C, len: usize) {
                store::<$T, _>(out, 1, || read(xs, len).map(|xs| [run!($module::product(xs))]))
            }
            /// `*out` = the value at `x` of the polynomial `xs`, whose constant term is first.
            fn evaluate(out: *mut $C, xs: *const $C, x: $C, len: usize) {
                let x = $T::from_c(x);
                store(out, 1, || read(xs, len).map(|xs| [run!($module::evaluate(xs, x))]))
            }
            /// The same on `len` bytes, read as little-endian elements, the last padded with zeros.
            fn evaluate_bytes(out: *mut $C, bytes: *const u8, x: $C, len: usize) {
                let bytes = Array::new(bytes, len)?;
                store(out, 1, || Ok([run!($module::evaluate_bytes(bytes.read(), $T::from_c(x)))]))
            }
        }
    };
}

macro_rules! subfield_arrays {
    ($prefix:ident, $T:ident, $C:ident, $module:ident, $S:ident, $Narrow:ident) => { paste! {
        export! { $prefix
            /// `*out` = the sum of `wide[i] * narrow[i]`, where `narrow` is in a subfield.
            fn [<dot_ $S:lower>](out: *mut $C, wide: *const $C, narrow: *const $Narrow, len: usize) {
                store::<$T, _>(out, 1, || {
                    let (wide, narrow) = (read(wide, len)?, read::<$S>(narrow, len)?);
                    Ok([run!($module::dot_subfield(wide, narrow))])
                })
            }
            /// `wide[i] += narrow[i] * c`, where `narrow` is in a subfield. The two do not overlap.
            fn [<add_scaled_ $S:lower>](wide: *mut $C, narrow: *const $Narrow, c: $C, len: usize) {
                update_from_subfield::<$T, $S>(wide, narrow, len, |wide, narrow| {
                    run!($module::add_scaled_subfield(wide, narrow, $T::from_c(c)))
                })
            }
        }
    } };
}

macro_rules! algebra {
    ($prefix:ident, $T:ident, $C:ident) => {
        export! { $prefix
            /// `out = a b`, where `a` is `rows` by `inner` and `b` is `inner` by `columns`.
            /// Matrices lie row after row, and may overlap in any way.
            fn matrix_mul(
                out: *mut $C, a: *const $C, b: *const $C, rows: usize, inner: usize, columns: usize
            ) {
                store::<$T, _>(out, matrix_len(rows, columns)?, || {
                    let a = read::<$T>(a, matrix_len(rows, inner)?)?;
                    let b = read(b, matrix_len(inner, columns)?)?;
                    algebra::matrix_mul(a, b, [rows, inner, columns])
                })
            }
            /// `out` = the inverse of `a`, which is `size` by `size`. Refuses a singular `a`.
            fn matrix_inverse(out: *mut $C, a: *const $C, size: usize) {
                let len = matrix_len(size, size)?;
                store(out, len, || algebra::matrix_inverse(read::<$T>(a, len)?, size))
            }
            /// `out` = the vector `x` with `a x = b`, where `a` is `size` by `size` and not singular.
            fn matrix_solve(out: *mut $C, a: *const $C, b: *const $C, size: usize) {
                let len = matrix_len(size, size)?;
                store(out, size, || algebra::matrix_solve(read::<$T>(a, len)?, read(b, size)?))
            }
            /// `out` = the `a_len + b_len - 1` coefficients of `a b`, or none if a factor has none.
            /// Constant terms are first, and the arrays may overlap in any way.
            fn poly_mul(out: *mut $C, a: *const $C, b: *const $C, a_len: usize, b_len: usize) {
                store(out, product_len(a_len, b_len), || {
                    algebra::poly_mul(read::<$T>(a, a_len)?, read(b, b_len)?)
                })
            }
            /// From coefficients in the Lin-Chung-Han basis to the values at `offset + i`.
            /// `len` is a power of two, and the integer `offset` a multiple of it.
            fn fft_forward(xs: *mut $C, offset: $C, len: usize) {
                transform(modify(xs, len)?, |plan, xs| plan.forward(xs, $T::from_c(offset)))
            }
            /// Undoes `fft_forward`.
            fn fft_inverse(xs: *mut $C, offset: $C, len: usize) {
                transform(modify(xs, len)?, |plan, xs| plan.inverse(xs, $T::from_c(offset)))
            }
            /// From the coefficients of the powers of x to those in the Lin-Chung-Han basis.
            fn fft_from_monomial(xs: *mut $C, len: usize) {
                transform::<$T>(modify(xs, len)?, |_, xs| {
                    fft::from_monomial(xs);
                    Ok(())
                })
            }
            /// Undoes `fft_from_monomial`.
            fn fft_to_monomial(xs: *mut $C, len: usize) {
                transform::<$T>(modify(xs, len)?, |_, xs| {
                    fft::to_monomial(xs);
                    Ok(())
                })
            }
        }
    };
}

macro_rules! field {
    ($T:ident: $C:ident $(, $S:ident: $Narrow:ident)*) => { paste! {
        impl Element for $T {
            type C = $C;
        }
        scalars!([<$T:lower>], $T, $C);
        arrays!([<$T:lower _slice>], $T, $C, slice);
        $(subfield_arrays!([<$T:lower _slice>], $T, $C, slice, $S, $Narrow);)*
        arrays!([<$T:lower _bulk>], $T, $C, bulk);
        $(subfield_arrays!([<$T:lower _bulk>], $T, $C, bulk, $S, $Narrow);)*
        algebra!([<$T:lower>], $T, $C);
    } };
}

macro_rules! change_of_basis {
    ($from:ident, $S:ident, $T:ident, $name:ident) => {
        paste! {
            export_total! { $from
                /// The same element in the other basis. Sums and products carry over.
                fn $name(a: u64) -> u64 { $T::from($S::new(a)).get() }
            }
            export! { $from
                /// `out[i]` = `xs[i]` in the other basis.
                fn [<slice_ $name>](out: *mut u64, xs: *const u64, len: usize) {
                    let kernel = |out: &mut [$T], [xs]: [&[$T]; 1]| {
                        run!(slice::$name(out, cast_slice(xs)))
                    };
                    overwrite(out, [xs], len,
                        |out, inputs| fill(out, inputs, kernel),
                        |out, inputs| apply(out, inputs, kernel))
                }
            }
        }
    };
}

// Each field with its C type, and then its subfields with theirs.
field!(Nim8: u8);
field!(Nim16: u16, Nim8: u8);
field!(Nim32: u32, Nim8: u8, Nim16: u16);
field!(Nim64: u64, Nim8: u8, Nim16: u16, Nim32: u32);
field!(Nim128: Uint128, Nim8: u8, Nim16: u16, Nim32: u32, Nim64: u64);
field!(Gf64: u64, Nim8: u8, Nim16: u16, Nim32: u32);

change_of_basis!(nim64, Nim64, Gf64, to_gf64);
change_of_basis!(gf64, Gf64, Nim64, to_nim64);
