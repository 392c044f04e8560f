//! The value of a tree in ordinary arithmetic: exponents, degrees, orders and logarithms.

use nimfield_core::{Field, Nim8, Nim16, Nim32, Nim64, Nim128};
use num_bigint::{BigInt, BigUint, Sign};

use super::error::{Cause, Result};
use super::nimber;
use super::syntax::{Form, Function, Node};
use crate::OrdinalError::DivisionByZero;
use crate::OrdinalNimber;
use crate::budget::{Budget, product_cost};
use crate::ordinal::{Arithmetic, OrderError};

#[inline]
pub(super) fn value(node: &Node, budget: &mut Budget) -> Result<BigInt> {
    let outcome = match &node.form {
        Form::Literal(text, variables) => {
            finite(&nimber::literal(text, variables, node.at, budget)?)
        }
        Form::Variable(variable) => {
            nimber::recall(variable, budget).map_err(Cause::from).and_then(|x| finite(&x))
        }
        Form::Raised(raised) => {
            let digits = OrdinalNimber::parse(&raised.digits(), None, budget);
            let size = digits.map_err(Cause::Literal).and_then(|x| finite(&x));
            size.map(|size| if raised.is_negative() { -size } else { size })
        }
        Form::Negated(inner) => Ok(-value(inner, budget)?),
        Form::Chain(first, steps) => {
            return steps.iter().try_fold(value(first, budget)?, |left, step| {
                let right = value(&step.operand, budget)?;
                combine(left, step.sign, right, budget).map_err(|cause| cause.at(step.at))
            });
        }
        Form::Power(parts) => power(value(&parts[0], budget)?, &value(&parts[1], budget)?, budget),
        Form::Call(Function::Degree, arguments) => {
            let x = nimber::value(&arguments[0], budget)?;
            let degree = Arithmetic::lend(budget, |arithmetic| arithmetic.degree(&x));
            degree.map(BigInt::from).map_err(Cause::from)
        }
        Form::Call(Function::Order, arguments) => {
            order(nimber::value(&arguments[0], budget)?, budget)
        }
        Form::Call(Function::Log, arguments) => {
            let operands = arguments.iter().map(|argument| fixed_width(argument, budget));
            count_powers(&operands.collect::<Result<Vec<_>>>()?, budget).map(BigInt::from)
        }
        Form::Starred(_) | Form::Call(..) => Err(Cause::NotAnInteger),
    };
    outcome.map_err(|cause| cause.at(node.at))
}

#[inline]
fn finite(x: &OrdinalNimber) -> Result<BigInt, Cause> {
    x.as_finite().map(|x| BigUint::from(x).into()).ok_or(Cause::NotAnInteger)
}

#[inline]
fn combine(a: BigInt, sign: char, b: BigInt, budget: &mut Budget) -> Result<BigInt, Cause> {
    budget.spend(match sign {
        '+' | '-' => 100 + (a.bits() + b.bits()) / 32,
        _ => 100 + product_cost(a.bits(), b.bits()),
    })?;
    within_limit(match sign {
        '+' => a + b,
        '-' => a - b,
        '*' | '×' => a * b,
        '/' => {
            let quotient = a.checked_div(&b).ok_or(DivisionByZero)?;
            (&quotient * b == a).then_some(quotient).ok_or(Cause::Fraction)?
        }
        _ => return Err(Cause::NotAnInteger),
    })
}

#[inline]
fn power(base: BigInt, exponent: &BigInt, budget: &mut Budget) -> Result<BigInt, Cause> {
    match (base.bits(), exponent.sign()) {
        (_, Sign::NoSign) => return Ok(1.into()),
        (0, Sign::Minus) => return Err(DivisionByZero.into()),
        // Powers of 0, 1 and -1 depend on parity alone.
        (0 | 1, _) => return Ok(base.pow(2 - u32::from(exponent.bit(0)))),
        (_, Sign::Minus) => return Err(Cause::Fraction),
        _ => {}
    }
    let exponent = u32::try_from(exponent).map_err(|_| Cause::HugeExponent)?;
    let least_bits = (base.bits() - 1) * u64::from(exponent);
    if least_bits >= OrdinalNimber::MAX_BITS.into() {
        return Err(Cause::HugeExponent);
    }
    budget.spend(100 + product_cost(least_bits, least_bits))?;
    within_limit(base.pow(exponent))
}

#[inline]
fn within_limit(n: BigInt) -> Result<BigInt, Cause> {
    if n.bits() > OrdinalNimber::MAX_BITS.into() { Err(Cause::HugeExponent) } else { Ok(n) }
}

#[inline]
fn order(x: OrdinalNimber, budget: &mut Budget) -> Result<BigInt, Cause> {
    match narrow(&x) {
        Some(x) => count_powers(&[x], budget).map(BigInt::from),
        None => x.order(budget).map(BigInt::from).map_err(|error| match error {
            OrderError::Unfactored(degree) => Cause::Unfactored(degree),
            OrderError::Arithmetic(error) => error.into(),
        }),
    }
}

#[inline]
fn fixed_width(node: &Node, budget: &mut Budget) -> Result<u128> {
    narrow(&nimber::value(node, budget)?).ok_or(Cause::TooWide.at(node.at))
}

#[inline]
fn narrow(x: &OrdinalNimber) -> Option<u128> {
    Nim128::try_from(x.as_finite()?).ok().map(Nim128::get)
}

/// The order of one operand or the logarithm of two, in the narrowest type that holds them.
#[inline]
fn count_powers(operands: &[u128], budget: &mut Budget) -> Result<u128, Cause> {
    match operands.iter().fold(1, |all, bits| all | bits).ilog2() {
        0..8 => count_powers_in::<Nim8>(operands, budget),
        8..16 => count_powers_in::<Nim16>(operands, budget),
        16..32 => count_powers_in::<Nim32>(operands, budget),
        32..64 => count_powers_in::<Nim64>(operands, budget),
        _ => count_powers_in::<Nim128>(operands, budget),
    }
}

#[inline]
fn count_powers_in<T: Field>(operands: &[u128], budget: &mut Budget) -> Result<u128, Cause> {
    budget.spend(10 * u64::from(T::BITS).pow(2))?;
    let x = T::from_low_bits(operands[0]);
    let Some(&base) = operands.get(1) else {
        return x.order().map(Into::into).ok_or(Cause::OrderOfZero);
    };
    // Pollard's rho walks for about the root of the largest prime in the order of the base.
    budget.spend(match base.checked_ilog2() {
        Some(64..) => 1_000_000_000,
        Some(16..) => 500_000,
        _ => 20_000,
    })?;
    x.log(T::from_low_bits(base)).map(Into::into).ok_or(Cause::NoLogarithm)
}
