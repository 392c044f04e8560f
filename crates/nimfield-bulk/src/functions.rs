//! The operations on the best back end that this CPU runs.
//!
//! Short calls go to the serial functions, which spare the shortest slices even the dispatch.

use nimfield_core::internal::{Work, greatest_cost_of_each};
use nimfield_core::{Backend, Field, Subfield, slice};

use crate::parallel::Parallel;
use crate::threads::MIN_SHARED_COST;

/// [`slice::add`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(0); 100];
/// bulk::add(&mut xs, &[Nim64::new(7); 100], &[Nim64::new(14); 100]);
/// assert_eq!(xs, [Nim64::new(9); 100]);
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn add<T: Field>(out: &mut [T], a: &[T], b: &[T]) {
    if is_short::<T>(Work::Sum, out.len()) {
        return slice::add(out, a, b);
    }
    detected().add(out, a, b);
}

/// [`slice::add_assign`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(7); 100];
/// bulk::add_assign(&mut xs, &[Nim64::new(14); 100]);
/// assert_eq!(xs, [Nim64::new(9); 100]);
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn add_assign<T: Field>(xs: &mut [T], b: &[T]) {
    if is_short::<T>(Work::Sum, xs.len()) {
        return slice::add_assign(xs, b);
    }
    detected().add_assign(xs, b);
}

/// [`slice::mul`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(0); 100];
/// bulk::mul(&mut xs, &[Nim64::new(6); 100], &[Nim64::new(13); 100]);
/// assert_eq!(xs, [Nim64::new(15); 100]);
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn mul<T: Field>(out: &mut [T], a: &[T], b: &[T]) {
    if is_short::<T>(Work::Product, out.len()) {
        return slice::mul(out, a, b);
    }
    detected().mul(out, a, b);
}

/// [`slice::mul_assign`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(6); 100];
/// bulk::mul_assign(&mut xs, &[Nim64::new(13); 100]);
/// assert_eq!(xs, [Nim64::new(15); 100]);
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn mul_assign<T: Field>(xs: &mut [T], b: &[T]) {
    if is_short::<T>(Work::Product, xs.len()) {
        return slice::mul_assign(xs, b);
    }
    detected().mul_assign(xs, b);
}

/// [`slice::mul_add`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(1); 100];
/// bulk::mul_add(&mut xs, &[Nim64::new(6); 100], &[Nim64::new(13); 100]);
/// assert_eq!(xs, [Nim64::new(14); 100]);
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn mul_add<T: Field>(acc: &mut [T], a: &[T], b: &[T]) {
    if is_short::<T>(Work::Product, acc.len()) {
        return slice::mul_add(acc, a, b);
    }
    detected().mul_add(acc, a, b);
}

/// [`slice::scale`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(6); 100];
/// bulk::scale(&mut xs, Nim64::new(13));
/// assert_eq!(xs, [Nim64::new(15); 100]);
/// ```
#[inline(always)]
pub fn scale<T: Field>(xs: &mut [T], c: T) {
    if is_short::<T>(Work::Scaling, xs.len()) {
        return slice::scale(xs, c);
    }
    detected().scale(xs, c);
}

/// [`slice::add_scaled`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(1); 100];
/// bulk::add_scaled(&mut xs, &[Nim64::new(6); 100], Nim64::new(13));
/// assert_eq!(xs, [Nim64::new(14); 100]);
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn add_scaled<T: Field>(acc: &mut [T], xs: &[T], c: T) {
    if is_short::<T>(Work::Scaling, acc.len()) {
        return slice::add_scaled(acc, xs, c);
    }
    detected().add_scaled(acc, xs, c);
}

/// [`slice::fold`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(1); 100];
/// bulk::fold(&mut xs, &[Nim64::new(2); 100], Nim64::new(4));
/// assert_eq!(xs, [Nim64::new(13); 100]);
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn fold<T: Field>(low: &mut [T], high: &[T], r: T) {
    if is_short::<T>(Work::Scaling, low.len()) {
        return slice::fold(low, high, r);
    }
    detected().fold(low, high, r);
}

/// [`slice::combine`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(1); 100];
/// bulk::combine(&mut xs, &[&[Nim64::new(6); 100]], &[Nim64::new(13)]);
/// assert_eq!(xs, [Nim64::new(14); 100]);
/// ```
///
/// # Panics
///
/// Unless each term has a weight and is as long as `acc`, before any write.
#[inline(always)]
#[track_caller]
pub fn combine<T: Field>(acc: &mut [T], terms: &[&[T]], weights: &[T]) {
    if is_short::<T>(Work::Scaling, acc.len().saturating_mul(terms.len())) {
        return slice::combine(acc, terms, weights);
    }
    detected().combine(acc, terms, weights);
}

/// [`slice::invert`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(2); 100];
/// bulk::invert(&mut xs);
/// assert_eq!(xs, [Nim64::new(3); 100]);
/// ```
#[inline(always)]
pub fn invert<T: Field>(xs: &mut [T]) {
    if is_short::<T>(Work::Inverse, xs.len()) {
        return slice::invert(xs);
    }
    detected().invert(xs);
}

/// [`slice::square`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(4); 100];
/// bulk::square(&mut xs);
/// assert_eq!(xs, [Nim64::new(6); 100]);
/// ```
#[inline(always)]
pub fn square<T: Field>(xs: &mut [T]) {
    if is_short::<T>(Work::Square, xs.len()) {
        return slice::square(xs);
    }
    detected().square(xs);
}

/// [`slice::sqrt`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(6); 100];
/// bulk::sqrt(&mut xs);
/// assert_eq!(xs, [Nim64::new(4); 100]);
/// ```
#[inline(always)]
pub fn sqrt<T: Field>(xs: &mut [T]) {
    if is_short::<T>(Work::SquareRoot, xs.len()) {
        return slice::sqrt(xs);
    }
    detected().sqrt(xs);
}

/// [`slice::pow`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::new(4); 100];
/// bulk::pow(&mut xs, 5);
/// assert_eq!(xs, [Nim64::new(2); 100]);
/// ```
#[inline(always)]
pub fn pow<T: Field>(xs: &mut [T], exponent: u64) {
    if is_short::<T>(Work::Product, xs.len().saturating_mul(128)) {
        return slice::pow(xs, exponent);
    }
    detected().pow(xs, exponent);
}

/// [`slice::powers`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// let mut xs = [Nim64::ZERO; 100];
/// bulk::powers(&mut xs, Nim64::new(4));
/// assert_eq!(xs[5], Nim64::new(2));
/// ```
#[inline(always)]
pub fn powers<T: Field>(out: &mut [T], x: T) {
    if is_short::<T>(Work::Scaling, out.len()) {
        return slice::powers(out, x);
    }
    detected().powers(out, x);
}

/// [`slice::add_scaled_subfield`] on many threads.
///
/// ```
/// # use nimfield::{Nim8, Nim64, bulk};
/// let mut xs = [Nim64::new(1); 100];
/// bulk::add_scaled_subfield(&mut xs, &[Nim8::new(6); 100], Nim64::new(13));
/// assert_eq!(xs, [Nim64::new(14); 100]);
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn add_scaled_subfield<T: Field, S: Subfield<T>>(wide: &mut [T], narrow: &[S], c: T) {
    if is_short::<T>(Work::Scaling, wide.len()) {
        return slice::add_scaled_subfield(wide, narrow, c);
    }
    detected().add_scaled_subfield(wide, narrow, c);
}

/// [`slice::dot`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// assert_eq!(bulk::dot(&[Nim64::new(6); 101], &[Nim64::new(13); 101]), Nim64::new(15));
/// ```
///
/// # Panics
///
/// If the lengths differ.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn dot<T: Field>(a: &[T], b: &[T]) -> T {
    if is_short::<T>(Work::Dot, a.len()) {
        return slice::dot(a, b);
    }
    detected().dot(a, b)
}

/// [`slice::dot_subfield`] on many threads.
///
/// ```
/// # use nimfield::{Nim8, Nim64, bulk};
/// assert_eq!(bulk::dot_subfield(&[Nim64::new(6); 101], &[Nim8::new(13); 101]), Nim64::new(15));
/// ```
///
/// # Panics
///
/// If the lengths differ.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn dot_subfield<T: Field, S: Subfield<T>>(wide: &[T], narrow: &[S]) -> T {
    if is_short::<T>(Work::Dot, wide.len()) {
        return slice::dot_subfield(wide, narrow);
    }
    detected().dot_subfield(wide, narrow)
}

/// [`slice::sum`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// assert_eq!(bulk::sum(&[Nim64::new(6); 101]), Nim64::new(6));
/// ```
#[inline(always)]
#[must_use]
pub fn sum<T: Field>(xs: &[T]) -> T {
    if is_short::<T>(Work::Sum, xs.len()) {
        return slice::sum(xs);
    }
    detected().sum(xs)
}

/// [`slice::product`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// assert_eq!(bulk::product(&[Nim64::new(2); 101]), Nim64::new(3));
/// ```
#[inline(always)]
#[must_use]
pub fn product<T: Field>(xs: &[T]) -> T {
    if is_short::<T>(Work::Product, xs.len()) {
        return slice::product(xs);
    }
    detected().product(xs)
}

/// [`slice::evaluate`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// assert_eq!(bulk::evaluate(&[Nim64::ONE; 99], Nim64::new(2)), Nim64::ZERO);
/// ```
#[inline(always)]
#[must_use]
pub fn evaluate<T: Field>(xs: &[T], x: T) -> T {
    if is_short::<T>(Work::Scaling, xs.len()) {
        return slice::evaluate(xs, x);
    }
    detected().evaluate(xs, x)
}

/// [`slice::evaluate_bytes`] on many threads.
///
/// ```
/// # use nimfield::{Nim64, bulk};
/// assert_eq!(bulk::evaluate_bytes(&[1; 24], Nim64::new(2)), Nim64::ZERO);
/// ```
#[inline(always)]
#[must_use]
pub fn evaluate_bytes<T: Field>(bytes: &[u8], x: T) -> T {
    if is_short::<T>(Work::Scaling, bytes.len() / size_of::<T>()) {
        return slice::evaluate_bytes(bytes, x);
    }
    detected().evaluate_bytes(bytes, x)
}

/// Whether no back end would share the work. The bound folds to a constant.
#[inline(always)]
fn is_short<T: Field>(work: Work, len: usize) -> bool {
    (len as u64) < MIN_SHARED_COST / greatest_cost_of_each::<T>(work)
}

#[inline]
fn detected() -> Parallel {
    Parallel::new(Backend::detect())
}
