//! The calculator.
//!
//! Text is cut into [`tokens`] and read into a [`syntax`] tree before any arithmetic is done. A
//! part of the tree then stands for a [`nimber`] or, in an exponent, for an ordinary [`integer`].
//! All the arithmetic of one expression draws on one [`Budget`].

mod error;
mod integer;
mod limits;
mod nimber;
mod syntax;
mod tokens;
mod variables;

use crate::budget::Budget;
use crate::{BigNimber, OrdinalNimber};
pub use error::ExpressionError;
use variables::{Value, Variables};

/// The value of an expression in nim arithmetic.
///
/// | Syntax | Meaning |
/// |---|---|
/// | `6`, `*6`, `0x6`, `w`, `ω`, `omega` | A nimber |
/// | `[w^2*3 + 1]`, `[2^64 - 1]` | The nimber that ordinary arithmetic gives |
/// | `+ - * /`, `⊕ ⊗ × ·`, `( )` | Nim arithmetic |
/// | `x^n`, `x²` | A power. `n` is in ordinary integer arithmetic, and may be negative. |
/// | `inv(x)`, `sqrt(x)`, `mex(x, ...)` | Inverse, square root, least nimber not listed |
/// | `degree(x)` | The degree over GF(2), an ordinary integer |
/// | `order(x)` | An ordinary integer, if 2^degree - 1 can be factored |
/// | `log(x, base)` | An ordinary integer, for nimbers of up to 128 bits |
/// | `alpha(p)`, `kappa(p)` | Lenstra's constants, for an ordinary prime. `kappa` takes its powers too. |
///
/// An ordinary integer may be an exponent or the whole expression, but not a nim operand.
/// A [`Calculator`] keeps variables from one expression to the next.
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
#[inline]
pub fn evaluate(text: &str) -> Result<OrdinalNimber, ExpressionError> {
    Calculator::new().evaluate(text)
}

/// [`evaluate`] with a memory: `x = 6*13` sets a variable, and `ans` or `_` is the last result.
///
/// A name has Latin or Greek letters, digits and `_`, and its letter case matters. In an exponent
/// or in square brackets a variable is the ordinary number that it prints as. One that holds a
/// degree, an order or a logarithm is no nim operand.
///
/// ```
/// let mut calculator = nimfield::Calculator::new();
/// calculator.evaluate("n = order(18)")?;
/// assert_eq!(calculator.evaluate("18^(n/3)")?.to_string(), "2");
/// assert_eq!(calculator.evaluate("ans × ans")?.to_string(), "3");
/// # Ok::<(), nimfield::ExpressionError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Calculator {
    variables: Variables,
}

impl Calculator {
    /// A calculator with no variables and no last result.
    ///
    /// ```
    /// assert!(nimfield::Calculator::new().evaluate("ans").is_err());
    /// ```
    #[must_use]
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// The value of an expression or an assignment, which becomes the last result.
    ///
    /// ```
    /// let mut calculator = nimfield::Calculator::new();
    /// assert_eq!(calculator.evaluate("x = 6*13")?, 15.into());
    /// assert_eq!(calculator.evaluate("x = x + y").unwrap_err().position(), 8);
    /// assert_eq!(calculator.evaluate("[x + 1]")?, 16.into());
    /// # Ok::<(), nimfield::ExpressionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`evaluate`], or if the name to assign to is reserved, or the variables would pass
    /// 10,000 in number or a million words in size. An error leaves the calculator as it was.
    #[inline]
    pub fn evaluate(&mut self, text: &str) -> Result<OrdinalNimber, ExpressionError> {
        let syntax::Line { target, tree } = syntax::parse(text, &self.variables)?;
        let budget = &mut Budget::new();
        let is_integer = tree.is_integer();
        let number = if is_integer {
            BigNimber::from(integer::value(&tree, budget)?.magnitude()).into()
        } else {
            nimber::value(&tree, budget)?
        };
        let value = Value { number: number.clone(), is_integer };
        if let Some(name) = target {
            let assigned = self.variables.assign(&text[name.clone()], value.clone());
            assigned.map_err(|cause| cause.at(name.start))?;
        }
        self.variables.set_last(value);
        Ok(number)
    }
}
