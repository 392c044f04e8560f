//! Division with remainder.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_bulk::threads;
use nimfield_core::Field;

use super::costs::{is_short, prefers_gf64};
use super::product::{product, square};
use super::{Poly, PolyError, add_to};
use crate::rows::add_scaled;
use crate::working::{from_gf64, to_gf64};

impl<T: Field> Poly<T> {
    /// The quotient and the remainder, whose degree is below the divisor's.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let a = Poly::new([7, 0, 1].map(Nim8::new).to_vec());
    /// let b = Poly::new([2, 1].map(Nim8::new).to_vec());
    /// let (quotient, remainder) = a.div_rem(&b)?;
    /// assert_eq!(quotient * b + remainder, a);
    /// # Ok::<(), nimfield::PolyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`PolyError::DivisionByZero`] if the divisor is zero.
    pub fn div_rem(&self, divisor: &Self) -> Result<(Self, Self), PolyError> {
        if divisor.is_zero() {
            return Err(PolyError::DivisionByZero);
        }
        Ok(self.clone().divide(divisor))
    }

    /// The quotient and the remainder for a divisor that is not zero.
    pub(super) fn divide(self, divisor: &Self) -> (Self, Self) {
        let count = (self.len() + 1).saturating_sub(divisor.len());
        Divisor::new(divisor, count, 1).divide(self)
    }
}

/// A polynomial other than zero, ready to divide by.
pub(super) struct Divisor<'a, T> {
    pub(super) poly: &'a Poly<T>,
    /// The reciprocal of the reversed polynomial, unless long division is faster.
    series: Option<Vec<T>>,
}

impl<'a, T: Field> Divisor<'a, T> {
    /// For about `uses` quotients, of up to `count` coefficients.
    pub(super) fn new(poly: &'a Poly<T>, count: usize, uses: usize) -> Self {
        // A division takes two products, and the series about as much again.
        let is_short = is_short::<T>(count.min(poly.len() - 1), 3 + 2 / uses);
        let series = (!is_short).then(|| reciprocal(&leading(&poly.coefficients, count), count));
        Self { poly, series }
    }

    pub(super) fn divide(&self, dividend: Poly<T>) -> (Poly<T>, Poly<T>) {
        let (mut rest, divisor) = (dividend.coefficients, self.poly.coefficients());
        let degree = divisor.len() - 1;
        let count = rest.len().saturating_sub(degree);
        let quotient = if count == 0 {
            Vec::new()
        } else if let Some(series) = &self.series {
            // With the coefficients reversed, the quotient is the start of a power series.
            let reversed = product(&leading(&rest, count), &series[..count]);
            let quotient = leading(&reversed[..count], count);
            add_to(&mut rest, &product(&quotient[..count.min(degree)], &divisor[..degree]));
            quotient
        } else {
            long_division(&mut rest, divisor, count)
        };
        rest.truncate(degree);
        (Poly::new(quotient), Poly::new(rest))
    }
}

/// Returns the `count` coefficients of the quotient, and leaves the remainder at the start of `rest`.
fn long_division<T: Field>(rest: &mut [T], divisor: &[T], count: usize) -> Vec<T> {
    /// The steps between checkpoints.
    const STEPS: usize = 512;
    let degree = divisor.len() - 1;
    let backend = threads::backend_for(count.saturating_mul(degree));
    if count <= 16 * degree && prefers_gf64::<T>(backend, degree, count / 2) {
        let mut converted = to_gf64(backend, rest);
        let quotient = long_division(&mut converted, &to_gf64(backend, divisor), count);
        rest[..degree].copy_from_slice(&from_gf64(backend, &converted[..degree]));
        return from_gf64(backend, &quotient);
    }
    let inverse = if divisor[degree] == T::ONE { T::ONE } else { T::ONE / divisor[degree] };
    let mut quotient = vec![T::ZERO; count];
    let mut lead = None;
    for (shift, term) in quotient.iter_mut().enumerate().rev() {
        if shift % STEPS == STEPS - 1 {
            threads::count_products::<T>(STEPS.saturating_mul(degree + 1));
        }
        *term = lead.unwrap_or_else(|| rest[shift + degree]) * inverse;
        // Found apart from a long row, so that the next term need not wait for the row's stores.
        lead = (degree >= 8 && T::BITS <= 64)
            .then(|| rest[shift + degree - 1] + divisor[degree - 1] * *term);
        add_scaled(backend, &mut rest[shift..][..degree], &divisor[..degree], *term);
    }
    quotient
}

/// Up to `count` coefficients, from the highest down.
fn leading<T: Field>(coefficients: &[T], count: usize) -> Vec<T> {
    coefficients.iter().rev().take(count).copied().collect()
}

/// The first `count` terms of 1/f. Newton's step g(2 - fg) is fg² in characteristic two.
pub(crate) fn reciprocal<T: Field>(f: &[T], count: usize) -> Vec<T> {
    if count == 1 {
        return vec![T::ONE / f[0]];
    }
    let rough = reciprocal(f, count.div_ceil(2));
    let mut series = product(&f[..count.min(f.len())], &square(&rough));
    series.truncate(count);
    series
}
