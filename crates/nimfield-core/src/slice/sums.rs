//! Sums.

use core::mem::MaybeUninit;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::arch::output::Output;
use crate::backend::{Backend, is_inline};
use crate::element::sum_of_lane;
use crate::field::Field;
use crate::kernel::dispatch::{sums, total};
use crate::kernel::routes::Work;
use crate::kernel::sums::{Pairs, Total};
use crate::lengths::assert_same_length;
use crate::scratch::chunk_len;

/// `out[i] = a[i] + b[i]`.
///
/// ```
/// # use nimfield::{Nim8, slice};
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
    if !is_inline::<T>(Work::Sum, out.len()) {
        return Backend::detect().add(out, a, b);
    }
    assert_same_length(out, a);
    assert_same_length(out, b);
    out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = a + b);
}

/// `xs[i] += b[i]`.
///
/// ```
/// # use nimfield::{Nim8, slice};
/// let mut xs = [7, 5].map(Nim8::new);
/// slice::add_assign(&mut xs, &[14, 5].map(Nim8::new));
/// assert_eq!(xs, [9, 0].map(Nim8::new));
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline(always)]
#[track_caller]
pub fn add_assign<T: Field>(xs: &mut [T], b: &[T]) {
    if !is_inline::<T>(Work::Sum, xs.len()) {
        return Backend::detect().add_assign(xs, b);
    }
    assert_same_length(xs, b);
    xs.iter_mut().zip(b).for_each(|(x, &b)| *x += b);
}

/// The sum of the elements.
///
/// ```
/// # use nimfield::{Nim64, slice};
/// assert_eq!(slice::sum(&[3, 4, 5].map(Nim64::new)), Nim64::new(2));
/// ```
#[inline(always)]
#[must_use]
pub fn sum<T: Field>(xs: &[T]) -> T {
    if !is_inline::<T>(Work::Sum, xs.len()) {
        return Backend::detect().sum(xs);
    }
    xs.iter().copied().sum()
}

impl Backend {
    /// [`slice::add`](add) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    #[track_caller]
    pub fn add<T: Field>(self, out: &mut [T], a: &[T], b: &[T]) {
        assert_same_length(out, a);
        assert_same_length(out, b);
        let (out, a, b) = (cast_slice_mut(out), Some(cast_slice(a)), cast_slice(b));
        sums(self.0, &mut Pairs { out, a, b });
    }

    /// [`add`](Self::add) for the bindings, whose outputs may be uninitialised.
    #[doc(hidden)]
    pub fn add_uninit<T: Field>(self, out: &mut [MaybeUninit<T>], a: &[T], b: &[T]) {
        assert_same_length(out, a);
        assert_same_length(out, b);
        let mut out = Output::uninitialised(out);
        for (a, b) in a.chunks(chunk_len::<T>()).zip(b.chunks(chunk_len::<T>())) {
            self.add(out.take(a.len()), a, b);
        }
    }

    /// [`slice::add_assign`](add_assign) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    #[track_caller]
    pub fn add_assign<T: Field>(self, xs: &mut [T], b: &[T]) {
        assert_same_length(xs, b);
        sums(self.0, &mut Pairs { out: cast_slice_mut(xs), a: None, b: cast_slice(b) });
    }

    /// [`slice::sum`](sum) on this back end.
    #[inline]
    #[must_use]
    pub fn sum<T: Field>(self, xs: &[T]) -> T {
        let mut job = Total { sum: 0, bytes: cast_slice(xs) };
        total(self.0, &mut job);
        sum_of_lane(job.sum)
    }
}
