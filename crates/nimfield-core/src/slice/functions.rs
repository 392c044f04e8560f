//! Functions of each element.

use bytemuck::{cast_ref, cast_slice, cast_slice_mut};
use nimfield_tables::{GF128_TO_NIM, NIM_TO_GF128, linear_maps};

use crate::backend::{Backend, is_inline};
use crate::field::Field;
use crate::kernel::dispatch::basis_changes;
use crate::kernel::jobs::Job;
use crate::kernel::lanes::{BasisChange, Change, Inverse, Square, SquareRoot};
use crate::kernel::routes::Work;
use crate::lengths::assert_same_length;
use crate::types::{Gf64, Gf128, Nim64, Nim128};

/// `xs[i] = 1 / xs[i]`. Zeros stay zero.
///
/// ```
/// # use nimfield::{Nim64, slice};
/// let mut xs = [2, 0, 3].map(Nim64::new);
/// slice::invert(&mut xs);
/// assert_eq!(xs, [3, 0, 2].map(Nim64::new));
/// ```
#[inline(always)]
pub fn invert<T: Field>(xs: &mut [T]) {
    if !is_inline::<T>(Work::Inverse, xs.len()) {
        return Backend::detect().invert(xs);
    }
    xs.iter_mut().for_each(|x| *x = x.inverse_or_zero());
}

/// `xs[i] *= xs[i]`.
///
/// ```
/// # use nimfield::{Nim64, slice};
/// let mut xs = [2, 4].map(Nim64::new);
/// slice::square(&mut xs);
/// assert_eq!(xs, [3, 6].map(Nim64::new));
/// ```
#[inline(always)]
pub fn square<T: Field>(xs: &mut [T]) {
    if !is_inline::<T>(Work::Square, xs.len()) {
        return Backend::detect().square(xs);
    }
    xs.iter_mut().for_each(|x| *x = x.square());
}

/// Replaces each element by its square root.
///
/// ```
/// # use nimfield::{Nim64, slice};
/// let mut xs = [3, 6].map(Nim64::new);
/// slice::sqrt(&mut xs);
/// assert_eq!(xs, [2, 4].map(Nim64::new));
/// ```
#[inline(always)]
pub fn sqrt<T: Field>(xs: &mut [T]) {
    if !is_inline::<T>(Work::SquareRoot, xs.len()) {
        return Backend::detect().sqrt(xs);
    }
    xs.iter_mut().for_each(|x| *x = x.sqrt());
}

/// `out[i] = Gf64::from(xs[i])`.
///
/// ```
/// # use nimfield::{Gf64, Nim64, slice};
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
/// # use nimfield::{Gf64, Nim64, slice};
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

/// The change from Conway's basis to that of `Gf128`.
///
/// ```
/// # use nimfield::{Gf128, Nim128, slice};
/// let (mut polynomials, mut back) = ([Gf128::ZERO], [Nim128::ZERO]);
/// slice::to_gf128(&mut polynomials, &[Nim128::new(6)]);
/// slice::to_nim128(&mut back, &polynomials);
/// assert_eq!((polynomials[0], back[0]), (Nim128::new(6).into(), Nim128::new(6)));
/// ```
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline]
#[track_caller]
pub fn to_gf128(out: &mut [Gf128], xs: &[Nim128]) {
    Backend::detect().to_gf128(out, xs);
}

/// Undoes [`to_gf128`].
///
/// # Panics
///
/// If the lengths differ, before any write.
#[inline]
#[track_caller]
pub fn to_nim128(out: &mut [Nim128], xs: &[Gf128]) {
    Backend::detect().to_nim128(out, xs);
}

impl Backend {
    /// [`slice::invert`](invert) on this back end.
    #[inline]
    pub fn invert<T: Field>(self, xs: &mut [T]) {
        self.run::<T, _>(Work::Inverse, xs.len(), Job::new(xs, [None], Inverse), T::inverses);
    }

    /// [`slice::square`](square) on this back end.
    #[inline]
    pub fn square<T: Field>(self, xs: &mut [T]) {
        self.run::<T, _>(Work::Square, xs.len(), Job::new(xs, [None], Square), T::squares);
    }

    /// [`slice::sqrt`](sqrt) on this back end.
    #[inline]
    pub fn sqrt<T: Field>(self, xs: &mut [T]) {
        self.run::<T, _>(
            Work::SquareRoot,
            xs.len(),
            Job::new(xs, [None], SquareRoot),
            T::square_roots,
        );
    }

    /// [`slice::to_gf64`](to_gf64) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    #[track_caller]
    pub fn to_gf64(self, out: &mut [Gf64], xs: &[Nim64]) {
        assert_same_length(out, xs);
        self.change_basis(cast_slice_mut(out), xs, BasisChange::ToPolynomials);
    }

    /// [`slice::to_nim64`](to_nim64) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    #[track_caller]
    pub fn to_nim64(self, out: &mut [Nim64], xs: &[Gf64]) {
        assert_same_length(out, xs);
        self.change_basis(out, cast_slice(xs), BasisChange::ToNimbers);
    }

    /// [`slice::to_gf128`](to_gf128) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    #[track_caller]
    pub fn to_gf128(self, out: &mut [Gf128], xs: &[Nim128]) {
        assert_same_length(out, xs);
        let change = Change { rows: cast_ref(&NIM_TO_GF128), map: linear_maps::NIM_TO_GF128 };
        self.change(cast_slice_mut(out), xs, change);
    }

    /// [`slice::to_nim128`](to_nim128) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[inline]
    #[track_caller]
    pub fn to_nim128(self, out: &mut [Nim128], xs: &[Gf128]) {
        assert_same_length(out, xs);
        let change = Change { rows: cast_ref(&GF128_TO_NIM), map: linear_maps::GF128_TO_NIM };
        self.change(out, cast_slice(xs), change);
    }

    /// A square root of nimbers has the same kernels, and so takes the same route.
    #[inline]
    pub(crate) fn change<T: Field>(self, out: &mut [T], xs: &[T], change: Change<T>) {
        self.run::<T, _>(Work::SquareRoot, xs.len(), Job::new(out, [Some(xs)], change), T::changes);
    }

    #[inline]
    fn change_basis(self, out: &mut [Nim64], xs: &[Nim64], change: BasisChange) {
        let job = Job::new(out, [Some(xs)], change);
        self.run::<Nim64, _>(Work::BasisChange, xs.len(), job, basis_changes);
    }
}
