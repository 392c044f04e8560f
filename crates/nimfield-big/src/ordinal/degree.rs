//! The degree over GF(2): the least d such that squaring d times gives the nimber back.
//!
//! Write x as a sum of parts c κ^j in its greatest generator κ, of prime p. Squaring sends the part
//! at j to the one at 2j modulo p. So with f the order of 2 modulo p, squaring a multiple of f
//! times fixes x only if it fixes each part, and the lcm of the parts' degrees is lcm(d, f).

use num_bigint::BigUint;
use num_integer::Integer;

use super::term::Generator;
use super::tower::order_of_two;
use super::{Arithmetic, OrdinalError, OrdinalNimber};

type Outcome<T = BigUint> = Result<T, OrdinalError>;

impl Arithmetic<'_> {
    #[inline]
    pub(crate) fn degree(&mut self, x: &OrdinalNimber) -> Outcome {
        let Some(kappa) = x.greatest_generator() else { return self.degree_bound(x) };
        let mut degree = BigUint::from(1_u8);
        let mut constant_degree = degree.clone();
        let parts = Vec::from_iter(x.coefficients(kappa));
        // The lowest powers are the cheapest, and often leave nothing for the others to add.
        for (power, coefficient) in parts.iter().rev() {
            if *power == 0 {
                constant_degree = self.descend(|this| this.degree(coefficient))?;
                degree.clone_from(&constant_degree);
                continue;
            }
            let part = self.mul(coefficient, &kappa.to_the(*power))?;
            if !degree.is_multiple_of(&self.degree_bound(&part)?) {
                degree = degree.lcm(&self.radical_degree(&part, kappa)?);
            }
        }
        // This is d times a divisor of f. Most divisors fail on the powers present, with no squaring.
        let f = order_of_two(kappa.prime());
        for excess in (2..=f).rev().filter(|&excess| f.is_multiple_of(excess)) {
            let less = &degree / excess;
            let factor = BigUint::from(2_u8).modpow(&less, &kappa.prime().into());
            let factor = u32::try_from(factor).expect("it is below the prime");
            let has_image = |&(power, _): &(u16, _)| {
                let image = u32::from(power) * factor % u32::from(kappa.prime());
                parts.binary_search_by(|part| image.cmp(&part.0.into())).is_ok()
            };
            self.budget.spend(5000 + 20 * less.bits())?;
            if factor != 1
                && less.is_multiple_of(&constant_degree)
                && parts.iter().all(has_image)
                && self.returns_after(x, &less)?
            {
                return Ok(less);
            }
        }
        Ok(degree)
    }

    /// The p-th power of a `part` c κ^j lies below κ, where it has no p-th root.
    #[inline]
    fn radical_degree(&mut self, part: &OrdinalNimber, kappa: Generator) -> Outcome {
        if *part == kappa.to_the(1) {
            return Ok(kappa.degree());
        }
        let radicand = self.pow(part, &kappa.prime().into())?;
        Ok(self.descend(|this| this.degree(&radicand))? * kappa.prime())
    }

    /// The degree of the field of all the generators and coefficients in `x`.
    #[inline]
    fn degree_bound(&mut self, x: &OrdinalNimber) -> Outcome {
        let bits = x.0.iter().map(|term| term.coefficient.bits()).max().unwrap_or(0);
        let mut bound = BigUint::from(bits.next_power_of_two());
        for (generator, _) in x.0.iter().flat_map(|term| &term.monomial.0) {
            self.budget.spend(300 + bound.bits())?;
            let degree = generator.degree();
            bound *= &degree / degree.gcd(&(&bound % &degree));
        }
        Ok(bound)
    }

    #[inline]
    fn returns_after(&mut self, x: &OrdinalNimber, squarings: &BigUint) -> Outcome<bool> {
        let squarings = u32::try_from(squarings).map_err(|_| OrdinalError::TooMuchWork)?;
        Ok((0..squarings).try_fold(x.clone(), |power, _| self.square(&power))? == *x)
    }
}
