//! Cutting slices into pieces for a back end's serial kernels.
//!
//! Each public method inlines to a length check and the serial call. All that involves the pool
//! stays out of line.

use nimfield_core::{Backend, Field, Multiplier};
use rayon::prelude::*;

use crate::work::Work;

/// The seven operations on a chosen back end.
///
/// ```
/// # use {nimfield_bulk::Parallel, nimfield_core::{Backend, Nim8}};
/// let parallel = Parallel::new(Backend::portable());
/// let mut xs = [6, 4].map(Nim8::new);
/// parallel.mul_assign(&mut xs, &[13, 4].map(Nim8::new));
/// assert_eq!(xs, [15, 6].map(Nim8::new));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parallel {
    backend: Backend,
}

impl Parallel {
    /// Runs every piece of every call on `backend`.
    #[inline]
    #[must_use]
    pub const fn new(backend: Backend) -> Self {
        Self { backend }
    }

    /// [`add`](crate::add) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    pub fn add<T: Field>(self, out: &mut [T], a: &[T], b: &[T]) {
        match Work::Sum.piece_len::<T>(out.len()) {
            None => self.backend.add(out, a, b),
            Some(len) => zip3(len, out, a, b, move |out, a, b| self.backend.add(out, a, b)),
        }
    }

    /// [`mul`](crate::mul) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    pub fn mul<T: Field>(self, out: &mut [T], a: &[T], b: &[T]) {
        match Work::Product.piece_len::<T>(out.len()) {
            None => self.backend.mul(out, a, b),
            Some(len) => zip3(len, out, a, b, move |out, a, b| self.backend.mul(out, a, b)),
        }
    }

    /// [`mul_assign`](crate::mul_assign) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    pub fn mul_assign<T: Field>(self, xs: &mut [T], b: &[T]) {
        match Work::Product.piece_len::<T>(xs.len()) {
            None => self.backend.mul_assign(xs, b),
            Some(len) => zip2(len, xs, b, move |xs, b| self.backend.mul_assign(xs, b)),
        }
    }

    /// [`scale`](crate::scale) on this back end.
    #[inline]
    pub fn scale<T: Field>(self, xs: &mut [T], c: T) {
        match Work::ConstantProduct.piece_len::<T>(xs.len()) {
            None => self.backend.scale(xs, c),
            Some(len) => self.scale_pieces(len, xs, c),
        }
    }

    /// [`add_scaled`](crate::add_scaled) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    pub fn add_scaled<T: Field>(self, acc: &mut [T], xs: &[T], c: T) {
        match Work::ConstantProduct.piece_len::<T>(acc.len()) {
            None => self.backend.add_scaled(acc, xs, c),
            Some(len) => self.add_scaled_pieces(len, acc, xs, c),
        }
    }

    /// [`dot`](crate::dot) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ.
    #[inline]
    #[must_use]
    pub fn dot<T: Field>(self, a: &[T], b: &[T]) -> T {
        match Work::Product.piece_len::<T>(a.len()) {
            None => self.backend.dot(a, b),
            Some(len) => self.dot_pieces(len, a, b),
        }
    }

    /// [`invert`](crate::invert) on this back end.
    #[inline]
    pub fn invert<T: Field>(self, xs: &mut [T]) {
        match Work::Inverse.piece_len::<T>(xs.len()) {
            None => self.backend.invert(xs),
            Some(len) => each(len, xs, move |xs| self.backend.invert(xs)),
        }
    }

    /// A back end without vectors would otherwise build the constant's tables for every piece.
    #[inline(never)]
    fn scale_pieces<T: Field>(self, len: usize, xs: &mut [T], c: T) {
        let multiplier = Multiplier::with_backend(self.backend, c);
        each(len, xs, |xs| multiplier.scale(xs));
    }

    #[inline(never)]
    fn add_scaled_pieces<T: Field>(self, len: usize, acc: &mut [T], xs: &[T], c: T) {
        let multiplier = Multiplier::with_backend(self.backend, c);
        zip2(len, acc, xs, |acc, xs| multiplier.add_scaled(acc, xs));
    }

    #[inline(never)]
    fn dot_pieces<T: Field>(self, len: usize, a: &[T], b: &[T]) -> T {
        assert_same_length(a, b);
        // Addition is exact, so the order of the partial sums cannot show in the result.
        (a.par_chunks(len), b.par_chunks(len))
            .into_par_iter()
            .map(|(a, b)| self.backend.dot(a, b))
            .sum()
    }
}

#[inline(never)]
fn each<T: Field>(len: usize, xs: &mut [T], kernel: impl Fn(&mut [T]) + Sync) {
    xs.par_chunks_mut(len).for_each(&kernel);
}

#[inline(never)]
fn zip2<T: Field>(len: usize, out: &mut [T], a: &[T], kernel: impl Fn(&mut [T], &[T]) + Sync) {
    assert_same_length(out, a);
    (out.par_chunks_mut(len), a.par_chunks(len))
        .into_par_iter()
        .for_each(|(out, a)| kernel(out, a));
}

#[inline(never)]
fn zip3<T: Field>(
    len: usize,
    out: &mut [T],
    a: &[T],
    b: &[T],
    kernel: impl Fn(&mut [T], &[T], &[T]) + Sync,
) {
    assert_same_length(out, a);
    assert_same_length(out, b);
    (out.par_chunks_mut(len), a.par_chunks(len), b.par_chunks(len))
        .into_par_iter()
        .for_each(|(out, a, b)| kernel(out, a, b));
}

/// A kernel sees one piece, so its own check would come after other pieces were written.
fn assert_same_length<T>(a: &[T], b: &[T]) {
    assert_eq!(a.len(), b.len(), "slices differ in length");
}
