//! Field operations on sums of terms, each paid for from one budget.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use num_bigint::BigUint;

use super::term::{Generator, Monomial, Term};
use super::{MAX_WORDS, OrdinalError, OrdinalNimber};
use crate::BigNimber;
use crate::budget::{Budget, product_cost};

type Outcome<T = OrdinalNimber> = Result<T, OrdinalError>;

/// Terms with any powers, on their way to normal form.
type Pending = BTreeMap<Monomial, BigNimber>;

/// How far an inverse or a root may go down the tower, which bounds the stack.
const MAX_DEPTH: usize = 128;

/// The state of one operation.
pub(crate) struct Arithmetic<'a> {
    pub(super) budget: &'a mut Budget,
    depth: usize,
    inverse_radicands: BTreeMap<Generator, OrdinalNimber>,
}

impl Arithmetic<'_> {
    /// Runs one operation, within the limits on its work and on the size of its result.
    #[inline]
    pub(crate) fn run(
        budget: &mut Budget,
        operation: impl FnOnce(&mut Arithmetic) -> Outcome,
    ) -> Outcome {
        let result = Self::lend(budget, operation)?;
        if result.words() > MAX_WORDS { Err(OrdinalError::TooLong) } else { Ok(result) }
    }

    /// Runs one operation whose result will not be shown, within the limit on its work.
    #[inline]
    pub(crate) fn lend<T>(budget: &mut Budget, operation: impl FnOnce(&mut Arithmetic) -> T) -> T {
        budget.lend(|budget| {
            operation(&mut Arithmetic { budget, depth: 0, inverse_radicands: BTreeMap::new() })
        })
    }

    #[inline]
    pub(crate) fn add(&mut self, a: OrdinalNimber, b: OrdinalNimber) -> Outcome {
        self.budget.spend_on_terms(a.0.len(), a.words())?;
        Ok(a + b)
    }

    #[inline]
    pub(crate) fn mul(&mut self, a: &OrdinalNimber, b: &OrdinalNimber) -> Outcome {
        if let (Some(a), Some(b)) = (a.as_finite(), b.as_finite()) {
            self.budget.spend(200 + product_cost(a.bits(), b.bits()))?;
            return Ok((a * b).into());
        }
        let mut pending = Pending::new();
        for x in &a.0 {
            for y in &b.0 {
                self.add_product(&mut pending, x, y)?;
            }
        }
        self.reduce(pending)
    }

    #[inline]
    pub(crate) fn div(&mut self, a: &OrdinalNimber, b: &OrdinalNimber) -> Outcome {
        let inverse = self.inverse(b)?;
        self.mul(a, &inverse)
    }

    #[inline]
    pub(crate) fn pow(&mut self, base: &OrdinalNimber, exponent: &BigUint) -> Outcome {
        if let Some(base) = base.as_finite() {
            // The exponent counts modulo the order of the base's field. A square is a quarter product.
            let bits = exponent.bits().min(base.bits().next_power_of_two().max(64));
            let products = bits / 4 + exponent.count_ones().min(bits);
            self.budget.spend(products * product_cost(base.bits(), base.bits()))?;
            return Ok(base.pow_big(exponent).into());
        }
        (0..exponent.bits()).rev().try_fold(1.into(), |power, bit| {
            let square = self.square(&power)?;
            if exponent.bit(bit) { self.mul(&square, base) } else { Ok(square) }
        })
    }

    /// Extended Euclid on `x` and κ^p + α, as polynomials in the greatest generator κ of `x`.
    #[inline]
    pub(crate) fn inverse(&mut self, x: &OrdinalNimber) -> Outcome {
        let Some(kappa) = x.greatest_generator() else {
            let inverse = self.finite(x, 2)?.inverse();
            return inverse.map(Into::into).ok_or(OrdinalError::DivisionByZero);
        };
        // Each pair is a remainder and the multiple of `x` that it equals in the field.
        let mut divisor = (x.clone(), OrdinalNimber::from(1));
        let mut dividend: (OrdinalNimber, OrdinalNimber) = Default::default();
        // The first dividend, κ^p + α, is zero in the field, so its leading term is given here.
        let mut leading = (kappa.prime(), OrdinalNimber::from(1));
        loop {
            let (degree, lead) = divisor.0.leading(kappa);
            let scale = self.descend(|this| this.inverse(&lead))?;
            if degree == 0 {
                return self.mul(&divisor.1, &scale);
            }
            while leading.0 >= degree {
                let ratio = self.mul(&leading.1, &scale)?;
                let quotient = self.mul(&ratio, &kappa.to_the(leading.0 - degree))?;
                dividend.0 = self.mul_add(&quotient, &divisor.0, dividend.0)?;
                dividend.1 = self.mul_add(&quotient, &divisor.1, dividend.1)?;
                leading = dividend.0.leading(kappa);
            }
            std::mem::swap(&mut dividend, &mut divisor);
            leading = (degree, lead);
        }
    }

    /// The root is additive, and an odd power c κ^j is (c / α) κ^(j + p), an even one.
    #[inline]
    pub(crate) fn sqrt(&mut self, x: &OrdinalNimber) -> Outcome {
        let Some(kappa) = x.greatest_generator() else {
            return Ok(self.finite(x, 1)?.sqrt().into());
        };
        let mut root = Pending::new();
        for (mut power, mut coefficient) in x.coefficients(kappa) {
            if power % 2 == 1 {
                let inverse = self.inverse_radicand(kappa)?;
                coefficient = self.mul(&coefficient, &inverse)?;
                power += kappa.prime();
            }
            let half = kappa.to_the(power / 2);
            for term in &self.descend(|this| this.sqrt(&coefficient))?.0 {
                self.add_product(&mut root, term, &half.0[0])?;
            }
        }
        self.reduce(root)
    }

    /// In characteristic 2 the cross terms cancel.
    #[inline]
    pub(super) fn square(&mut self, x: &OrdinalNimber) -> Outcome {
        let mut pending = Pending::new();
        for term in &x.0 {
            self.add_product(&mut pending, term, term)?;
        }
        self.reduce(pending)
    }

    #[inline]
    fn mul_add(&mut self, a: &OrdinalNimber, b: &OrdinalNimber, sum: OrdinalNimber) -> Outcome {
        let product = self.mul(a, b)?;
        self.add(sum, product)
    }

    #[inline]
    fn add_product(&mut self, pending: &mut Pending, x: &Term, y: &Term) -> Outcome<()> {
        let comparisons = u64::from((pending.len() + 1).ilog2());
        let generators = (x.monomial.0.len() + y.monomial.0.len()) as u64;
        self.budget.spend(100 + (comparisons + 4) * (12 + generators))?;
        self.budget.spend(product_cost(x.coefficient.bits(), y.coefficient.bits()))?;
        let coefficient = &x.coefficient * &y.coefficient;
        match pending.entry(x.monomial.times(&y.monomial)) {
            Entry::Vacant(entry) => drop(entry.insert(coefficient)),
            Entry::Occupied(mut entry) => {
                self.budget.spend(entry.get().limbs().len() as u64)?;
                *entry.get_mut() += coefficient;
            }
        }
        Ok(())
    }

    /// Replacing κ^p by its value gives only smaller monomials. So, greatest first, each is met
    /// once, and the finished terms come out in order.
    #[inline]
    fn reduce(&mut self, mut pending: Pending) -> Outcome {
        let mut terms = Vec::new();
        while let Some((monomial, coefficient)) = pending.pop_last() {
            let mut term = Term { monomial, coefficient };
            self.budget.spend_on_terms(2, term.words())?;
            if term.coefficient.is_zero() {
                continue;
            }
            match term.monomial.take_carry() {
                None => terms.push(term),
                Some(kappa) => {
                    for part in &kappa.radicand().0 {
                        self.add_product(&mut pending, &term, part)?;
                    }
                }
            }
        }
        Ok(OrdinalNimber(terms))
    }

    #[inline]
    fn inverse_radicand(&mut self, kappa: Generator) -> Outcome {
        if let Some(inverse) = self.inverse_radicands.get(&kappa) {
            return Ok(inverse.clone());
        }
        let inverse = self.descend(|this| this.inverse(&kappa.radicand()))?;
        self.inverse_radicands.insert(kappa, inverse.clone());
        Ok(inverse)
    }

    /// The value of a finite `x`, paying for work on it worth some `products`.
    #[inline]
    fn finite<'x>(&mut self, x: &'x OrdinalNimber, products: u64) -> Outcome<&'x BigNimber> {
        let value = x.as_finite().expect("there is no generator");
        self.budget.spend(products * product_cost(value.bits(), value.bits()))?;
        Ok(value)
    }

    #[inline]
    pub(super) fn descend<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == MAX_DEPTH {
            return Err(OrdinalError::TooMuchWork);
        }
        self.budget.spend(500)?;
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }
}

impl OrdinalNimber {
    #[inline]
    pub(super) fn greatest_generator(&self) -> Option<Generator> {
        Some(self.0.first()?.monomial.0.first()?.0)
    }

    /// The powers of `kappa`, highest first, with their coefficients in the field below it.
    #[inline]
    pub(super) fn coefficients(&self, kappa: Generator) -> impl Iterator<Item = (u16, Self)> {
        let power = move |term: &Term| term.monomial.split(kappa).0;
        let rest = move |term: &Term| Term {
            monomial: Monomial(term.monomial.split(kappa).1.to_vec()),
            coefficient: term.coefficient.clone(),
        };
        let runs = self.0.chunk_by(move |a, b| power(a) == power(b));
        runs.map(move |run| (power(&run[0]), Self(run.iter().map(rest).collect())))
    }

    #[inline]
    fn leading(&self, kappa: Generator) -> (u16, Self) {
        self.coefficients(kappa).next().unwrap_or_default()
    }
}
