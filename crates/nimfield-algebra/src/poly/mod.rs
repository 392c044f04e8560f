//! Dense polynomials.

mod by_transform;
pub(crate) mod costs;
pub(crate) mod division;
mod error;
mod euclid;
mod factor;
mod few_roots;
mod operators;
mod points;
pub(crate) mod product;
mod residues;
mod roots;

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use nimfield_bulk as bulk;
use nimfield_core::Field;
use nimfield_core::support::padded;

pub use error::PolyError;

/// A polynomial in one variable over a field.
///
/// `+`, `-`, `*`, `/` and `%` take two values or two references, and their assigning forms take
/// either. With a scalar there are `c * p`, `p * c`, `p / c`, `p *= c`, `p /= c` and
/// [`scaled`](Self::scaled). The default is zero.
///
/// ```
/// use nimfield::{Poly, Nim64};
///
/// let a = Poly::new([2, 1].map(Nim64::new).to_vec());
/// let b = Poly::new([3, 1].map(Nim64::new).to_vec());
/// assert_eq!((&a * &b).coefficients(), [1, 1, 1].map(Nim64::new));
/// assert_eq!((Nim64::new(2) * a).to_string(), "2x + 3");
/// ```
///
/// # Panics
///
/// `/` and `%` panic if the divisor is zero. [`div_rem`](Self::div_rem) does not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Poly<T> {
    /// The last is never zero.
    coefficients: Vec<T>,
}

impl<T: Field> Poly<T> {
    /// The polynomial with these coefficients, lowest degree first. Zeros at the end are dropped.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// assert_eq!(Poly::new(vec![Nim8::new(0); 3]), Poly::default());
    /// ```
    #[must_use]
    pub fn new(coefficients: Vec<T>) -> Self {
        let mut poly = Self { coefficients };
        poly.trim();
        poly
    }

    /// The coefficients from the constant term to the last that is not zero.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let p = Poly::new([0, 5, 0].map(Nim8::new).to_vec());
    /// assert_eq!(p.coefficients(), [0, 5].map(Nim8::new));
    /// ```
    #[must_use]
    pub fn coefficients(&self) -> &[T] {
        &self.coefficients
    }

    /// The degree, or `None` for zero.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// assert_eq!(Poly::new(vec![Nim8::new(7); 3]).degree(), Some(2));
    /// ```
    #[must_use]
    pub fn degree(&self) -> Option<usize> {
        self.coefficients.len().checked_sub(1)
    }

    /// Whether this is the zero polynomial.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let p = Poly::new(vec![Nim8::new(7); 3]);
    /// assert!((&p + &p).is_zero());
    /// ```
    #[must_use]
    pub fn is_zero(&self) -> bool {
        self.coefficients.is_empty()
    }

    /// The product with a scalar.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let p = Poly::from_iter([1, 2].map(Nim8::new));
    /// assert_eq!(p.scaled(Nim8::new(2)).to_string(), "3x + 2");
    /// ```
    #[must_use]
    pub fn scaled(&self, c: T) -> Self {
        self * c
    }

    /// The multiple whose leading coefficient is one. Zero stays zero.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// assert_eq!(Poly::from_iter([1, 2].map(Nim8::new)).monic().to_string(), "x + 3");
    /// ```
    #[must_use]
    pub fn monic(&self) -> Self {
        self.scaled(self.inverse_of_lead())
    }

    /// The formal derivative, in which the even powers vanish.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let p = Poly::from_iter([4, 5, 6, 7].map(Nim8::new));
    /// assert_eq!(p.derivative().to_string(), "7x^2 + 5");
    /// ```
    #[must_use]
    pub fn derivative(&self) -> Self {
        let terms = self.coefficients.iter().enumerate().skip(1);
        terms.map(|(power, &c)| if power % 2 == 1 { c } else { T::ZERO }).collect()
    }

    /// x^power.
    fn monomial(power: usize) -> Self {
        let mut coefficients = vec![T::ZERO; power + 1];
        coefficients[power] = T::ONE;
        Self { coefficients }
    }

    fn len(&self) -> usize {
        self.coefficients.len()
    }

    fn inverse_of_lead(&self) -> T {
        self.coefficients
            .last()
            .filter(|&&lead| lead != T::ONE)
            .map_or(T::ONE, |&lead| T::ONE / lead)
    }

    /// `self += other * x^shift`.
    fn add_shifted(&mut self, other: &[T], shift: usize) {
        bulk::add_assign(self.window(shift, other.len()), other);
        self.trim();
    }

    /// `len` coefficients from `start` on. The caller trims afterwards.
    fn window(&mut self, start: usize, len: usize) -> &mut [T] {
        self.coefficients.resize(self.len().max(start + len), T::ZERO);
        &mut self.coefficients[start..][..len]
    }

    fn trim(&mut self) {
        let last = self.coefficients.iter().rposition(|&c| c != T::ZERO);
        self.coefficients.truncate(last.map_or(0, |degree| degree + 1));
    }
}

/// Collects coefficients, lowest degree first.
impl<T: Field> FromIterator<T> for Poly<T> {
    fn from_iter<I: IntoIterator<Item = T>>(coefficients: I) -> Self {
        Self::new(coefficients.into_iter().collect())
    }
}

/// The highest power comes first, as in `x^3 + 5x + 1`.
impl<T: Field> fmt::Display for Poly<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.coefficients.iter().enumerate().rev().filter(|(_, c)| **c != T::ZERO);
        padded(formatter, |formatter| {
            if self.is_zero() {
                return write!(formatter, "0");
            }
            for (power, &c) in terms.clone() {
                if power + 1 < self.len() {
                    write!(formatter, " + ")?;
                }
                if c != T::ONE || power == 0 {
                    write!(formatter, "{c}")?;
                }
                match power {
                    0 => {}
                    1 => write!(formatter, "x")?,
                    _ => write!(formatter, "x^{power}")?,
                }
            }
            Ok(())
        })
    }
}

/// Adds term by term, as far as both slices reach.
#[inline(always)]
fn add_to<T: Field>(sums: &mut [T], terms: &[T]) {
    let len = sums.len().min(terms.len());
    bulk::add_assign(&mut sums[..len], &terms[..len]);
}
