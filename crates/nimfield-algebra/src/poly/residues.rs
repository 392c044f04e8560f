//! Arithmetic modulo a polynomial.

use alloc::vec::Vec;
use core::iter::successors;

use nimfield_bulk::threads;
use nimfield_core::Field;

use super::division::Divisor;
use super::product::square;
use super::{Poly, PolyError};
use crate::Matrix;
use crate::exponent::steps;

impl<T: Field> Poly<T> {
    /// The remainder of this polynomial's power by `modulus`.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let x = Poly::from_roots(&[Nim8::ZERO]);
    /// assert_eq!(x.pow_mod(1000, &Poly::new(vec![Nim8::ONE; 3]))?, x);
    /// # Ok::<(), nimfield::PolyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`PolyError::DivisionByZero`] if the modulus is zero.
    pub fn pow_mod(&self, exponent: u64, modulus: &Self) -> Result<Self, PolyError> {
        self.pow_mod_words(&[exponent], modulus)
    }

    /// [`pow_mod`](Self::pow_mod) for the bindings, whose exponents have any size.
    #[doc(hidden)]
    pub fn pow_mod_words(&self, exponent: &[u64], modulus: &Self) -> Result<Self, PolyError> {
        let base = self.div_rem(modulus)?.1;
        let Some(steps) = steps(exponent) else {
            return Ok(&Self::monomial(0) % modulus);
        };
        let ring = Residues::new(modulus);
        Ok(steps.fold(base.clone(), |power, is_set| {
            let square = ring.square(&power);
            if is_set { ring.mul(&square, &base) } else { square }
        }))
    }

    /// The same with no modulus.
    #[doc(hidden)]
    #[must_use]
    pub fn pow_words(&self, exponent: &[u64]) -> Self {
        let Some(steps) = steps(exponent) else { return Self::monomial(0) };
        steps.fold(self.clone(), |power, is_set| {
            let square = Self::new(square(&power.coefficients));
            if is_set { &square * self } else { square }
        })
    }
}

/// The remainders by a polynomial other than zero. Every operand is one.
pub(super) struct Residues<'a, T>(Divisor<'a, T>);

impl<'a, T: Field> Residues<'a, T> {
    pub(super) fn new(modulus: &'a Poly<T>) -> Self {
        Self(Divisor::new(modulus, modulus.len() - 1, usize::MAX))
    }

    pub(super) fn mul(&self, a: &Poly<T>, b: &Poly<T>) -> Poly<T> {
        self.reduce(a * b)
    }

    fn square(&self, a: &Poly<T>) -> Poly<T> {
        self.reduce(Poly::new(square(&a.coefficients)))
    }

    /// A power takes many divisions, each of which may be too short to reach a checkpoint.
    fn reduce(&self, a: Poly<T>) -> Poly<T> {
        threads::count_products::<T>(a.len().min(1 << 12).pow(2) / 4);
        self.0.divide(a).1
    }

    /// a, a², a⁴, ...
    pub(super) fn squares(&self, a: Poly<T>) -> impl Iterator<Item = Poly<T>> {
        successors(Some(a), |power| Some(self.square(power)))
    }
}

/// The map from g to g(h), by Brent and Kung (1978): a matrix of the first k powers of h evaluates
/// every run of k coefficients at once, and Horner's rule in h^k joins the runs.
pub(super) struct Substitution<'a, T> {
    ring: &'a Residues<'a, T>,
    powers: Matrix<T>,
    stride: Poly<T>,
}

impl<'a, T: Field> Substitution<'a, T> {
    /// For about `uses` polynomials. The modulus is not constant.
    pub(super) fn new(ring: &'a Residues<'a, T>, h: &Poly<T>, uses: usize) -> Self {
        /// More would save few products, and take much memory.
        const MOST_USES: usize = 16;
        let degree = ring.0.poly.len() - 1;
        let count = (degree * uses.clamp(1, MOST_USES)).isqrt().min(degree);
        let (mut entries, mut power) = (Vec::with_capacity(count * degree), Poly::monomial(0));
        for row in 1..=count {
            entries.extend_from_slice(&power.coefficients);
            entries.resize(row * degree, T::ZERO);
            power = ring.mul(&power, h);
        }
        Self { ring, powers: rows_of(degree, entries), stride: power }
    }

    pub(super) fn apply(&self, g: &Poly<T>) -> Poly<T> {
        let runs = rows_of(self.powers.rows(), g.coefficients.clone()) * &self.powers;
        (0..runs.rows()).rfold(Poly::default(), |sum, row| {
            let mut sum = self.ring.mul(&sum, &self.stride);
            sum.add_shifted(runs.row(row), 0);
            sum
        })
    }
}

/// The last row is filled with zeros.
fn rows_of<T: Field>(columns: usize, mut entries: Vec<T>) -> Matrix<T> {
    let rows = entries.len().div_ceil(columns);
    entries.resize(rows * columns, T::ZERO);
    Matrix::new(rows, columns, entries).expect("the entries fill the shape")
}
