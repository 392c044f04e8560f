//! Functions of each element.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_tables::{GF_TO_NIM, GF128_TO_NIM, NIM_TO_GF, NIM_TO_GF128, linear_maps};

use crate::backend::Backend;
use crate::field::Field;
use crate::kernel::jobs::Job;
use crate::kernel::lanes::{Change, Inverse, Square, SquareRoot};
use crate::kernel::routes::{Work, is_inline};
use crate::lengths::assert_same_length;
use crate::types::{Gf64, Gf128, Nim64, Nim128};

operations! {
    /// `xs[i] = 1 / xs[i]`. Zeros stay zero.
    ///
    /// ```
    /// # use nimfield::{Nim64, slice};
    /// let mut xs = [2, 0, 3].map(Nim64::new);
    /// slice::invert(&mut xs);
    /// assert_eq!(xs, [3, 0, 2].map(Nim64::new));
    /// ```
    pub fn invert<T: Field>(self, xs: &mut [T]) {
        if is_inline::<T>(Work::Inverse, xs.len()) {
            return xs.iter_mut().for_each(|x| *x = x.inverse_or_zero());
        }
        T::inverses().of(self.0).run(xs.len(), Job::new(xs, [None], Inverse));
    }

    /// `xs[i] *= xs[i]`.
    ///
    /// ```
    /// # use nimfield::{Nim64, slice};
    /// let mut xs = [2, 4].map(Nim64::new);
    /// slice::square(&mut xs);
    /// assert_eq!(xs, [3, 6].map(Nim64::new));
    /// ```
    pub fn square<T: Field>(self, xs: &mut [T]) {
        if is_inline::<T>(Work::Square, xs.len()) {
            return xs.iter_mut().for_each(|x| *x = x.square());
        }
        T::squares().of(self.0).run(xs.len(), Job::new(xs, [None], Square));
    }

    /// Replaces each element by its square root.
    ///
    /// ```
    /// # use nimfield::{Nim64, slice};
    /// let mut xs = [3, 6].map(Nim64::new);
    /// slice::sqrt(&mut xs);
    /// assert_eq!(xs, [2, 4].map(Nim64::new));
    /// ```
    pub fn sqrt<T: Field>(self, xs: &mut [T]) {
        if is_inline::<T>(Work::SquareRoot, xs.len()) {
            return xs.iter_mut().for_each(|x| *x = x.sqrt());
        }
        T::square_roots().of(self.0).run(xs.len(), Job::new(xs, [None], SquareRoot));
    }

    /// `out[i] = Gf64::from(xs[i])`.
    ///
    /// ```
    /// # use nimfield::{Gf64, Nim64, slice};
    /// let mut out = [Gf64::ZERO; 2];
    /// slice::to_gf64(&mut out, &[1, 6].map(Nim64::new));
    /// assert_eq!(out, [Gf64::ONE, Nim64::new(6).into()]);
    /// ```
    #[doc = unequal_lengths!()]
    pub fn to_gf64(self, out: &mut [Gf64], xs: &[Nim64]) {
        let change = Change { tables: cast_slice(&NIM_TO_GF), map: linear_maps::NIM_TO_GF };
        self.change(cast_slice_mut(out), xs, change);
    }

    /// `out[i] = Nim64::from(xs[i])`.
    ///
    /// ```
    /// # use nimfield::{Gf64, Nim64, slice};
    /// let mut out = [Nim64::ZERO; 2];
    /// slice::to_nim64(&mut out, &[1, 6].map(Gf64::new));
    /// assert_eq!(out, [Nim64::ONE, Gf64::new(6).into()]);
    /// ```
    #[doc = unequal_lengths!()]
    pub fn to_nim64(self, out: &mut [Nim64], xs: &[Gf64]) {
        let change = Change { tables: cast_slice(&GF_TO_NIM), map: linear_maps::GF_TO_NIM };
        self.change(out, cast_slice(xs), change);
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
    #[doc = unequal_lengths!()]
    pub fn to_gf128(self, out: &mut [Gf128], xs: &[Nim128]) {
        let change = Change { tables: cast_slice(&NIM_TO_GF128), map: linear_maps::NIM_TO_GF128 };
        self.change(cast_slice_mut(out), xs, change);
    }

    /// Undoes [`to_gf128`].
    #[doc = unequal_lengths!()]
    pub fn to_nim128(self, out: &mut [Nim128], xs: &[Gf128]) {
        let change = Change { tables: cast_slice(&GF128_TO_NIM), map: linear_maps::GF128_TO_NIM };
        self.change(out, cast_slice(xs), change);
    }
}

impl Backend {
    #[inline]
    #[track_caller]
    pub(crate) fn change<T: Field>(self, out: &mut [T], xs: &[T], change: Change<T>) {
        assert_same_length(out, xs);
        T::changes().of(self.0).run(xs.len(), Job::new(out, [Some(xs)], change));
    }
}
