//! Operations on whole slices, on the calling thread and the best back end that the CPU runs.
//!
//! Any length and any alignment work. [`Backend`] has the same operations on a chosen back end.

use crate::kernel::{assert_same_length, each};
use crate::{Backend, Field, Gf64, Nim64, Subfield};

/// Up to this many bytes, the compiler's own vector loop beats a dispatch.
const SHORT_SUM_BYTES: usize = 1024;

/// At 16 bits an inverse or a term of a dot product is a few lookups, so the planes take longer to
/// catch up.
const fn short_for_lookups<T: Field>() -> usize {
    if T::BITS == 16 { 4 * T::SHORT } else { T::SHORT }
}

/// `out[i] = a[i] + b[i]`.
///
/// ```
/// # use nimfield_core::{Nim8, slice};
/// let mut out = [Nim8::ZERO; 2];
/// slice::add(&mut out, &[7, 5].map(Nim8::new), &[14, 5].map(Nim8::new));
/// assert_eq!(out, [9, 0].map(Nim8::new));
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn add<T: Field>(out: &mut [T], a: &[T], b: &[T]) {
    if size_of_val(out) > SHORT_SUM_BYTES {
        return Backend::detect().add(out, a, b);
    }
    assert_same_length(out, a);
    assert_same_length(out, b);
    each::combine(out, a, b, T::add);
}

/// `out[i] = a[i] * b[i]`.
///
/// ```
/// # use nimfield_core::{Nim64, slice};
/// let mut out = [Nim64::ZERO; 2];
/// slice::mul(&mut out, &[6, 4].map(Nim64::new), &[13, 4].map(Nim64::new));
/// assert_eq!(out, [15, 6].map(Nim64::new));
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn mul<T: Field>(out: &mut [T], a: &[T], b: &[T]) {
    if out.len() >= T::SHORT {
        return Backend::detect().mul(out, a, b);
    }
    assert_same_length(out, a);
    assert_same_length(out, b);
    each::combine(out, a, b, T::mul);
}

/// `xs[i] *= b[i]`.
///
/// ```
/// # use nimfield_core::{Nim64, slice};
/// let mut xs = [6, 4].map(Nim64::new);
/// slice::mul_assign(&mut xs, &[13, 4].map(Nim64::new));
/// assert_eq!(xs, [15, 6].map(Nim64::new));
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn mul_assign<T: Field>(xs: &mut [T], b: &[T]) {
    if xs.len() >= T::SHORT {
        return Backend::detect().mul_assign(xs, b);
    }
    assert_same_length(xs, b);
    each::update(xs, b, T::mul);
}

/// `xs[i] *= c`.
///
/// ```
/// # use nimfield_core::{Nim16, slice};
/// let mut xs = [3, 4, 7].map(Nim16::new);
/// slice::scale(&mut xs, Nim16::new(4));
/// assert_eq!(xs, [12, 6, 10].map(Nim16::new));
/// ```
#[inline(always)]
pub fn scale<T: Field>(xs: &mut [T], c: T) {
    if xs.len() >= T::SHORT {
        return Backend::detect().scale(xs, c);
    }
    each::map(xs, |x| x * c);
}

/// `acc[i] += xs[i] * c`.
///
/// ```
/// # use nimfield_core::{Nim16, slice};
/// let mut acc = [1, 1].map(Nim16::new);
/// slice::add_scaled(&mut acc, &[3, 4].map(Nim16::new), Nim16::new(4));
/// assert_eq!(acc, [13, 7].map(Nim16::new));
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn add_scaled<T: Field>(acc: &mut [T], xs: &[T], c: T) {
    if acc.len() >= T::SHORT {
        return Backend::detect().add_scaled(acc, xs, c);
    }
    assert_same_length(acc, xs);
    each::update(acc, xs, |sum, x| sum + x * c);
}

/// The sum of `a[i] * b[i]`.
///
/// ```
/// # use nimfield_core::{Nim32, slice};
/// let sum = slice::dot(&[6, 4].map(Nim32::new), &[13, 4].map(Nim32::new));
/// assert_eq!(sum, Nim32::new(15 ^ 6));
/// ```
///
/// # Panics
///
/// If the lengths differ.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn dot<T: Field>(a: &[T], b: &[T]) -> T {
    if a.len() >= short_for_lookups::<T>() {
        return Backend::detect().dot(a, b);
    }
    assert_same_length(a, b);
    each::sum(a, b, T::mul)
}

/// `xs[i] = 1 / xs[i]`. Zeros stay zero.
///
/// ```
/// # use nimfield_core::{Nim64, slice};
/// let mut xs = [2, 0, 3].map(Nim64::new);
/// slice::invert(&mut xs);
/// assert_eq!(xs, [3, 0, 2].map(Nim64::new));
/// ```
#[inline(always)]
pub fn invert<T: Field>(xs: &mut [T]) {
    if xs.len() >= short_for_lookups::<T>() {
        return Backend::detect().invert(xs);
    }
    each::map(xs, T::inverse_or_zero);
}

/// `xs[i] *= c`, for a `c` in a subfield. On nimbers it costs what the subfield's [`scale`] does.
///
/// ```
/// # use nimfield_core::{Nim8, Nim64, slice};
/// let mut xs = [Nim64::new(0x0603)];
/// slice::scale_subfield(&mut xs, Nim8::new(4));
/// assert_eq!(xs, [Nim64::new(0x0e0c)]);
/// ```
#[inline(always)]
pub fn scale_subfield<T: Field, S: Subfield<T>>(xs: &mut [T], c: S) {
    if T::IS_NIMBER {
        scale(bytemuck::cast_slice_mut(xs), c);
    } else {
        scale(xs, T::from_nimber_bits(c.nimber_bits()));
    }
}

/// `out[i] = Gf64::from(xs[i])`.
///
/// ```
/// # use nimfield_core::{Gf64, Nim64, slice};
/// let mut out = [Gf64::ZERO; 2];
/// slice::to_gf64(&mut out, &[1, 6].map(Nim64::new));
/// assert_eq!(out, [Gf64::ONE, Nim64::new(6).into()]);
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline]
#[track_caller]
pub fn to_gf64(out: &mut [Gf64], xs: &[Nim64]) {
    Backend::detect().to_gf64(out, xs);
}

/// `out[i] = Nim64::from(xs[i])`.
///
/// ```
/// # use nimfield_core::{Gf64, Nim64, slice};
/// let mut out = [Nim64::ZERO; 2];
/// slice::to_nim64(&mut out, &[1, 6].map(Gf64::new));
/// assert_eq!(out, [Nim64::ONE, Gf64::new(6).into()]);
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline]
#[track_caller]
pub fn to_nim64(out: &mut [Nim64], xs: &[Gf64]) {
    Backend::detect().to_nim64(out, xs);
}
