//! Ordinals in Cantor normal form with their ordinary arithmetic, as text is read and written.

use num_bigint::BigUint;

use super::term::{Generator, Monomial, Term};
use super::tower::PRIMES;
use super::{MAX_WORDS, OrdinalError, OrdinalNimber, check_bits};
use crate::BigNimber;
use crate::budget::{Budget, product_cost};

type Outcome<T = Cantor> = Result<T, OrdinalError>;

/// The sum of ω^exponent times count, greatest exponent first, with no zero count. The derived
/// order is the ordinals'.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cantor(pub(super) Vec<(Cantor, BigUint)>);

impl Cantor {
    #[inline]
    pub(super) fn finite(count: impl Into<BigUint>) -> Self {
        let count = count.into();
        Self(if count == BigUint::ZERO { Vec::new() } else { vec![(Self::default(), count)] })
    }

    #[inline]
    pub(super) fn omega_to(exponent: Self) -> Self {
        Self(vec![(exponent, 1_u8.into())])
    }

    #[inline]
    pub(super) fn as_finite(&self) -> Option<&BigUint> {
        static ZERO: BigUint = BigUint::ZERO;
        match &self.0[..] {
            [] => Some(&ZERO),
            [(exponent, count)] if exponent.0.is_empty() => Some(count),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn is_one(&self) -> bool {
        self.as_finite().is_some_and(|count| count.bits() == 1)
    }

    /// The leading term of `other` absorbs every smaller term before it.
    #[inline]
    pub(super) fn add(mut self, mut other: Self, budget: &mut Budget) -> Outcome {
        let Some((lead, count)) = other.0.first_mut() else { return Ok(self) };
        while let Some((exponent, before)) = self.0.pop_if(|last| last.0 <= *lead) {
            if exponent == *lead {
                budget.spend(before.bits() / 16)?;
                *count += before;
                check_bits(count.bits())?;
            }
        }
        budget.spend_on_terms(other.0.len(), 0)?;
        self.0.append(&mut other.0);
        Ok(self)
    }

    /// The product distributes over `other`. Its infinite terms see only the leading exponent.
    #[inline]
    pub(super) fn mul(&self, other: &Self, budget: &mut Budget) -> Outcome {
        let Some(((lead, lead_count), rest)) = self.0.split_first() else {
            return Ok(Self::default());
        };
        other.pay_for_copy(budget)?;
        let mut terms = Vec::new();
        for (exponent, count) in &other.0 {
            if exponent.0.is_empty() {
                check_bits(lead_count.bits() + count.bits() - 1)?;
                // An integer product is about three times as fast as a nim product.
                budget.spend(product_cost(lead_count.bits(), count.bits()) / 3)?;
                self.pay_for_copy(budget)?;
                let product = lead_count * count;
                check_bits(product.bits())?;
                terms.push((lead.clone(), product));
                terms.extend_from_slice(rest);
            } else {
                lead.pay_for_copy(budget)?;
                terms.push((lead.clone().add(exponent.clone(), budget)?, count.clone()));
            }
        }
        Ok(Self(terms))
    }

    #[inline]
    pub(super) fn pow(self, mut exponent: Self, budget: &mut Budget) -> Outcome {
        if exponent.0.is_empty() {
            return Ok(Self::finite(1_u8));
        }
        if self.0.is_empty() || self.is_one() {
            return Ok(self);
        }
        if let [(lead, count)] = &self.0[..]
            && count.bits() == 1
        {
            return Self::checked_omega_to(lead.mul(&exponent, budget)?);
        }
        let finite = exponent.0.pop_if(|last| last.0.0.is_empty()).unwrap_or_default().1;
        let mut power = Self::finite(1_u8);
        for bit in (0..finite.bits()).rev() {
            power = power.mul(&power, budget)?;
            if finite.bit(bit) {
                power = power.mul(&self, budget)?;
            }
        }
        // For the limit part ω b of the exponent, n^(ω b) is ω^b and (ω^a + ...)^(ω b) is ω^(a ω b).
        let limit = match self.as_finite() {
            Some(_) => exponent.over_omega(),
            None => self.0[0].0.mul(&exponent, budget)?,
        };
        Self::checked_omega_to(limit)?.mul(&power, budget)
    }

    /// The b with ω b equal to this limit ordinal.
    #[inline]
    fn over_omega(mut self) -> Self {
        for (exponent, _) in &mut self.0 {
            if let Some(finite) = exponent.as_finite() {
                *exponent = Self::finite(finite - 1_u8);
            }
        }
        self
    }

    /// Keeps values below ω^(ω^ω), so that no recursion goes more than three deep.
    #[inline]
    fn checked_omega_to(exponent: Self) -> Outcome {
        match exponent.0.first() {
            Some((place, _)) if place.as_finite().is_none() => Err(OrdinalError::OutOfRange),
            _ => Ok(Self::omega_to(exponent)),
        }
    }

    #[inline]
    pub(super) fn pay_for_copy(&self, budget: &mut Budget) -> Outcome<()> {
        self.0.iter().try_for_each(|(exponent, count)| {
            budget.spend_on_terms(1, count.bits().div_ceil(64) as usize)?;
            exponent.pay_for_copy(budget)
        })
    }

    /// In an exponent, the digits in base p of the count of ω^k are the powers of the generators
    /// of the prime p at place k.
    #[inline]
    fn to_monomial(&self) -> Outcome<Monomial> {
        let mut factors = Vec::new();
        for (place, count) in self.0.iter().rev() {
            let place = place.as_finite().and_then(|place| u8::try_from(place).ok());
            let place = place.filter(|&place| usize::from(place) < PRIMES);
            let place = place.ok_or(OrdinalError::OutOfRange)?;
            let prime = u64::from(Generator { place, level: 0 }.prime());
            // The bound is a whole power of the prime, so that no product can pass it.
            let bound = prime.pow(u64::MAX.ilog(prime));
            let count = u64::try_from(count).ok().filter(|&count| count < bound);
            let mut count = count.ok_or(OrdinalError::ExponentTooLarge)?;
            for level in 0..=count.ilog(prime) as u8 {
                factors.push((Generator { place, level }, (count % prime) as u16));
                count /= prime;
            }
        }
        Ok(Monomial(factors.into_iter().rev().filter(|factor| factor.1 != 0).collect()))
    }

    #[inline]
    fn from_monomial(monomial: &Monomial) -> Self {
        let value = |&(generator, power): &(Generator, u16)| {
            u64::from(power) * u64::from(generator.prime()).pow(generator.level.into())
        };
        let places = monomial.0.chunk_by(|a, b| a.0.place == b.0.place).map(|digits| {
            (Self::finite(digits[0].0.place), digits.iter().map(value).sum::<u64>().into())
        });
        Self(places.collect())
    }

    #[inline]
    pub(super) fn into_nimber(self) -> Outcome<OrdinalNimber> {
        let mut words = 0;
        let terms = self.0.into_iter().map(|(exponent, count)| {
            let term =
                Term { monomial: exponent.to_monomial()?, coefficient: BigNimber::from(count) };
            words += term.words();
            if words > MAX_WORDS { Err(OrdinalError::TooLong) } else { Ok(term) }
        });
        terms.collect::<Outcome<_>>().map(OrdinalNimber)
    }

    #[inline]
    pub(super) fn from_nimber(nimber: &OrdinalNimber) -> Self {
        let term = |term: &Term| (Self::from_monomial(&term.monomial), (&term.coefficient).into());
        Self(nimber.0.iter().map(term).collect())
    }
}
