//! The operations on the best back end that this CPU runs.
//!
//! Short calls go to the serial functions, which spare the shortest slices even the dispatch.

use nimfield_core::{Backend, Field, slice};

use crate::Parallel;
use crate::work::Work;

/// Sets `out[i] = a[i] + b[i]`.
///
/// # Panics
///
/// If the lengths differ, before any write.
///
/// ```
/// # use {nimfield_bulk as bulk, nimfield_core::Nim64};
/// let mut out = [Nim64::ZERO; 2];
/// bulk::add(&mut out, &[7, 1].map(Nim64::new), &[14, 1].map(Nim64::new));
/// assert_eq!(out, [9, 0].map(Nim64::new));
/// ```
#[inline(always)]
pub fn add<T: Field>(out: &mut [T], a: &[T], b: &[T]) {
    if Work::Sum.is_short::<T>(out.len()) {
        return slice::add(out, a, b);
    }
    out_of_line(move |parallel| parallel.add(out, a, b));
}

/// Sets `out[i] = a[i] * b[i]`.
///
/// # Panics
///
/// If the lengths differ, before any write.
///
/// ```
/// # use {nimfield_bulk as bulk, nimfield_core::Nim64};
/// let mut out = [Nim64::ZERO; 2];
/// bulk::mul(&mut out, &[6, 4].map(Nim64::new), &[13, 4].map(Nim64::new));
/// assert_eq!(out, [15, 6].map(Nim64::new));
/// ```
#[inline(always)]
pub fn mul<T: Field>(out: &mut [T], a: &[T], b: &[T]) {
    if Work::Product.is_short::<T>(out.len()) {
        return slice::mul(out, a, b);
    }
    out_of_line(move |parallel| parallel.mul(out, a, b));
}

/// Sets `xs[i] *= b[i]`.
///
/// # Panics
///
/// If the lengths differ, before any write.
///
/// ```
/// # use {nimfield_bulk as bulk, nimfield_core::Nim64};
/// let mut xs = [6, 4].map(Nim64::new);
/// bulk::mul_assign(&mut xs, &[13, 4].map(Nim64::new));
/// assert_eq!(xs, [15, 6].map(Nim64::new));
/// ```
#[inline(always)]
pub fn mul_assign<T: Field>(xs: &mut [T], b: &[T]) {
    if Work::Product.is_short::<T>(xs.len()) {
        return slice::mul_assign(xs, b);
    }
    out_of_line(move |parallel| parallel.mul_assign(xs, b));
}

/// Sets `xs[i] *= c`.
///
/// ```
/// # use {nimfield_bulk as bulk, nimfield_core::Nim64};
/// let mut xs = [3, 7].map(Nim64::new);
/// bulk::scale(&mut xs, Nim64::new(4));
/// assert_eq!(xs, [12, 10].map(Nim64::new));
/// ```
#[inline(always)]
pub fn scale<T: Field>(xs: &mut [T], c: T) {
    if Work::ConstantProduct.is_short::<T>(xs.len()) {
        return slice::scale(xs, c);
    }
    out_of_line(move |parallel| parallel.scale(xs, c));
}

/// Sets `acc[i] += xs[i] * c`.
///
/// # Panics
///
/// If the lengths differ, before any write.
///
/// ```
/// # use {nimfield_bulk as bulk, nimfield_core::Nim64};
/// let mut acc = [Nim64::ONE; 2];
/// bulk::add_scaled(&mut acc, &[3, 7].map(Nim64::new), Nim64::new(4));
/// assert_eq!(acc, [13, 11].map(Nim64::new));
/// ```
#[inline(always)]
pub fn add_scaled<T: Field>(acc: &mut [T], xs: &[T], c: T) {
    if Work::ConstantProduct.is_short::<T>(acc.len()) {
        return slice::add_scaled(acc, xs, c);
    }
    out_of_line(move |parallel| parallel.add_scaled(acc, xs, c));
}

/// The sum of `a[i] * b[i]`.
///
/// # Panics
///
/// If the lengths differ.
///
/// ```
/// # use {nimfield_bulk as bulk, nimfield_core::Nim64};
/// let (a, b) = ([6, 4].map(Nim64::new), [13, 4].map(Nim64::new));
/// assert_eq!(bulk::dot(&a, &b), Nim64::new(15 ^ 6));
/// ```
#[inline(always)]
#[must_use]
pub fn dot<T: Field>(a: &[T], b: &[T]) -> T {
    if Work::Product.is_short::<T>(a.len()) {
        return slice::dot(a, b);
    }
    out_of_line(move |parallel| parallel.dot(a, b))
}

/// Sets `xs[i] = 1 / xs[i]`. Zeros stay zero.
///
/// ```
/// # use {nimfield_bulk as bulk, nimfield_core::Nim64};
/// let mut xs = [2, 0, 3].map(Nim64::new);
/// bulk::invert(&mut xs);
/// assert_eq!(xs, [3, 0, 2].map(Nim64::new));
/// ```
#[inline(always)]
pub fn invert<T: Field>(xs: &mut [T]) {
    if Work::Inverse.is_short::<T>(xs.len()) {
        return slice::invert(xs);
    }
    out_of_line(move |parallel| parallel.invert(xs));
}

/// Keeps the short path free of the long one's code and saved registers.
#[cold]
#[inline(never)]
fn out_of_line<R>(operation: impl FnOnce(Parallel) -> R) -> R {
    operation(Parallel::new(Backend::detect()))
}
