//! Products of two slices, element by element.

use core::mem::MaybeUninit;

use crate::arch::output::Output;
use crate::backend::Backend;
use crate::element::sum_of_lane;
use crate::field::Field;
use crate::kernel::jobs::{Job, Product};
use crate::kernel::routes::{Work, is_inline};
use crate::lengths::assert_same_length;

operations! {
    /// `out[i] = a[i] * b[i]`.
    ///
    /// ```
    /// # use nimfield::{Nim64, slice};
    /// let mut out = [Nim64::ZERO; 2];
    /// slice::mul(&mut out, &[6, 4].map(Nim64::new), &[13, 4].map(Nim64::new));
    /// assert_eq!(out, [15, 6].map(Nim64::new));
    /// ```
    #[doc = unequal_lengths!()]
    pub fn mul<T: Field>(self, out: &mut [T], a: &[T], b: &[T]) {
        assert_same_length(out, a);
        assert_same_length(out, b);
        if is_inline::<T>(Work::Product, out.len()) {
            return out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = a * b);
        }
        self.products(out.into(), Some(a), b, Product::Write);
    }

    /// `xs[i] *= b[i]`.
    ///
    /// ```
    /// # use nimfield::{Nim64, slice};
    /// let mut xs = [6, 4].map(Nim64::new);
    /// slice::mul_assign(&mut xs, &[13, 4].map(Nim64::new));
    /// assert_eq!(xs, [15, 6].map(Nim64::new));
    /// ```
    #[doc = unequal_lengths!()]
    pub fn mul_assign<T: Field>(self, xs: &mut [T], b: &[T]) {
        assert_same_length(xs, b);
        if is_inline::<T>(Work::Product, xs.len()) {
            return xs.iter_mut().zip(b).for_each(|(x, &b)| *x *= b);
        }
        self.products(xs.into(), None, b, Product::Assign);
    }

    /// `acc[i] += a[i] * b[i]`.
    ///
    /// ```
    /// # use nimfield::{Nim64, slice};
    /// let mut acc = [1, 1].map(Nim64::new);
    /// slice::mul_add(&mut acc, &[6, 4].map(Nim64::new), &[13, 4].map(Nim64::new));
    /// assert_eq!(acc, [14, 7].map(Nim64::new));
    /// ```
    #[doc = unequal_lengths!()]
    pub fn mul_add<T: Field>(self, acc: &mut [T], a: &[T], b: &[T]) {
        assert_same_length(acc, a);
        assert_same_length(acc, b);
        if is_inline::<T>(Work::Product, acc.len()) {
            return acc.iter_mut().zip(a).zip(b).for_each(|((sum, &a), &b)| *sum += a * b);
        }
        self.products(acc.into(), Some(a), b, Product::Add);
    }

    /// The sum of `a[i] * b[i]`.
    ///
    /// ```
    /// # use nimfield::{Nim32, slice};
    /// let sum = slice::dot(&[6, 4].map(Nim32::new), &[13, 4].map(Nim32::new));
    /// assert_eq!(sum, Nim32::new(15 ^ 6));
    /// ```
    #[doc = unequal_lengths!()]
    #[must_use]
    pub fn dot<T: Field>(self, a: &[T], b: &[T]) -> T {
        assert_same_length(a, b);
        if is_inline::<T>(Work::Dot, a.len()) {
            return T::fastest_dot(a.iter().copied().zip(b.iter().copied()));
        }
        let lane = 0.into();
        let job = Job { out: &lane, inputs: [Some(a), Some(b)], parameter: () };
        T::dots().of(self.0).run(a.len(), job);
        sum_of_lane(lane.get())
    }
}

impl Backend {
    /// [`mul`](Self::mul) for the bindings, whose outputs may be uninitialised.
    #[doc(hidden)]
    #[inline]
    pub fn mul_uninit<T: Field>(self, out: &mut [MaybeUninit<T>], a: &[T], b: &[T]) {
        assert_same_length(out, a);
        assert_same_length(out, b);
        self.products(Output::uninitialised(out), Some(a), b, Product::Write);
    }

    #[inline(always)]
    fn products<T: Field>(self, out: Output<T>, a: Option<&[T]>, b: &[T], form: Product) {
        let job = Job { out, inputs: [a, Some(b)], parameter: form };
        T::products().of(self.0).run(b.len(), job);
    }
}
