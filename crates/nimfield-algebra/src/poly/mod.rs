//! Dense polynomials.

mod by_transform;
mod division;
mod error;
mod points;
mod product;
mod roots;

use alloc::vec::Vec;
use core::ops::{Add, Mul, Sub};

use nimfield_core::{Field, slice};

pub use error::PolyError;

/// A polynomial in one variable over a field.
///
/// `+`, `-` and `*` take two values or two references. The default is zero.
///
/// ```
/// use nimfield::{Poly, Nim64};
///
/// let a = Poly::new([2, 1].map(Nim64::new).to_vec());
/// let b = Poly::new([3, 1].map(Nim64::new).to_vec());
/// assert_eq!((&a * &b).coefficients(), [1, 1, 1].map(Nim64::new));
/// ```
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
    pub fn new(mut coefficients: Vec<T>) -> Self {
        let len = coefficients.iter().rposition(|&c| c != T::ZERO).map_or(0, |degree| degree + 1);
        coefficients.truncate(len);
        Self { coefficients }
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
}

macro_rules! operator {
    ($trait:ident, $method:ident, $function:path) => {
        impl<T: Field> $trait for &Poly<T> {
            type Output = Poly<T>;

            fn $method(self, other: Self) -> Poly<T> {
                Poly::new($function(&self.coefficients, &other.coefficients))
            }
        }

        impl<T: Field> $trait for Poly<T> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                (&self).$method(&other)
            }
        }
    };
}

operator!(Add, add, sum);
operator!(Sub, sub, sum);
operator!(Mul, mul, product::product);

fn sum<T: Field>(a: &[T], b: &[T]) -> Vec<T> {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let mut sum = long.to_vec();
    add_to(&mut sum, short);
    sum
}

/// Adds term by term, as far as both slices reach.
#[inline(always)]
fn add_to<T: Field>(sums: &mut [T], terms: &[T]) {
    let len = sums.len().min(terms.len());
    slice::add_assign(&mut sums[..len], &terms[..len]);
}
