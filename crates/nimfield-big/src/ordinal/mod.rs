//! Transfinite nimbers: the ordinals below ω^(ω^ω), which are the algebraic closure of GF(2).

mod arithmetic;
mod cantor;
mod degree;
mod error;
mod order;
mod parse;
mod print;
mod term;
mod tower;

use std::ops::{Add, AddAssign};

use num_bigint::BigUint;

use crate::BigNimber;
use crate::budget::Budget;
pub(crate) use arithmetic::Arithmetic;
pub use error::{OrdinalError, ParseOrdinalError};
pub(crate) use order::OrderError;
pub(crate) use parse::Lookup;
use term::{Generator, Monomial, Term};
pub(crate) use tower::GREATEST_PRIME;

/// The most words in a result or a parsed value, which bounds the time to print it and read it back.
const MAX_WORDS: usize = 40_000;

/// A finite or transfinite nimber below ω^(ω^105), ordered as an ordinal.
///
/// Text holds ordinary ordinal arithmetic (`+ * ^` and parentheses, with `w`, `ω` or `omega`, and
/// `-` between finite values), in square brackets or without. `×`, `·` and superscripts are read
/// too. A transfinite value prints in Cantor normal form, in brackets.
///
/// Each operation but the sum has a fixed allowance of work, and its result a greatest size.
/// Past either it soon returns an [`OrdinalError`], on every machine alike.
///
/// ```
/// use nimfield::OrdinalNimber;
///
/// let x: OrdinalNimber = "[w^8]".parse()?;
/// assert_eq!(x.try_mul(&x)?.to_string(), "[w^5*2]");
/// assert_eq!(&x + &x, 0.into());
/// assert!(x > u64::MAX.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// The terms stand greatest first and none is zero, so the derived order is the ordinals'.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OrdinalNimber(Vec<Term>);

impl OrdinalNimber {
    /// The most bits in a finite value or a coefficient, for parsing and every checked operation.
    ///
    /// ```
    /// # use nimfield::OrdinalNimber;
    /// assert!("2^(2^20)".parse::<OrdinalNimber>().is_err());
    /// ```
    pub const MAX_BITS: u32 = 1 << 20;

    /// The least infinite ordinal, which is a cube root of 2.
    ///
    /// ```
    /// # use nimfield::OrdinalNimber;
    /// assert_eq!(OrdinalNimber::omega().pow(3)?, 2.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn omega() -> Self {
        Generator { place: 0, level: 0 }.to_the(1)
    }

    /// Whether this is zero.
    ///
    /// ```
    /// # use nimfield::OrdinalNimber;
    /// assert!(OrdinalNimber::default().is_zero());
    /// ```
    #[must_use]
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The value, if it is finite.
    ///
    /// ```
    /// # use nimfield::OrdinalNimber;
    /// assert_eq!(OrdinalNimber::from(7).to_finite(), Some(7.into()));
    /// assert_eq!(OrdinalNimber::omega().to_finite(), None);
    /// ```
    #[must_use]
    #[inline]
    pub fn to_finite(&self) -> Option<BigNimber> {
        self.as_finite().cloned()
    }

    /// The nim product.
    ///
    /// # Errors
    ///
    /// If the size or the work passes its limit.
    ///
    /// ```
    /// # use nimfield::OrdinalNimber;
    /// let w = OrdinalNimber::omega();
    /// assert_eq!(w.try_mul(&"w^2".parse()?)?, 2.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn try_mul(&self, other: &Self) -> Result<Self, OrdinalError> {
        compute(|arithmetic| arithmetic.mul(self.operand()?, other.operand()?))
    }

    /// The nim quotient.
    ///
    /// # Errors
    ///
    /// If `other` is zero, or the size or the work passes its limit.
    ///
    /// ```
    /// # use nimfield::OrdinalNimber;
    /// let w = OrdinalNimber::omega();
    /// assert_eq!(OrdinalNimber::from(2).try_div(&w)?, "w^2".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn try_div(&self, other: &Self) -> Result<Self, OrdinalError> {
        compute(|arithmetic| arithmetic.div(self.operand()?, other.operand()?))
    }

    /// The nimber whose product with this one is 1.
    ///
    /// # Errors
    ///
    /// If this is zero, or the size or the work passes its limit.
    ///
    /// ```
    /// # use nimfield::OrdinalNimber;
    /// assert_eq!(OrdinalNimber::omega().inverse()?, "w^2*3".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn inverse(&self) -> Result<Self, OrdinalError> {
        compute(|arithmetic| arithmetic.inverse(self.operand()?))
    }

    /// The one nimber whose square is this one.
    ///
    /// # Errors
    ///
    /// If the size or the work passes its limit.
    ///
    /// ```
    /// # use nimfield::OrdinalNimber;
    /// assert_eq!(OrdinalNimber::omega().sqrt()?, "w^2*2".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn sqrt(&self) -> Result<Self, OrdinalError> {
        compute(|arithmetic| arithmetic.sqrt(self.operand()?))
    }

    /// The nim product of `exponent` copies. With none it is 1, even for zero.
    ///
    /// # Errors
    ///
    /// If the size or the work passes its limit.
    ///
    /// ```
    /// # use nimfield::OrdinalNimber;
    /// assert_eq!("w^w".parse::<OrdinalNimber>()?.pow(5)?, 4.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn pow(&self, exponent: u64) -> Result<Self, OrdinalError> {
        self.pow_big(&exponent.into())
    }

    /// As [`pow`](Self::pow), for an exponent of up to [`MAX_BITS`](Self::MAX_BITS) bits.
    ///
    /// # Errors
    ///
    /// If the size or the work passes its limit.
    ///
    /// ```
    /// # use nimfield::OrdinalNimber;
    /// let exponent = nimfield::BigUint::from(9_u8).pow(100);
    /// assert_eq!(OrdinalNimber::omega().pow_big(&exponent)?, 1.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn pow_big(&self, exponent: &BigUint) -> Result<Self, OrdinalError> {
        check_bits(exponent.bits())?;
        compute(|arithmetic| arithmetic.pow(self.operand()?, exponent))
    }

    #[inline]
    pub(crate) fn as_finite(&self) -> Option<&BigNimber> {
        static ZERO: BigNimber = BigNimber::ZERO;
        match self.0.first() {
            None => Some(&ZERO),
            Some(term) => term.monomial.0.is_empty().then_some(&term.coefficient),
        }
    }

    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.0.iter().map(Term::words).sum()
    }

    /// The nimbers of `MAX_BITS` bits are a field, so results need no such check.
    #[inline]
    fn operand(&self) -> Result<&Self, OrdinalError> {
        self.0.iter().try_for_each(|term| check_bits(term.coefficient.bits())).map(|()| self)
    }
}

#[inline]
fn compute(
    operation: impl FnOnce(&mut Arithmetic) -> Result<OrdinalNimber, OrdinalError>,
) -> Result<OrdinalNimber, OrdinalError> {
    Arithmetic::run(&mut Budget::new(), operation)
}

#[inline]
fn check_bits(bits: u64) -> Result<(), OrdinalError> {
    if bits > OrdinalNimber::MAX_BITS.into() { Err(OrdinalError::TooLarge) } else { Ok(()) }
}

impl From<BigNimber> for OrdinalNimber {
    #[inline]
    fn from(coefficient: BigNimber) -> Self {
        if coefficient.is_zero() {
            return Self::default();
        }
        Self(vec![Term { monomial: Monomial::default(), coefficient }])
    }
}

impl From<u64> for OrdinalNimber {
    #[inline]
    fn from(value: u64) -> Self {
        BigNimber::from(value).into()
    }
}

impl Add for OrdinalNimber {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let mut sum = Vec::with_capacity(self.0.len() + other.0.len());
        let mut others = other.0.into_iter().peekable();
        for mut term in self.0 {
            sum.extend(std::iter::from_fn(|| others.next_if(|next| next.monomial > term.monomial)));
            if let Some(like) = others.next_if(|next| next.monomial == term.monomial) {
                term.coefficient += like.coefficient;
            }
            if !term.coefficient.is_zero() {
                sum.push(term);
            }
        }
        sum.extend(others);
        Self(sum)
    }
}

impl Add<&Self> for OrdinalNimber {
    type Output = Self;

    #[inline]
    fn add(self, other: &Self) -> Self {
        self + other.clone()
    }
}

impl<T> Add<T> for &OrdinalNimber
where
    OrdinalNimber: Add<T, Output = OrdinalNimber>,
{
    type Output = OrdinalNimber;

    #[inline]
    fn add(self, other: T) -> OrdinalNimber {
        self.clone() + other
    }
}

impl<T> AddAssign<T> for OrdinalNimber
where
    Self: Add<T, Output = Self>,
{
    #[inline]
    fn add_assign(&mut self, other: T) {
        *self = std::mem::take(self) + other;
    }
}
