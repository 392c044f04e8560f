//! Roots by Berlekamp's trace algorithm.
//!
//! In a field of q elements, gcd(f, x^q - x) has each root of f once. The trace of cx is 0 or 1 at
//! every root, so a gcd with it splits them in two, and as c runs through a basis, any two part.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use nimfield_core::{Field, slice};

use super::product::square;
use super::{Poly, PolyError};

impl<T: Field> Poly<T> {
    /// The distinct roots in the field, in ascending order. Takes time quadratic in the degree.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim64};
    /// let p = Poly::new(vec![Nim64::new(1); 3]);
    /// assert_eq!(p.roots()?, [2, 3].map(Nim64::new));
    /// # Ok::<(), nimfield::PolyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`PolyError::RootsOfZero`] for the zero polynomial, of which every element is a root.
    pub fn roots(&self) -> Result<Vec<T>, PolyError> {
        if self.is_zero() {
            return Err(PolyError::RootsOfZero);
        }
        let x = Self::new(vec![T::ZERO, T::ONE]).divide(self).1;
        let next = |power: &Self| Some(Self::new(square(&power.coefficients)).divide(self).1);
        let powers: Vec<Self> = successors(Some(x), next).take(T::BITS as usize + 1).collect();
        let (conjugates, last) = powers.split_at(T::BITS as usize);
        let mut roots = Vec::new();
        self.gcd(&(&last[0] + &conjugates[0])).split(conjugates, 0, &mut roots);
        roots.sort_unstable();
        Ok(roots)
    }

    /// Collects the roots of a monic product of distinct linear factors. `conjugates` holds the
    /// x^(2^i) modulo a multiple of it, and the basis elements below `bit` part none of its roots.
    fn split(&self, conjugates: &[Self], bit: u32, roots: &mut Vec<T>) {
        let degree = self.coefficients.len() - 1;
        if degree <= 1 {
            return roots.extend(&self.coefficients[..degree]);
        }
        let conjugates: Vec<Self> = conjugates.iter().map(|p| p.clone().divide(self).1).collect();
        for bit in bit..T::BITS {
            let mut trace = vec![T::ZERO; degree];
            let mut c = T::from_low_bits(1 << bit);
            for Self { coefficients } in &conjugates {
                slice::add_scaled(&mut trace[..coefficients.len()], coefficients, c);
                c = c.square();
            }
            let trace = Self::new(trace);
            // A trace that is not constant takes both values on the roots.
            if trace.degree() > Some(0) {
                let factor = self.gcd(&trace);
                factor.split(&conjugates, bit + 1, roots);
                return self.clone().divide(&factor).0.split(&conjugates, bit + 1, roots);
            }
        }
        unreachable!("the trace form is not degenerate");
    }
}
