//! Products of two slices, element by element.

use core::mem::MaybeUninit;

use crate::arch::output::Output;
use crate::backend::{Backend, is_inline};
use crate::element::sum_of_lane;
use crate::field::Field;
use crate::kernel::jobs::{Job, Product};
use crate::kernel::routes::Work;
use crate::lengths::assert_same_length;

/// `out[i] = a[i] * b[i]`.
///
/// ```
/// # use nimfield::{Nim64, slice};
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
    if !is_inline::<T>(Work::Product, out.len()) {
        return Backend::detect().mul(out, a, b);
    }
    assert_same_length(out, a);
    assert_same_length(out, b);
    out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = a * b);
}

/// `xs[i] *= b[i]`.
///
/// ```
/// # use nimfield::{Nim64, slice};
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
    if !is_inline::<T>(Work::Product, xs.len()) {
        return Backend::detect().mul_assign(xs, b);
    }
    assert_same_length(xs, b);
    xs.iter_mut().zip(b).for_each(|(x, &b)| *x *= b);
}

/// `acc[i] += a[i] * b[i]`.
///
/// ```
/// # use nimfield::{Nim64, slice};
/// let mut acc = [1, 1].map(Nim64::new);
/// slice::mul_add(&mut acc, &[6, 4].map(Nim64::new), &[13, 4].map(Nim64::new));
/// assert_eq!(acc, [14, 7].map(Nim64::new));
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn mul_add<T: Field>(acc: &mut [T], a: &[T], b: &[T]) {
    if !is_inline::<T>(Work::Product, acc.len()) {
        return Backend::detect().mul_add(acc, a, b);
    }
    assert_same_length(acc, a);
    assert_same_length(acc, b);
    acc.iter_mut().zip(a).zip(b).for_each(|((sum, &a), &b)| *sum += a * b);
}

/// The sum of `a[i] * b[i]`.
///
/// ```
/// # use nimfield::{Nim32, slice};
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
    if !is_inline::<T>(Work::Dot, a.len()) {
        return Backend::detect().dot(a, b);
    }
    assert_same_length(a, b);
    a.iter().zip(b).map(|(&a, &b)| a * b).sum()
}

impl Backend {
    /// [`slice::mul`](mul) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    #[track_caller]
    pub fn mul<T: Field>(self, out: &mut [T], a: &[T], b: &[T]) {
        assert_same_length(out, a);
        assert_same_length(out, b);
        self.products(out.into(), Some(a), b, Product::Write);
    }

    /// [`slice::mul_assign`](mul_assign) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    #[track_caller]
    pub fn mul_assign<T: Field>(self, xs: &mut [T], b: &[T]) {
        assert_same_length(xs, b);
        self.products(xs.into(), None, b, Product::Assign);
    }

    /// [`slice::mul_add`](mul_add) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    #[track_caller]
    pub fn mul_add<T: Field>(self, acc: &mut [T], a: &[T], b: &[T]) {
        assert_same_length(acc, a);
        assert_same_length(acc, b);
        self.products(acc.into(), Some(a), b, Product::Add);
    }

    /// [`slice::dot`](dot) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn dot<T: Field>(self, a: &[T], b: &[T]) -> T {
        assert_same_length(a, b);
        let lane = 0.into();
        let job = Job { out: &lane, inputs: [Some(a), Some(b)], parameter: () };
        self.run::<T, _>(Work::Dot, a.len(), job, T::dots);
        sum_of_lane(lane.get())
    }

    /// [`mul`](Self::mul) for the bindings, whose outputs may be uninitialised.
    #[doc(hidden)]
    #[inline]
    pub fn mul_uninit<T: Field>(self, out: &mut [MaybeUninit<T>], a: &[T], b: &[T]) {
        assert_same_length(out, a);
        assert_same_length(out, b);
        self.products(Output::uninitialised(out), Some(a), b, Product::Write);
    }

    #[inline]
    fn products<T: Field>(self, out: Output<T>, a: Option<&[T]>, b: &[T], form: Product) {
        let job = Job { out, inputs: [a, Some(b)], parameter: form };
        self.run::<T, _>(Work::Product, b.len(), job, T::products);
    }
}
