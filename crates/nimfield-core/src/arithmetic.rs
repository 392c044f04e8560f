//! Single elements, by the best means that this CPU has.

use core::iter::Product;
use core::ops::{Div, DivAssign, Mul, MulAssign};

#[cfg(carryless)]
use crate::arch::single;
use crate::element::inverse_by_norm;
use crate::kernel::dispatch::Routed;
use crate::types::{Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128, operator};

/// The private side of `Field`.
pub(crate) trait Arithmetic: Routed + Mul<Output = Self> {
    #[inline]
    fn fastest_mul(self, other: Self) -> Self {
        self.portable_mul(other)
    }

    #[inline]
    fn fastest_square(self) -> Self {
        self.portable_square()
    }

    /// The sum of the pairs' products.
    #[inline(always)]
    fn fastest_dot(pairs: impl Iterator<Item = (Self, Self)>) -> Self {
        let mut sum = Self::NIL;
        // Unlike `fold`, a loop is always inlined.
        for (a, b) in pairs {
            sum = sum + a * b;
        }
        sum
    }

    #[inline]
    fn inverse_or_zero(self) -> Self {
        self.portable_inverse()
    }

    fn to_the(self, exponent: u128) -> Self {
        let Some(top) = exponent.checked_ilog2() else {
            return Self::UNIT;
        };
        (0..top).rev().fold(self, |power, bit| match exponent >> bit & 1 {
            0 => power.fastest_square(),
            _ => power.fastest_square() * self,
        })
    }
}

macro_rules! carryless_products {
    () => {
        #[cfg(carryless)]
        #[inline]
        fn fastest_mul(self, other: Self) -> Self {
            single::mul(self, other)
        }

        #[cfg(carryless)]
        #[inline(always)]
        fn fastest_dot(pairs: impl Iterator<Item = (Self, Self)>) -> Self {
            single::dot(pairs)
        }
    };
}

impl Arithmetic for Nim8 {}

impl Arithmetic for Nim16 {}

impl Arithmetic for Nim32 {}

impl Arithmetic for Nim64 {
    carryless_products!();
}

impl Arithmetic for Nim128 {
    carryless_products!();

    fn inverse_or_zero(self) -> Self {
        inverse_by_norm(self, Nim64::mul)
    }
}

impl Arithmetic for Gf64 {
    carryless_products!();

    #[inline]
    fn fastest_square(self) -> Self {
        self * self
    }
}

impl Arithmetic for Gf128 {
    carryless_products!();

    #[inline]
    fn fastest_square(self) -> Self {
        self * self
    }

    #[inline]
    fn inverse_or_zero(self) -> Self {
        Nim128::from(self).inverse_or_zero().into()
    }
}

macro_rules! products {
    ($($name:ident),+) => {$(
        operator!($name, Mul::mul, MulAssign::mul_assign, |a, b| a.fastest_mul(b));
        operator!($name, Div::div, DivAssign::div_assign, |a, b| {
            assert!(b != $name::ZERO, "attempt to divide by zero");
            a * b.inverse_or_zero()
        });

        impl Product for $name {
            fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
                factors.fold(Self::ONE, Mul::mul)
            }
        }

        impl<'a> Product<&'a Self> for $name {
            fn product<I: Iterator<Item = &'a Self>>(factors: I) -> Self {
                factors.copied().product()
            }
        }
    )+};
}

products!(Nim8, Nim16, Nim32, Nim64, Nim128, Gf64, Gf128);
