//! The field operations, each sent to a fixed width if one fits and otherwise to the tower.

use bytemuck::cast_slice_mut;
use nimfield_core::{Field, Gf64, Nim64, Nim128};
use num_bigint::BigUint;

use super::{BigNimber, Limbs, tower};

impl BigNimber {
    /// The product with itself, in less time than `*` takes.
    ///
    /// ```
    /// # use nimfield::BigNimber;
    /// assert_eq!(BigNimber::from(4).square(), BigNimber::from(6));
    /// ```
    #[must_use]
    pub fn square(&self) -> Self {
        self.map(Nim64::square, Nim128::square, tower::square)
    }

    /// The one nimber whose square this is.
    ///
    /// ```
    /// # use nimfield::BigNimber;
    /// assert_eq!(BigNimber::from(6).sqrt(), BigNimber::from(4));
    /// ```
    #[must_use]
    pub fn sqrt(&self) -> Self {
        self.map(Nim64::sqrt, Nim128::sqrt, tower::sqrt)
    }

    /// The reciprocal, or `None` for zero.
    ///
    /// ```
    /// # use nimfield::BigNimber;
    /// assert_eq!(BigNimber::from(2).inverse(), Some(BigNimber::from(3)));
    /// assert_eq!(BigNimber::ZERO.inverse(), None);
    /// ```
    #[must_use]
    pub fn inverse(&self) -> Option<Self> {
        (!self.is_zero()).then(|| self.map(|x| Nim64::ONE / x, |x| Nim128::ONE / x, tower::invert))
    }

    /// The power with an ordinary integer exponent. 0^0 is 1.
    ///
    /// ```
    /// # use nimfield::BigNimber;
    /// assert_eq!(BigNimber::from(4).pow(5), BigNimber::from(2));
    /// ```
    #[must_use]
    pub fn pow(&self, exponent: u64) -> Self {
        self.pow_u128(exponent.into())
    }

    /// The power with an exponent of any size. 0^0 is 1.
    ///
    /// It takes a square for each bit of the exponent, up to as many as the base's field has.
    ///
    /// ```
    /// # use nimfield::{BigNimber, BigUint};
    /// let group_order = (BigUint::from(1_u8) << 256) - 1_u8;
    /// assert_eq!(BigNimber::from_limbs(vec![1, 2, 3]).pow_big(&group_order), BigNimber::ONE);
    /// assert_eq!(BigNimber::ZERO.pow_big(&group_order), BigNimber::ZERO);
    /// ```
    #[must_use]
    pub fn pow_big(&self, exponent: &BigUint) -> Self {
        if let Ok(exponent) = exponent.try_into() {
            return self.pow_u128(exponent);
        }
        // Zero is outside the group, so the group's order says nothing of its powers.
        if self.is_zero() {
            return Self::ZERO;
        }
        let exponent = exponent % ((BigUint::from(1_u8) << (64 * self.width())) - 1_u8);
        match u128::try_from(&exponent) {
            Ok(exponent) => self.pow_u128(exponent),
            Err(_) => self.in_tower(self.width(), |x| tower::pow(x, &exponent)),
        }
    }

    /// Both roots of x^2 + bx + c, the lesser first. They are equal if `b` is zero.
    ///
    /// They always exist, but may lie in the field of twice the width of the coefficients'.
    ///
    /// ```
    /// # use nimfield::BigNimber;
    /// let roots = BigNimber::quadratic_roots(&BigNimber::ONE, &BigNimber::from(1 << 63));
    /// assert_eq!(roots.each_ref().map(BigNimber::limbs), [[0, 1], [1, 1]]);
    /// ```
    #[must_use]
    pub fn quadratic_roots(b: &Self, c: &Self) -> [Self; 2] {
        if let (Ok(b), Ok(c)) = (b.try_into(), c.try_into())
            && let Some(roots) = Nim128::quadratic_roots(b, c)
        {
            return roots.map(Self::from);
        }
        let Some(inverse) = b.inverse() else {
            let root = c.sqrt();
            return [root.clone(), root];
        };
        // With x = b y, the equation is y^2 + y = c / b^2. A spare top bit makes the trace zero.
        let constant = c * inverse.square();
        let width = (constant.bits() as usize / 64 + 1).next_power_of_two();
        let root = b * constant.in_tower(width, tower::solve_quadratic);
        let mut roots = [&root + b, root];
        roots.sort();
        roots
    }

    #[inline]
    pub(super) fn plus(&self, other: &Self) -> Self {
        if let (Some(a), Some(b)) = (self.to_u128(), other.to_u128()) {
            return Self::inline(a ^ b);
        }
        let (short, long) = by_length(self, other);
        let mut sum = long.clone();
        sum.add_in_place(short);
        sum
    }

    pub(super) fn add_in_place(&mut self, other: &Self) {
        match &mut self.0 {
            Limbs::Heap(limbs) if limbs.len() >= other.limbs().len() => {
                limbs.iter_mut().zip(other.limbs()).for_each(|(sum, limb)| *sum ^= limb);
                *self = Self::from_limbs(std::mem::take(limbs));
            }
            _ => *self = self.plus(other),
        }
    }

    #[inline]
    pub(super) fn times(&self, other: &Self) -> Self {
        match (self.to_u128(), other.to_u128()) {
            (Some(a), Some(b)) if (a | b) >> 64 == 0 => {
                (Nim64::from_low_bits(a) * Nim64::from_low_bits(b)).into()
            }
            (Some(a), Some(b)) => (Nim128::new(a) * Nim128::new(b)).into(),
            _ => self.long_product(other),
        }
    }

    fn long_product(&self, other: &Self) -> Self {
        let (short, long) = by_length(self, other);
        if let Ok(factor) = Nim64::try_from(short) {
            let mut limbs = long.limbs().to_vec();
            nimfield_bulk::scale(cast_slice_mut(&mut limbs), factor);
            return Self::from_limbs(limbs);
        }
        let factor = tower::enter(short, short.width());
        let length = long.limbs().len().next_multiple_of(factor.len());
        long.in_tower(length, |x| tower::scale(x, &factor))
    }

    fn pow_u128(&self, exponent: u128) -> Self {
        if exponent == 0 {
            return Self::ONE;
        }
        self.map(
            |x| x.pow_u128(exponent),
            |x| x.pow_u128(exponent),
            |x| tower::pow(x, &exponent.into()),
        )
    }

    /// Applies the narrowest of three forms of one function.
    #[inline]
    fn map(
        &self,
        one_limb: impl FnOnce(Nim64) -> Nim64,
        two_limbs: impl FnOnce(Nim128) -> Nim128,
        more: impl FnOnce(&mut [Gf64]),
    ) -> Self {
        match self.to_u128() {
            Some(x) if x >> 64 == 0 => one_limb(Nim64::from_low_bits(x)).into(),
            Some(x) => two_limbs(Nim128::new(x)).into(),
            None => self.in_tower(self.width(), more),
        }
    }

    fn in_tower(&self, length: usize, work: impl FnOnce(&mut [Gf64])) -> Self {
        let mut limbs = tower::enter(self, length);
        work(&mut limbs);
        tower::leave(&limbs)
    }
}

fn by_length<'a>(a: &'a BigNimber, b: &'a BigNimber) -> (&'a BigNimber, &'a BigNimber) {
    if a.limbs().len() <= b.limbs().len() { (a, b) } else { (b, a) }
}
