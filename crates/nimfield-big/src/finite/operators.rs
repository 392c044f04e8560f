//! The operators, for every mix of values and references.

use std::borrow::Borrow;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::BigNimber;

/// `$new` works on two references, and `$update` may reuse the left operand's memory.
macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, $new:expr, $update:expr) => {
        operator!(@with BigNimber, $op::$method, $assign::$assign_method, $new, $update);
        operator!(@with &BigNimber, $op::$method, $assign::$assign_method, $new, $update);
    };
    (@with $right:ty, $op:ident::$method:ident, $assign:ident::$assign_method:ident, $new:expr, $update:expr) => {
        impl $op<$right> for &BigNimber {
            type Output = BigNimber;

            #[inline]
            fn $method(self, other: $right) -> BigNimber {
                $new(self, other.borrow())
            }
        }

        impl $op<$right> for BigNimber {
            type Output = BigNimber;

            #[inline]
            fn $method(mut self, other: $right) -> BigNimber {
                self.$assign_method(other);
                self
            }
        }

        impl $assign<$right> for BigNimber {
            #[inline]
            fn $assign_method(&mut self, other: $right) {
                $update(self, other.borrow());
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign, BigNimber::plus, BigNimber::add_in_place);
operator!(Sub::sub, SubAssign::sub_assign, BigNimber::plus, BigNimber::add_in_place);
operator!(Mul::mul, MulAssign::mul_assign, BigNimber::times, |a: &mut BigNimber, b| *a =
    a.times(b));
operator!(Div::div, DivAssign::div_assign, quotient, |a: &mut BigNimber, b| *a = quotient(a, b));

fn quotient(a: &BigNimber, b: &BigNimber) -> BigNimber {
    a.times(&b.inverse().expect("attempt to divide by zero"))
}

impl Neg for BigNimber {
    type Output = Self;

    fn neg(self) -> Self {
        self
    }
}

impl Neg for &BigNimber {
    type Output = BigNimber;

    fn neg(self) -> BigNimber {
        self.clone()
    }
}

impl<T: Borrow<BigNimber>> Sum<T> for BigNimber {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| sum + term.borrow())
    }
}

impl<T: Borrow<BigNimber>> Product<T> for BigNimber {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::ONE, |product, factor| product * factor.borrow())
    }
}
