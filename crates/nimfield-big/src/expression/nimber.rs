//! The value of a tree in nim arithmetic.

use num_bigint::{BigInt, BigUint, Sign};

use super::budget::{self, Budget};
use super::error::{Cause, Result};
use super::integer;
use super::syntax::{Form, Function, Node};
use crate::{BigNimber, OrdinalNimber};

pub(super) fn value(node: &Node, budget: &mut Budget) -> Result<OrdinalNimber> {
    let outcome = match &node.form {
        Form::Literal(text) => return literal(text, node.at, budget),
        // Every nimber is its own negative.
        Form::Starred(inner) | Form::Negated(inner) => return value(inner, budget),
        Form::Chain(first, steps) => {
            return steps.iter().try_fold(value(first, budget)?, |left, step| {
                let right = value(&step.operand, budget)?;
                combine(left, step.sign, right, budget).map_err(|cause| cause.at(step.at))
            });
        }
        Form::Power(parts) => {
            power(value(&parts[0], budget)?, &integer::value(&parts[1], budget)?, budget)
        }
        Form::Call(Function::Inverse, arguments) => inverse(&value(&arguments[0], budget)?, budget),
        Form::Call(Function::Sqrt, arguments) => sqrt(&value(&arguments[0], budget)?, budget),
        Form::Call(Function::Mex, arguments) => return mex(arguments, budget),
        Form::Call(Function::Order | Function::Log, _) => Err(Cause::NotANimber),
    };
    outcome.map_err(|cause| cause.at(node.at))
}

pub(super) fn literal(text: &str, at: usize, budget: &mut Budget) -> Result<OrdinalNimber> {
    let value: OrdinalNimber = text.parse().map_err(|error: crate::ParseOrdinalError| {
        let position = at + error.position();
        Cause::Literal(error).at(position)
    })?;
    budget.spend(budget::pass(size(&value))).map_err(|cause| cause.at(at))?;
    Ok(value)
}

/// The bits of a finite nimber. A transfinite one is left to the deadline.
fn size(x: &OrdinalNimber) -> u64 {
    x.to_finite().map_or(0, |finite| finite.bits())
}

fn combine(
    a: OrdinalNimber,
    sign: char,
    b: OrdinalNimber,
    budget: &mut Budget,
) -> Result<OrdinalNimber, Cause> {
    match sign {
        '*' | '⊗' => product(&a, &b, budget),
        '/' => product(&a, &inverse(&b, budget)?, budget),
        _ => budget.spend(budget::pass(size(&a) + size(&b))).map(|()| a + b),
    }
}

fn product(
    a: &OrdinalNimber,
    b: &OrdinalNimber,
    budget: &mut Budget,
) -> Result<OrdinalNimber, Cause> {
    let Some((a, b)) = a.to_finite().zip(b.to_finite()) else {
        budget.check_time()?;
        return Ok(a.try_mul(b)?);
    };
    budget.spend(budget::product(a.bits(), b.bits()))?;
    Ok((a * b).into())
}

fn inverse(x: &OrdinalNimber, budget: &mut Budget) -> Result<OrdinalNimber, Cause> {
    let Some(x) = x.to_finite() else {
        budget.check_time()?;
        return Ok(x.inverse()?);
    };
    budget.spend(2 * budget::product(x.bits(), x.bits()))?;
    x.inverse().map(Into::into).ok_or(Cause::DivisionByZero)
}

fn sqrt(x: &OrdinalNimber, budget: &mut Budget) -> Result<OrdinalNimber, Cause> {
    let Some(x) = x.to_finite() else {
        budget.check_time()?;
        return Ok(x.sqrt()?);
    };
    budget.spend(budget::product(x.bits(), x.bits()))?;
    Ok(x.sqrt().into())
}

fn power(x: OrdinalNimber, n: &BigInt, budget: &mut Budget) -> Result<OrdinalNimber, Cause> {
    let x = if n.sign() == Sign::Minus { inverse(&x, budget)? } else { x };
    let Some(x) = x.to_finite() else {
        budget.check_time()?;
        return Ok(x.pow_big(n.magnitude())?);
    };
    budget.spend(budget::power(x.bits(), n.magnitude()))?;
    Ok(x.pow_big(n.magnitude()).into())
}

fn mex(arguments: &[Node], budget: &mut Budget) -> Result<OrdinalNimber> {
    // The answer is at most the number of arguments, so larger ones do not matter.
    let mut seen = vec![false; arguments.len()];
    for argument in arguments {
        let finite = value(argument, budget)?.to_finite();
        let index = finite.and_then(|finite| usize::try_from(BigUint::from(finite)).ok());
        if let Some(flag) = index.and_then(|index| seen.get_mut(index)) {
            *flag = true;
        }
    }
    Ok(BigNimber::from(seen.iter().take_while(|&&flag| flag).count() as u64).into())
}
