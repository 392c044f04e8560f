//! Sums.

use core::mem::MaybeUninit;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::arch::output::Output;
use crate::backend::Backend;
use crate::element::sum_of_lane;
use crate::field::Field;
use crate::kernel::dispatch::{sums, totals};
use crate::kernel::jobs::{Sums, Total};
use crate::kernel::routes::{Work, is_inline};
use crate::lengths::assert_same_length;
use crate::scratch::chunk_len;

operations! {
    /// `out[i] = a[i] + b[i]`.
    ///
    /// ```
    /// # use nimfield::{Nim8, slice};
    /// let mut out = [Nim8::ZERO; 2];
    /// slice::add(&mut out, &[7, 5].map(Nim8::new), &[14, 5].map(Nim8::new));
    /// assert_eq!(out, [9, 0].map(Nim8::new));
    /// ```
    #[doc = unequal_lengths!()]
    pub fn add<T: Field>(self, out: &mut [T], a: &[T], b: &[T]) {
        assert_same_length(out, a);
        assert_same_length(out, b);
        if is_inline::<T>(Work::Sum, out.len()) {
            return out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = a + b);
        }
        self.sums(out, Some(a), b);
    }

    /// `xs[i] += b[i]`.
    ///
    /// ```
    /// # use nimfield::{Nim8, slice};
    /// let mut xs = [7, 5].map(Nim8::new);
    /// slice::add_assign(&mut xs, &[14, 5].map(Nim8::new));
    /// assert_eq!(xs, [9, 0].map(Nim8::new));
    /// ```
    #[doc = unequal_lengths!()]
    pub fn add_assign<T: Field>(self, xs: &mut [T], b: &[T]) {
        assert_same_length(xs, b);
        if is_inline::<T>(Work::Sum, xs.len()) {
            return xs.iter_mut().zip(b).for_each(|(x, &b)| *x += b);
        }
        self.sums(xs, None, b);
    }

    /// The sum of the elements.
    ///
    /// ```
    /// # use nimfield::{Nim64, slice};
    /// assert_eq!(slice::sum(&[3, 4, 5].map(Nim64::new)), Nim64::new(2));
    /// ```
    #[must_use]
    pub fn sum<T: Field>(self, xs: &[T]) -> T {
        if is_inline::<T>(Work::Sum, xs.len()) {
            return xs.iter().copied().sum();
        }
        let mut job = Total { sum: 0, bytes: cast_slice(xs) };
        totals().of(self.0).kernel(size_of_val(xs))(&mut job);
        sum_of_lane(job.sum)
    }
}

impl Backend {
    /// [`add`](Self::add) for the bindings, whose outputs may be uninitialised.
    #[doc(hidden)]
    pub fn add_uninit<T: Field>(self, out: &mut [MaybeUninit<T>], a: &[T], b: &[T]) {
        assert_same_length(out, a);
        assert_same_length(out, b);
        let mut out = Output::uninitialised(out);
        for (a, b) in a.chunks(chunk_len::<T>()).zip(b.chunks(chunk_len::<T>())) {
            self.sums(out.take(a.len()), Some(a), b);
        }
    }

    #[inline(always)]
    fn sums<T: Field>(self, out: &mut [T], a: Option<&[T]>, b: &[T]) {
        let mut job = Sums { out: cast_slice_mut(out), a: a.map(cast_slice), b: cast_slice(b) };
        sums().of(self.0).kernel(size_of_val(b))(&mut job);
    }
}
