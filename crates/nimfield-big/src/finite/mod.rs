//! Finite nimbers of any size.

mod arithmetic;
mod batch;
mod convert;
mod operators;
mod text;
mod tower;

use std::cmp::Ordering;

/// A finite nimber of any size.
///
/// Up to 128 bits it lives off the heap and computes as the fixed widths do. The order is that of
/// the integers. `/` panics if the divisor is zero.
///
/// ```
/// # use nimfield::BigNimber;
/// let x: BigNimber = "0x1_0000_0000_0000_0000".parse()?;
/// assert_eq!((&x * &x).to_string(), "27670116110564327424");
/// assert_eq!(&x / &x, BigNimber::ONE);
/// # Ok::<(), nimfield::ParseNimberError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct BigNimber(Limbs);

/// Each value has one form, so that equality and hashing can be derived.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Limbs {
    Inline([u64; 2]),
    /// Three or more, of which the last is not zero.
    Heap(Vec<u64>),
}

impl BigNimber {
    /// The identity of addition.
    pub const ZERO: Self = Self::inline(0);
    /// The identity of multiplication.
    pub const ONE: Self = Self::inline(1);

    /// The nimber with these digits in base 2^64, lowest first.
    ///
    /// ```
    /// # use nimfield::BigNimber;
    /// assert_eq!(BigNimber::from_limbs(vec![6, 0, 0]), BigNimber::from(6));
    /// ```
    #[must_use]
    pub fn from_limbs(mut limbs: Vec<u64>) -> Self {
        limbs.truncate(significant(&limbs).len());
        Self(match limbs[..] {
            [] => Limbs::Inline([0, 0]),
            [low] => Limbs::Inline([low, 0]),
            [low, high] => Limbs::Inline([low, high]),
            _ => Limbs::Heap(limbs),
        })
    }

    /// The digits in base 2^64, lowest first, with no zeros at the end.
    ///
    /// ```
    /// # use nimfield::BigNimber;
    /// assert_eq!(BigNimber::from_limbs(vec![0, 7, 0]).limbs(), [0, 7]);
    /// assert!(BigNimber::ZERO.limbs().is_empty());
    /// ```
    #[inline]
    #[must_use]
    pub fn limbs(&self) -> &[u64] {
        match &self.0 {
            Limbs::Inline(limbs) => significant(limbs),
            Limbs::Heap(limbs) => limbs,
        }
    }

    /// Whether this is zero.
    ///
    /// ```
    /// # use nimfield::BigNimber;
    /// assert!((BigNimber::ONE + BigNimber::ONE).is_zero());
    /// ```
    #[inline]
    #[must_use]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Limbs::Inline([0, 0]))
    }

    /// The number of binary digits. Zero has none.
    ///
    /// ```
    /// # use nimfield::BigNimber;
    /// assert_eq!(BigNimber::from_limbs(vec![0, 1]).bits(), 65);
    /// ```
    #[must_use]
    pub fn bits(&self) -> u64 {
        let limbs = self.limbs();
        limbs.last().map_or(0, |last| 64 * limbs.len() as u64 - u64::from(last.leading_zeros()))
    }

    #[inline]
    const fn inline(value: u128) -> Self {
        Self(Limbs::Inline([value as u64, (value >> 64) as u64]))
    }

    #[inline]
    fn to_u128(&self) -> Option<u128> {
        match self.0 {
            Limbs::Inline([low, high]) => Some(u128::from(high) << 64 | u128::from(low)),
            Limbs::Heap(_) => None,
        }
    }

    /// The number of limbs in the least field of whole limbs that holds this nimber.
    fn width(&self) -> usize {
        self.limbs().len().next_power_of_two()
    }
}

#[inline]
fn significant(limbs: &[u64]) -> &[u64] {
    &limbs[..limbs.iter().rposition(|&limb| limb != 0).map_or(0, |last| last + 1)]
}

impl Default for BigNimber {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Ord for BigNimber {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = (self.limbs(), other.limbs());
        a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev()))
    }
}

impl PartialOrd for BigNimber {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
