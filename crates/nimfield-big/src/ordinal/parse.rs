//! Reading ordinary ordinal arithmetic, by recursive descent.

use std::str::FromStr;

use nimfield_core::ParseNimberError;

use super::cantor::Cantor;
use super::error::Cause;
use super::{OrdinalNimber, ParseOrdinalError};
use crate::BigNimber;
use crate::budget::Budget;
use crate::symbols::{self, MINUS, Superscript, TIMES};

type Parsed<T = Cantor> = Result<T, ParseOrdinalError>;

/// The values of variables, by name.
pub(crate) type Lookup<'a> = &'a dyn Fn(&str) -> Option<&'a OrdinalNimber>;

/// The most parentheses and exponents that may be open at once.
const MAX_DEPTH: usize = 64;

impl FromStr for OrdinalNimber {
    type Err = ParseOrdinalError;

    #[inline]
    fn from_str(text: &str) -> Parsed<Self> {
        Self::parse(text, None, &mut Budget::new())
    }
}

impl OrdinalNimber {
    #[inline]
    pub(crate) fn parse(text: &str, lookup: Option<Lookup>, budget: &mut Budget) -> Parsed<Self> {
        let (length, rest) = (text.len(), text.trim_start());
        budget.lend(|budget| Parser { length, rest, lookup, budget }.whole())
    }
}

struct Parser<'a, 'v> {
    length: usize,
    /// The unread text, which never starts with white space.
    rest: &'a str,
    lookup: Option<Lookup<'v>>,
    budget: &'a mut Budget,
}

impl Parser<'_, '_> {
    #[inline]
    fn whole(&mut self) -> Parsed<OrdinalNimber> {
        let bracketed = self.take(&['[']).is_some();
        let start = self.position();
        let value = self.sum(0)?;
        if bracketed && self.take(&[']']).is_none() {
            return Err(self.expected("'+', '-', '*', '^' or ']'"));
        }
        if !self.rest.is_empty() {
            let what = if bracketed { "nothing after ']'" } else { "'+', '-', '*' or '^'" };
            return Err(self.expected(what));
        }
        at(start, value.into_nimber())
    }

    #[inline]
    fn sum(&mut self, depth: usize) -> Parsed {
        // A number's sign is read only here, or `2**3` would pass for 2 times *3.
        if let [b'*' | b'+', b'0'..=b'9', ..] = self.rest.as_bytes() {
            self.advance(1);
        }
        let mut sum = self.product(depth)?;
        loop {
            if let Some(position) = self.take(&['+']) {
                let term = self.product(depth)?;
                sum = at(position, sum.add(term, self.budget))?;
            } else if let Some(position) = self.take(&MINUS) {
                let term = self.product(depth)?;
                sum = at(position, self.difference(&sum, &term))?;
            } else {
                return Ok(sum);
            }
        }
    }

    #[inline]
    fn difference(&mut self, a: &Cantor, b: &Cantor) -> Result<Cantor, Cause> {
        a.pay_for_copy(self.budget)?;
        let (a, b) = a.as_finite().zip(b.as_finite()).ok_or(Cause::InfiniteDifference)?;
        if a < b { Err(Cause::NegativeDifference) } else { Ok(Cantor::finite(a - b)) }
    }

    #[inline]
    fn product(&mut self, depth: usize) -> Parsed {
        let mut product = self.power(depth)?;
        while let Some(position) = self.take(&['*']).or_else(|| self.take(&TIMES)) {
            let factor = self.power(depth)?;
            product = at(position, product.mul(&factor, self.budget))?;
        }
        Ok(product)
    }

    #[inline]
    fn power(&mut self, depth: usize) -> Parsed {
        if depth > MAX_DEPTH {
            return at(self.position(), Err(Cause::TooDeep(MAX_DEPTH)));
        }
        let base = self.atom(depth)?;
        let position = self.position();
        let exponent = match Superscript::starting(self.rest) {
            Some(raised) if raised.is_negative() => {
                return at(position, Err(ParseNimberError::Negative));
            }
            Some(raised) => {
                self.advance(raised.bytes());
                at(position, self.number(&raised.digits()))?
            }
            None if self.take(&['^']).is_some() => self.power(depth + 1)?,
            None => return Ok(base),
        };
        at(position, base.pow(exponent, self.budget))
    }

    #[inline]
    fn atom(&mut self, depth: usize) -> Parsed {
        let position = self.position();
        at(position, self.budget.spend(300))?;
        if self.take(&['(']).is_some() {
            let value = self.sum(depth + 1)?;
            return self
                .take(&[')'])
                .map(|_| value)
                .ok_or_else(|| self.expected("'+', '-', '*', '^' or ')'"));
        }
        let word = symbols::word(self.rest);
        let value = if symbols::is_number(word) {
            at(position, self.number(word))?
        } else if symbols::is_omega(word) {
            Cantor::omega_to(Cantor::finite(1_u8))
        } else if let Some(lookup) = self.lookup.filter(|_| !word.is_empty()) {
            let value = at(position, lookup(word).ok_or(Cause::UnknownName))?;
            at(position, self.budget.spend(30 * value.words() as u64))?;
            let value = Cantor::from_nimber(value);
            at(position, value.pay_for_copy(self.budget))?;
            value
        } else if self.rest.starts_with(MINUS) {
            return at(position, Err(ParseNimberError::Negative));
        } else {
            return Err(self.expected("a number, w or '('"));
        };
        self.advance(word.len());
        Ok(value)
    }

    #[inline]
    fn number(&mut self, word: &str) -> Result<Cantor, Cause> {
        self.budget.spend(literal_cost(word))?;
        let value = BigNimber::parse_within(word, OrdinalNimber::MAX_BITS)?;
        Ok(Cantor::finite(value))
    }

    /// Passes over one of `signs` if it is next, and gives its position.
    #[inline]
    fn take(&mut self, signs: &[char]) -> Option<usize> {
        let position = self.position();
        self.rest = self.rest.strip_prefix(signs)?.trim_start();
        Some(position)
    }

    #[inline]
    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    #[inline]
    fn position(&self) -> usize {
        self.length - self.rest.len()
    }

    #[inline]
    fn expected(&self, what: &'static str) -> ParseOrdinalError {
        ParseOrdinalError::new(self.position(), Cause::Expected(what))
    }
}

/// The cost of reading a number. Only decimal takes quadratic time, and a number too long for
/// `MAX_BITS` is refused before that.
#[inline]
fn literal_cost(word: &str) -> u64 {
    let length = word.len() as u64;
    let decimal = !word.as_bytes().get(1).is_some_and(u8::is_ascii_alphabetic);
    let digits = if decimal { length.min(u64::from(OrdinalNimber::MAX_BITS) / 3) } else { 0 };
    20 * length + digits * digits / 640
}

#[inline]
fn at<T>(position: usize, result: Result<T, impl Into<Cause>>) -> Parsed<T> {
    result.map_err(|cause| ParseOrdinalError::new(position, cause))
}
