//! The operations on the back end of the current context.
//!
//! Short calls go to the serial functions, which spare the shortest slices even the dispatch.

use nimfield_core::internal::{Work, is_inline};
use nimfield_core::{Basis, Field, Subfield, slice};

use crate::parallel::Parallel;
use crate::pool;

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
    current().add(out, a, b);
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
    current().add_assign(xs, b);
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
    current().mul(out, a, b);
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
    current().mul_assign(xs, b);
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
    current().mul_add(acc, a, b);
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
    current().scale(xs, c);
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
    current().add_scaled(acc, xs, c);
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
    current().fold(low, high, r);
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
    current().combine(acc, terms, weights);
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
    current().invert(xs);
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
    current().square(xs);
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
    current().sqrt(xs);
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
    current().pow(xs, exponent);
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
    current().powers(out, x);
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
    current().add_scaled_subfield(wide, narrow, c);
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
    current().dot(a, b)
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
    current().dot_subfield(wide, narrow)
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
    current().sum(xs)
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
    current().product(xs)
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
    current().evaluate(xs, x)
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
    current().evaluate_bytes(bytes, x)
}

/// [`Basis::to_nimbers`] on many threads.
///
/// ```
/// # use nimfield::{Basis, Nim64, bulk};
/// let (basis, mut xs, mut back) = (Basis::wiedemann(), [Nim64::ZERO; 100], [0; 100]);
/// bulk::to_nimbers(&basis, &mut xs, &[77; 100]);
/// bulk::from_nimbers(&basis, &mut back, &xs);
/// assert_eq!((xs[0], back), (basis.to_nimber(77), [77; 100]));
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[track_caller]
pub fn to_nimbers<T: Field>(basis: &Basis<T>, xs: &mut [T], integers: &[T::Int]) {
    current().to_nimbers(basis, xs, integers);
}

/// [`Basis::from_nimbers`] on many threads.
///
/// # Panics
///
/// If the lengths differ, before any write.
#[track_caller]
pub fn from_nimbers<T: Field>(basis: &Basis<T>, integers: &mut [T::Int], xs: &[T]) {
    current().from_nimbers(basis, integers, xs);
}

/// Whether the serial function does the same: there is no context to obey, and too little to share.
#[inline(always)]
fn is_short<T: Field>(work: Work, len: usize) -> bool {
    /// Past this, asking the thread policy adds only a few parts in a hundred.
    const SHORT_BYTES: usize = 8 << 10;
    is_inline::<T>(work, len) || len <= SHORT_BYTES / size_of::<T>() && !pool::has_context()
}

#[inline]
fn current() -> Parallel {
    Parallel::new(pool::backend())
}
