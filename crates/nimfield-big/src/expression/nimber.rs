//! The value of a tree in nim arithmetic.

use nimfield_core::Nim64;
use num_bigint::{BigInt, Sign};

use super::error::{Cause, Result};
use super::integer;
use super::syntax::{Form, Function, Node};
use super::variables::{Value, Variables};
use crate::budget::Budget;
use crate::ordinal::{Arithmetic, Lookup};
use crate::{OrdinalError, OrdinalNimber};

type Outcome = Result<OrdinalNimber, OrdinalError>;

#[inline]
pub(super) fn value(node: &Node, budget: &mut Budget) -> Result<OrdinalNimber> {
    let outcome = match &node.form {
        Form::Literal(text, variables) => return literal(text, variables, node.at, budget),
        Form::Variable(variable) if !variable.is_integer => recall(variable, budget),
        // Every nimber is its own negative.
        Form::Starred(inner) | Form::Negated(inner) => return value(inner, budget),
        Form::Chain(first, steps) => {
            return steps.iter().try_fold(value(first, budget)?, |left, step| {
                let right = value(&step.operand, budget)?;
                let result = combine(left, step.sign, right, budget);
                result.map_err(|error| Cause::from(error).at(step.at))
            });
        }
        Form::Power(parts) => {
            power(value(&parts[0], budget)?, &integer::value(&parts[1], budget)?, budget)
        }
        Form::Call(Function::Inverse, arguments) => {
            let x = value(&arguments[0], budget)?;
            Arithmetic::run(budget, |arithmetic| arithmetic.inverse(&x))
        }
        Form::Call(Function::Sqrt, arguments) => {
            let x = value(&arguments[0], budget)?;
            Arithmetic::run(budget, |arithmetic| arithmetic.sqrt(&x))
        }
        Form::Call(Function::Mex, arguments) => return mex(arguments, budget),
        Form::Call(Function::Alpha, arguments) => {
            return constant(&arguments[0], OrdinalNimber::alpha, Cause::NoAlpha, budget);
        }
        Form::Call(Function::Kappa, arguments) => {
            return constant(&arguments[0], OrdinalNimber::kappa, Cause::NoKappa, budget);
        }
        Form::Call(Function::Order | Function::Log | Function::Degree, _)
        | Form::Variable(_)
        | Form::Raised(_) => return Err(Cause::NotANimber.at(node.at)),
    };
    outcome.map_err(|error| Cause::from(error).at(node.at))
}

#[inline]
pub(super) fn recall(variable: &Value, budget: &mut Budget) -> Outcome {
    budget.spend(100 + 50 * variable.number.words() as u64)?;
    Ok(variable.number.clone())
}

/// One of Lenstra's constants, whose argument is an ordinary integer.
#[inline]
fn constant(
    argument: &Node,
    find: fn(u64) -> Option<OrdinalNimber>,
    refusal: Cause,
    budget: &mut Budget,
) -> Result<OrdinalNimber> {
    let found = u64::try_from(integer::value(argument, budget)?).ok().and_then(find);
    let found = found.ok_or(refusal.at(argument.at))?;
    let paid = budget.spend(2000 + 10 * found.words() as u64);
    paid.map(|()| found).map_err(|error| Cause::from(error).at(argument.at))
}

#[inline]
pub(super) fn literal(
    text: &str,
    variables: &Variables,
    at: usize,
    budget: &mut Budget,
) -> Result<OrdinalNimber> {
    let lookup: Lookup = &|name| variables.get(name).map(|value| &value.number);
    OrdinalNimber::parse(text, Some(lookup), budget).map_err(|error| {
        let position = at + error.position();
        Cause::Literal(error).at(position)
    })
}

#[inline]
fn combine(a: OrdinalNimber, sign: char, b: OrdinalNimber, budget: &mut Budget) -> Outcome {
    Arithmetic::run(budget, |arithmetic| match sign {
        '*' | '×' | '⊗' => arithmetic.mul(&a, &b),
        '/' => arithmetic.div(&a, &b),
        _ => arithmetic.add(a, b),
    })
}

#[inline]
fn power(x: OrdinalNimber, n: &BigInt, budget: &mut Budget) -> Outcome {
    Arithmetic::run(budget, |arithmetic| {
        let x = if n.sign() == Sign::Minus { arithmetic.inverse(&x)? } else { x };
        arithmetic.pow(&x, n.magnitude())
    })
}

#[inline]
fn mex(arguments: &[Node], budget: &mut Budget) -> Result<OrdinalNimber> {
    // The answer is at most the number of arguments, so larger ones do not matter.
    let mut seen = vec![false; arguments.len()];
    for argument in arguments {
        let narrow = value(argument, budget)?.as_finite().and_then(|x| Nim64::try_from(x).ok());
        if let Some(flag) = narrow.and_then(|x| seen.get_mut(usize::try_from(x.get()).ok()?)) {
            *flag = true;
        }
    }
    Ok((seen.iter().take_while(|&&flag| flag).count() as u64).into())
}
