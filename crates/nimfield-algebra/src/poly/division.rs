//! Division with remainder, and Euclid's algorithm.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_core::{Field, slice};

use super::product::{product, schoolbook_limit, square};
use super::{Poly, PolyError, add_to};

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

    /// The monic greatest common divisor, or zero if both are zero. Takes quadratic time.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let [a, b, c] = [2, 3, 4].map(|root| Poly::from_roots(&[Nim8::new(root)]));
    /// assert_eq!((&a * &b).gcd(&(&a * &c)), a);
    /// ```
    #[must_use]
    pub fn gcd(&self, other: &Self) -> Self {
        let (mut a, mut b) = (self.clone(), other.clone());
        while !b.is_zero() {
            let remainder = a.divide(&b).1;
            (a, b) = (b, remainder);
        }
        if let Some(inverse) = a.coefficients.last().and_then(|lead| lead.inverse()) {
            slice::scale(&mut a.coefficients, inverse);
        }
        a
    }

    /// The quotient and the remainder for a divisor that is not zero.
    pub(super) fn divide(self, divisor: &Self) -> (Self, Self) {
        let (mut rest, divisor) = (self.coefficients, divisor.coefficients());
        let degree = divisor.len() - 1;
        let count = rest.len().saturating_sub(degree);
        let quotient = if count.min(degree) <= 8 * schoolbook_limit::<T>() {
            long_division(&mut rest, divisor, count)
        } else {
            // With the coefficients reversed, the quotient is the start of a power series.
            let series = reciprocal(&leading(divisor, count), count);
            let quotient = leading(&product(&leading(&rest, count), &series)[..count], count);
            add_to(&mut rest, &product(&quotient[..count.min(degree)], &divisor[..degree]));
            quotient
        };
        rest.truncate(degree);
        (Self::new(quotient), Self::new(rest))
    }
}

/// Returns the `count` coefficients of the quotient, and leaves the remainder at the start of `rest`.
fn long_division<T: Field>(rest: &mut [T], divisor: &[T], count: usize) -> Vec<T> {
    let degree = divisor.len() - 1;
    let inverse = T::ONE / divisor[degree];
    let mut quotient = vec![T::ZERO; count];
    for (shift, term) in quotient.iter_mut().enumerate().rev() {
        *term = rest[shift + degree] * inverse;
        slice::add_scaled(&mut rest[shift..][..degree], &divisor[..degree], *term);
    }
    quotient
}

/// Up to `count` coefficients, from the highest down.
fn leading<T: Field>(coefficients: &[T], count: usize) -> Vec<T> {
    coefficients.iter().rev().take(count).copied().collect()
}

/// The first `count` terms of 1/f. Newton's step g(2 - fg) is fg² in characteristic two.
fn reciprocal<T: Field>(f: &[T], count: usize) -> Vec<T> {
    if count == 1 {
        return vec![T::ONE / f[0]];
    }
    let rough = reciprocal(f, count.div_ceil(2));
    let mut series = product(&f[..count.min(f.len())], &square(&rough));
    series.truncate(count);
    series
}
