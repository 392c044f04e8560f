//! The one list of fields and their operations. C has no generics, so each pair gets a symbol.

use nimfield::{Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128, fft};
use pastey::paste;

use crate::algebra::{self, matrix_len, product_len, rewrite, transform};
use crate::arrays::{Array, modify, read, store, store_count, store_counted};
use crate::backend::{chosen, run};
use crate::element::{Element, Uint128};
use crate::in_place::apply;
use crate::slices::{
    Combination, Output, overwrite, update, update_from_subfield, update_from_terms,
};
use crate::status::Status;
use crate::symbols::{export, export_total};
use crate::uninitialised::zeroed;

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
                // SAFETY: the caller's contract, and `out` is the only array.
                unsafe { store(out, 1, [], |[]| Ok([$T::from_c(a) * inverse?])) }?;
            }
            /// `*out = 1 / a`. Refuses zero.
            fn inverse(out: *mut $C, a: $C) {
                let inverse = $T::from_c(a).inverse().ok_or(Status::DivisionByZero);
                // SAFETY: the caller's contract, and `out` is the only array.
                unsafe { store(out, 1, [], |[]| Ok([inverse?])) }?;
            }
        }
    };
}

macro_rules! arrays {
    ($prefix:ident, $T:ident, $C:ident, $module:ident) => {
        export! { $prefix
            /// `out[i] = a[i] + b[i]`.
            fn add(out: *mut $C, a: *const $C, b: *const $C, len: usize) {
                // SAFETY: the caller's contract, and these are all the arrays.
                match unsafe { overwrite::<$T, 2>(out, [a, b], len) }? {
                    Output::Fresh(out, [a, b]) => kernels_of!($module).add_uninit(out, a, b),
                    Output::InPlace(xs, [a, b]) => match a.or(b) {
                        Some(other) => run!($module::add_assign(xs, other)),
                        None => xs.fill($T::ZERO),
                    },
                }
            }
            /// `xs[i] += b[i]`.
            fn add_assign(xs: *mut $C, b: *const $C, len: usize) {
                // SAFETY: the caller's contract, and these are all the arrays.
                match unsafe { update(xs, [b], len) }? {
                    (xs, [Some(b)]) => run!($module::add_assign(xs, b)),
                    (xs, [None]) => xs.fill($T::ZERO),
                }
            }
            /// `out[i] = a[i] * b[i]`.
            fn mul(out: *mut $C, a: *const $C, b: *const $C, len: usize) {
                // SAFETY: the caller's contract, and these are all the arrays.
                match unsafe { overwrite::<$T, 2>(out, [a, b], len) }? {
                    Output::Fresh(out, [a, b]) => kernels_of!($module).mul_uninit(out, a, b),
                    Output::InPlace(xs, [a, b]) => match a.or(b) {
                        Some(other) => run!($module::mul_assign(xs, other)),
                        None => run!($module::square(xs)),
                    },
                }
            }
            /// `xs[i] *= b[i]`.
            fn mul_assign(xs: *mut $C, b: *const $C, len: usize) {
                // SAFETY: the caller's contract, and these are all the arrays.
                match unsafe { update::<$T, 1>(xs, [b], len) }? {
                    (xs, [Some(b)]) => run!($module::mul_assign(xs, b)),
                    (xs, [None]) => run!($module::square(xs)),
                }
            }
            /// `acc[i] += a[i] * b[i]`.
            fn mul_add(acc: *mut $C, a: *const $C, b: *const $C, len: usize) {
                // SAFETY: the caller's contract, and these are all the arrays.
                let (acc, inputs) = unsafe { update::<$T, 2>(acc, [a, b], len) }?;
                apply(acc, inputs, |acc, [a, b]| run!($module::mul_add(acc, a, b)));
            }
            /// `xs[i] *= c`.
            fn scale(xs: *mut $C, c: $C, len: usize) {
                // SAFETY: the caller's contract, and `xs` is the only array.
                let xs = unsafe { modify(xs, len) }?;
                run!($module::scale(xs, $T::from_c(c)));
            }
            /// `acc[i] += xs[i] * c`.
            fn add_scaled(acc: *mut $C, xs: *const $C, c: $C, len: usize) {
                // SAFETY: the caller's contract, and these are all the arrays.
                match unsafe { update(acc, [xs], len) }? {
                    (acc, [Some(xs)]) => run!($module::add_scaled(acc, xs, $T::from_c(c))),
                    (acc, [None]) => run!($module::scale(acc, $T::ONE + $T::from_c(c))),
                }
            }
            /// `acc[i] += terms[j][i] * weights[j]`, for each `j < count`. `acc` overlaps no input.
            fn combine(
                acc: *mut $C, terms: *const *const $C, weights: *const $C, count: usize, len: usize
            ) {
                // SAFETY: the caller's contract, and these are all the arrays.
                let arrays = unsafe { update_from_terms::<$T>(acc, terms, weights, count, len) }?;
                let Combination { acc, terms, weights } = arrays;
                run!($module::combine(acc, &terms, weights));
            }
            /// `low[i] += (low[i] + high[i]) * r`.
            fn fold(low: *mut $C, high: *const $C, r: $C, len: usize) {
                // SAFETY: the caller's contract, and these are all the arrays.
                let (low, inputs) = unsafe { update(low, [high], len) }?;
                apply(low, inputs, |low, [high]| run!($module::fold(low, high, $T::from_c(r))));
            }
            /// `xs[i] = 1 / xs[i]`. Zeros stay zero.
            fn invert(xs: *mut $C, len: usize) {
                // SAFETY: the caller's contract, and `xs` is the only array.
                let xs = unsafe { modify::<$T>(xs, len) }?;
                run!($module::invert(xs));
            }
            /// `xs[i] *= xs[i]`.
            fn square(xs: *mut $C, len: usize) {
                // SAFETY: the caller's contract, and `xs` is the only array.
                let xs = unsafe { modify::<$T>(xs, len) }?;
                run!($module::square(xs));
            }
            /// Replaces each element by its square root.
            fn sqrt(xs: *mut $C, len: usize) {
                // SAFETY: the caller's contract, and `xs` is the only array.
                let xs = unsafe { modify::<$T>(xs, len) }?;
                run!($module::sqrt(xs));
            }
            /// Raises each element to the power `exponent`. 0^0 is 1.
            fn pow(xs: *mut $C, exponent: u64, len: usize) {
                // SAFETY: the caller's contract, and `xs` is the only array.
                let xs = unsafe { modify::<$T>(xs, len) }?;
                run!($module::pow(xs, exponent));
            }
            /// `out[i]` = `x` to the power `i`.
            fn powers(out: *mut $C, x: $C, len: usize) {
                let out = Array::of_elements(out, len)?;
                // SAFETY: the caller's contract, and `out` is the only array.
                let out = zeroed(unsafe { out.overwrite() });
                run!($module::powers(out, $T::from_c(x)));
            }
            /// `*out` = the sum of `a[i] * b[i]`. `out` is one element, and may lie in `a` or `b`.
            fn dot(out: *mut $C, a: *const $C, b: *const $C, len: usize) {
                let dot = |[a, b]: [&[$T]; 2]| Ok([run!($module::dot(a, b))]);
                // SAFETY: the caller's contract, and only `store` borrows the arrays.
                unsafe { store(out, 1, [(a, len), (b, len)], dot) }?;
            }
            /// `*out` = the sum of `xs[i]`.
            fn sum(out: *mut $C, xs: *const $C, len: usize) {
                let sum = |[xs]: [&[$T]; 1]| Ok([run!($module::sum(xs))]);
                // SAFETY: the caller's contract, and only `store` borrows the arrays.
                unsafe { store(out, 1, [(xs, len)], sum) }?;
            }
            /// `*out` = the product of `xs[i]`.
            fn product(out: *mut $C, xs: *const $C, len: usize) {
                let product = |[xs]: [&[$T]; 1]| Ok([run!($module::product(xs))]);
                // SAFETY: the caller's contract, and only `store` borrows the arrays.
                unsafe { store(out, 1, [(xs, len)], product) }?;
            }
            /// `*out` = the value at `x` of the polynomial `xs`, whose constant term is first.
            fn evaluate(out: *mut $C, xs: *const $C, x: $C, len: usize) {
                let value = |[xs]: [&[$T]; 1]| Ok([run!($module::evaluate(xs, $T::from_c(x)))]);
                // SAFETY: the caller's contract, and only `store` borrows the arrays.
                unsafe { store(out, 1, [(xs, len)], value) }?;
            }
            /// The same on `len` bytes, read as little-endian elements, the last padded with zeros.
            fn evaluate_bytes(out: *mut $C, bytes: *const u8, x: $C, len: usize) {
                let bytes = Array::new(bytes, len)?;
                let value = |[]: [&[$T]; 0]| {
                    // SAFETY: the caller's contract, and `store` writes only after this has returned.
                    let bytes = unsafe { bytes.read() };
                    Ok([run!($module::evaluate_bytes(bytes, $T::from_c(x)))])
                };
                // SAFETY: the caller's contract, and the bytes are borrowed only inside `value`.
                unsafe { store(out, 1, [], value) }?;
            }
        }
    };
}

macro_rules! subfield_arrays {
    ($prefix:ident, $T:ident, $C:ident, $module:ident, $S:ident, $Narrow:ident) => { paste! {
        export! { $prefix
            /// `*out` = the sum of `wide[i] * narrow[i]`, where `narrow` is in a subfield.
            fn [<dot_ $S:lower>](out: *mut $C, wide: *const $C, narrow: *const $Narrow, len: usize) {
                let dot = |[wide]: [&[$T]; 1]| {
                    // SAFETY: the caller's contract, and `store` writes only after this has returned.
                    let narrow = unsafe { read::<$S>(narrow, len) }?;
                    Ok([run!($module::dot_subfield(wide, narrow))])
                };
                // SAFETY: the caller's contract, and `narrow` is borrowed only inside `dot`.
                unsafe { store(out, 1, [(wide, len)], dot) }?;
            }
            /// `wide[i] += narrow[i] * c`, where `narrow` is in a subfield. The two do not overlap.
            fn [<add_scaled_ $S:lower>](wide: *mut $C, narrow: *const $Narrow, c: $C, len: usize) {
                // SAFETY: the caller's contract, and these are all the arrays.
                let (wide, narrow) = unsafe { update_from_subfield::<$T, $S>(wide, narrow, len) }?;
                run!($module::add_scaled_subfield(wide, narrow, $T::from_c(c)));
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
                let len = matrix_len(rows, columns)?;
                let inputs = [(a, matrix_len(rows, inner)?), (b, matrix_len(inner, columns)?)];
                let product = |[a, b]: [&[$T]; 2]| algebra::matrix_mul(a, b, [rows, inner, columns]);
                // SAFETY: the caller's contract, and only `store` borrows the arrays.
                unsafe { store(out, len, inputs, product) }?;
            }
            /// `out` = the inverse of `a`, which is `size` by `size`. Refuses a singular `a`.
            fn matrix_inverse(out: *mut $C, a: *const $C, size: usize) {
                let len = matrix_len(size, size)?;
                let inverse = |[a]: [&[$T]; 1]| algebra::matrix_inverse(a, size);
                // SAFETY: the caller's contract, and only `store` borrows the arrays.
                unsafe { store(out, len, [(a, len)], inverse) }?;
            }
            /// `out` = the vector `x` with `a x = b`, where `a` is `size` by `size` and not singular.
            fn matrix_solve(out: *mut $C, a: *const $C, b: *const $C, size: usize) {
                let len = matrix_len(size, size)?;
                let solution = |[a, b]: [&[$T]; 2]| algebra::matrix_solve(a, b);
                // SAFETY: the caller's contract, and only `store` borrows the arrays.
                unsafe { store(out, size, [(a, len), (b, size)], solution) }?;
            }
            /// `*out` = the rank of `a`, which is `rows` by `columns`.
            fn matrix_rank(out: *mut usize, a: *const $C, rows: usize, columns: usize) {
                let len = matrix_len(rows, columns)?;
                // SAFETY: the caller's contract, and `out` is written only after this use has ended.
                let rank = || algebra::matrix_rank(unsafe { read::<$T>(a, len) }?, rows, columns);
                // SAFETY: the caller's contract, and `a` is borrowed only inside `rank`.
                unsafe { store_count(out, rank) }?;
            }
            /// `*out` = the determinant of `a`, which is `size` by `size`.
            fn matrix_determinant(out: *mut $C, a: *const $C, size: usize) {
                let len = matrix_len(size, size)?;
                let determinant = |[a]: [&[$T]; 1]| algebra::matrix_determinant(a, size);
                // SAFETY: the caller's contract, and only `store` borrows the arrays.
                unsafe { store(out, 1, [(a, len)], determinant) }?;
            }
            /// `out` = the distinct roots of the polynomial with the `len` coefficients `a`, ascending,
            /// and `*count` = their number. `out` has room for `len - 1`. Refuses the zero polynomial.
            fn poly_roots(out: *mut $C, count: *mut usize, a: *const $C, len: usize) {
                // SAFETY: the caller's contract, and nothing is written until this use has ended.
                let roots = || algebra::poly_roots(unsafe { read::<$T>(a, len) }?);
                // SAFETY: the caller's contract, and `a` is borrowed only inside `roots`.
                unsafe { store_counted(out.cast::<$T>(), count, len.saturating_sub(1), roots) }?;
            }
            /// `out` = the `a_len + b_len - 1` coefficients of `a b`, or none if a factor has none.
            /// Constant terms are first, and the arrays may overlap in any way.
            fn poly_mul(out: *mut $C, a: *const $C, b: *const $C, a_len: usize, b_len: usize) {
                let len = product_len(a_len, b_len);
                let product = |[a, b]: [&[$T]; 2]| algebra::poly_mul(a, b);
                // SAFETY: the caller's contract, and only `store` borrows the arrays.
                unsafe { store(out, len, [(a, a_len), (b, b_len)], product) }?;
            }
            /// From coefficients in the Lin-Chung-Han basis to the values at `offset + i`.
            /// `len` is a power of two, and the integer `offset` a multiple of it.
            fn fft_forward(xs: *mut $C, offset: $C, len: usize) {
                // SAFETY: the caller's contract, and `xs` is the only array.
                let xs = unsafe { modify(xs, len) }?;
                transform(len, |plan| plan.forward(xs, $T::from_c(offset)))?;
            }
            /// Undoes `fft_forward`.
            fn fft_inverse(xs: *mut $C, offset: $C, len: usize) {
                // SAFETY: the caller's contract, and `xs` is the only array.
                let xs = unsafe { modify(xs, len) }?;
                transform(len, |plan| plan.inverse(xs, $T::from_c(offset)))?;
            }
            /// From the coefficients of the powers of x to those in the Lin-Chung-Han basis.
            fn fft_from_monomial(xs: *mut $C, len: usize) {
                // SAFETY: the caller's contract, and `xs` is the only array.
                let xs = unsafe { modify::<$T>(xs, len) }?;
                rewrite(xs, fft::from_monomial)?;
            }
            /// Undoes `fft_from_monomial`.
            fn fft_to_monomial(xs: *mut $C, len: usize) {
                // SAFETY: the caller's contract, and `xs` is the only array.
                let xs = unsafe { modify::<$T>(xs, len) }?;
                rewrite(xs, fft::to_monomial)?;
            }
            /// `fft_forward` on each column of `xs`, which is `rows` by `columns`, row after row.
            fn fft_forward_columns(xs: *mut $C, offset: $C, rows: usize, columns: usize) {
                // SAFETY: the caller's contract, and `xs` is the only array.
                let xs = unsafe { modify(xs, matrix_len(rows, columns)?) }?;
                transform(rows, |plan| plan.forward(xs, $T::from_c(offset)))?;
            }
            /// Undoes `fft_forward_columns`.
            fn fft_inverse_columns(xs: *mut $C, offset: $C, rows: usize, columns: usize) {
                // SAFETY: the caller's contract, and `xs` is the only array.
                let xs = unsafe { modify(xs, matrix_len(rows, columns)?) }?;
                transform(rows, |plan| plan.inverse(xs, $T::from_c(offset)))?;
            }
            /// Row `i` of `out` = the value at `i` of each column of `coefficients`, which is `rows` by
            /// `columns`. `out` has `factor` times as many rows, a power of two. They do not overlap.
            fn fft_extend_columns(
                out: *mut $C, coefficients: *const $C, factor: usize, rows: usize, columns: usize
            ) {
                let out_rows = matrix_len(factor, rows)?;
                let out = Array::<$T>::of_elements(out, matrix_len(out_rows, columns)?)?;
                let coefficients = Array::of_elements(coefficients, matrix_len(rows, columns)?)?;
                out.check_apart(coefficients)?;
                // SAFETY: the caller's contract, and the arrays are disjoint.
                let (out, coefficients) = unsafe { (out.overwrite(), coefficients.read()) };
                algebra::extend(out, coefficients, out_rows, rows)?;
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

// Each field with its C type, and then its subfields with theirs.
field!(Nim8: u8);
field!(Nim16: u16, Nim8: u8);
field!(Nim32: u32, Nim8: u8, Nim16: u16);
field!(Nim64: u64, Nim8: u8, Nim16: u16, Nim32: u32);
field!(Nim128: Uint128, Nim8: u8, Nim16: u16, Nim32: u32, Nim64: u64);
field!(Gf64: u64, Nim8: u8, Nim16: u16, Nim32: u32);
field!(Gf128: Uint128, Nim8: u8, Nim16: u16, Nim32: u32, Nim64: u64);
