//! The multiplicative order, which for a nimber of degree d divides 2^d - 1.

use num_bigint::BigUint;

use super::{Arithmetic, OrdinalError, OrdinalNimber};
use crate::budget::Budget;
use crate::mersenne;

/// Up to this many terms, a product with a nimber costs about as much as a square.
const FEW_TERMS: usize = 4;

pub(crate) enum OrderError {
    /// 2^d - 1 cannot be factored for this d.
    Unfactored(BigUint),
    Arithmetic(OrdinalError),
}

impl From<OrdinalError> for OrderError {
    #[inline]
    fn from(error: OrdinalError) -> Self {
        Self::Arithmetic(error)
    }
}

impl OrdinalNimber {
    /// The order of a nimber that is not zero.
    #[inline]
    pub(crate) fn order(mut self, budget: &mut Budget) -> Result<BigUint, OrderError> {
        // The p-th power of c κ^j lies in a smaller field, and is no p-th power there. So p divides
        // its order, which is that of c κ^j over p.
        let mut peeled = BigUint::from(1_u8);
        while let Some(kappa) = self.greatest_generator()
            && self.coefficients(kappa).nth(1).is_none()
        {
            self = power(&self, &kappa.prime().into(), budget)?;
            peeled *= kappa.prime();
        }
        let degree = Arithmetic::lend(budget, |arithmetic| arithmetic.degree(&self))?;
        let Ok(exponent @ ..=mersenne::MAX_EXPONENT) = u32::try_from(&degree) else {
            return Err(OrderError::Unfactored(degree));
        };
        // The number is to blame only if earlier work left it a whole allowance.
        let had_allowance = budget.covers_an_operation();
        match budget.lend(|budget| mersenne::factors(exponent, budget)) {
            Ok(factors) => Ok(peeled * order_dividing(self, &factors, budget)?),
            Err(_) if had_allowance => Err(OrderError::Unfactored(degree)),
            Err(error) => Err(error.into()),
        }
    }
}

/// The order of `x`, which divides the product of the prime powers. Raising `x` to some of them
/// leaves the part of its order that belongs to the others.
#[inline]
fn order_dividing(
    mut x: OrdinalNimber,
    factors: &[(BigUint, u32)],
    budget: &mut Budget,
) -> Result<BigUint, OrdinalError> {
    let one = OrdinalNimber::from(1);
    let mut order = BigUint::from(1_u8);
    if x == one {
        return Ok(order);
    }
    if let [(prime, multiplicity)] = factors {
        for _ in 1..*multiplicity {
            x = power(&x, prime, budget)?;
            if x == one {
                break;
            }
            order *= prime;
        }
        return Ok(order * prime);
    }
    // Halving takes the fewest products, but makes their factors long.
    let is_sparse = x.as_finite().is_none() && x.0.len() <= FEW_TERMS;
    let product = |factors: &[(BigUint, u32)]| -> BigUint {
        factors.iter().map(|(prime, multiplicity)| prime.pow(*multiplicity)).product()
    };
    let all = product(factors);
    for some in factors.chunks(if is_sparse { 1 } else { factors.len().div_ceil(2) }) {
        order *= order_dividing(power(&x, &(&all / product(some)), budget)?, some, budget)?;
    }
    Ok(order)
}

#[inline]
fn power(
    x: &OrdinalNimber,
    exponent: &BigUint,
    budget: &mut Budget,
) -> Result<OrdinalNimber, OrdinalError> {
    Arithmetic::lend(budget, |arithmetic| arithmetic.pow(x, exponent))
}
