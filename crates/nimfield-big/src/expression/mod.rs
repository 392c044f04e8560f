//! The calculator.
//!
//! Text is cut into [`tokens`] and read into a [`syntax`] tree before any arithmetic is done. A
//! part of the tree then stands for a [`nimber`] or, in an exponent, for an ordinary [`integer`].
//! All the arithmetic of one expression draws on one [`Budget`].

mod error;
mod integer;
mod nimber;
mod syntax;
mod tokens;

use crate::budget::Budget;
use crate::{BigNimber, OrdinalNimber};
pub use error::ExpressionError;
use syntax::{Form, Function};

const MAX_DEPTH: usize = 64;
const MAX_TEXT_MIB: usize = 2;

/// The value of an expression in nim arithmetic.
///
/// | Syntax | Meaning |
/// |---|---|
/// | `6`, `*6`, `0x6`, `w`, `ω`, `omega` | A nimber |
/// | `[w^2*3 + 2^64]` | The nimber that ordinary arithmetic gives |
/// | `+ - * /`, `⊕ ⊗`, `( )` | Nim arithmetic |
/// | `x^n` | A power. `n` is in ordinary integer arithmetic, and may be negative. |
/// | `inv(x)`, `sqrt(x)`, `mex(x, ...)` | Inverse, square root, least nimber not listed |
/// | `order(x)`, `log(x, base)` | Ordinary integers, for nimbers of up to 128 bits |
///
/// An ordinary integer may be an exponent or the whole expression, but not a nim operand.
///
/// ```
/// # use nimfield::evaluate;
/// assert_eq!(evaluate("6 * 13 + 1")?.to_string(), "14");
/// assert_eq!(evaluate("[w^w] ^ 5")?.to_string(), "4");
/// assert_eq!(evaluate("8 ^ log(10, 8)")?.to_string(), "10");
/// # Ok::<(), nimfield::ExpressionError>(())
/// ```
///
/// # Errors
///
/// If the syntax is bad, a value does not exist or is out of range, nesting is more than 64 deep,
/// the text is over 2 MiB, or the arithmetic passes its allowance. That is a count of steps, the
/// same on every machine, and worth about a second.
pub fn evaluate(text: &str) -> Result<OrdinalNimber, ExpressionError> {
    let tree = syntax::parse(text)?;
    let budget = &mut Budget::new();
    if matches!(tree.form, Form::Call(Function::Order | Function::Log, _)) {
        let (_, count) = integer::value(&tree, budget)?.into_parts();
        return Ok(BigNimber::from(count).into());
    }
    nimber::value(&tree, budget)
}
