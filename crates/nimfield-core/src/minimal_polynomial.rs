//! Minimal polynomials over GF(2).

use core::fmt;

use crate::arithmetic::Arithmetic;
use crate::padding::padded;

/// A monic irreducible polynomial over GF(2), from [`Field::minimal_polynomial`](crate::Field::minimal_polynomial).
///
/// ```
/// # use nimfield::{Field, Gf64};
/// let modulus = Gf64::new(2).minimal_polynomial();
/// assert_eq!(modulus.to_string(), "x^64 + x^4 + x^3 + x + 1");
/// assert_eq!((modulus.degree(), modulus.lower_bits()), (64, 0b1_1011));
/// assert!(modulus.coefficient(64) && !modulus.coefficient(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MinimalPolynomial {
    degree: u32,
    lower_bits: u128,
}

impl MinimalPolynomial {
    /// Finds the first power of `x` that is a sum of lower ones, by Gaussian elimination.
    pub(crate) fn of<T: Arithmetic>(x: T) -> Self {
        // By its top bit: a sum of powers, and which powers those are.
        let mut pivots = [None::<(u128, u128)>; 128];
        let (mut power, mut degree) = (T::UNIT, 0);
        loop {
            let (mut rest, mut lower_bits): (u128, u128) = (power.raw_bits(), 0);
            while let Some((sum, terms)) = rest.checked_ilog2().and_then(|top| pivots[top as usize])
            {
                (rest, lower_bits) = (rest ^ sum, lower_bits ^ terms);
            }
            let Some(top) = rest.checked_ilog2() else {
                return Self { degree, lower_bits };
            };
            pivots[top as usize] = Some((rest, lower_bits | 1 << degree));
            (power, degree) = (power * x, degree + 1);
        }
    }

    /// The degree: the width of the least field that holds the element.
    pub const fn degree(self) -> u32 {
        self.degree
    }

    /// The coefficients below the leading one; bit i is that of x^i.
    pub const fn lower_bits(self) -> u128 {
        self.lower_bits
    }

    /// Whether x^`power` is a term.
    pub const fn coefficient(self, power: u32) -> bool {
        power == self.degree || (power < self.degree && self.lower_bits >> power & 1 == 1)
    }
}

impl fmt::Display for MinimalPolynomial {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            for power in (0..=self.degree).rev().filter(|&power| self.coefficient(power)) {
                let plus = if power == self.degree { "" } else { " + " };
                match power {
                    0 => write!(formatter, "{plus}1"),
                    1 => write!(formatter, "{plus}x"),
                    _ => write!(formatter, "{plus}x^{power}"),
                }?;
            }
            Ok(())
        })
    }
}
