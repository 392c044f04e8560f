//! The operators.

use core::borrow::Borrow;
use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use nimfield_bulk as bulk;
use nimfield_core::{Field, Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};

use super::product::product;
use super::{Poly, PolyError};

macro_rules! operator {
    ($trait:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<T: Field> $trait for &Poly<T> {
            type Output = Poly<T>;

            #[inline]
            #[track_caller]
            fn $method(self, $b: Self) -> Poly<T> {
                let $a = self;
                $result
            }
        }

        impl<T: Field> $trait for Poly<T> {
            type Output = Self;

            #[track_caller]
            fn $method(self, other: Self) -> Self {
                (&self).$method(&other)
            }
        }

        operator!($method, $assign::$assign_method, Poly<T>);
        operator!($method, $assign::$assign_method, &Poly<T>);
    };
    ($method:ident, $assign:ident::$assign_method:ident, $right:ty) => {
        impl<T: Field> $assign<$right> for Poly<T> {
            #[track_caller]
            fn $assign_method(&mut self, other: $right) {
                let other: &Self = other.borrow();
                *self = (&*self).$method(other);
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign, |a, b| sum(a, b));
operator!(Sub::sub, SubAssign::sub_assign, |a, b| sum(a, b));
operator!(Mul::mul, MulAssign::mul_assign, |a, b| {
    Poly::new(product(&a.coefficients, &b.coefficients))
});
operator!(Div::div, DivAssign::div_assign, |a, b| divide(a, b).0);
operator!(Rem::rem, RemAssign::rem_assign, |a, b| divide(a, b).1);

fn sum<T: Field>(a: &Poly<T>, b: &Poly<T>) -> Poly<T> {
    let (short, mut sum) = if a.len() <= b.len() { (a, b.clone()) } else { (b, a.clone()) };
    sum.add_shifted(&short.coefficients, 0);
    sum
}

#[track_caller]
fn divide<T: Field>(a: &Poly<T>, b: &Poly<T>) -> (Poly<T>, Poly<T>) {
    assert!(!b.is_zero(), "{}", PolyError::DivisionByZero);
    a.clone().divide(b)
}

impl<T: Field> MulAssign<T> for Poly<T> {
    fn mul_assign(&mut self, c: T) {
        bulk::scale(&mut self.coefficients, c);
        self.trim();
    }
}

impl<T: Field> DivAssign<T> for Poly<T> {
    #[track_caller]
    fn div_assign(&mut self, c: T) {
        self.mul_assign(T::ONE / c);
    }
}

macro_rules! with_scalars {
    ($($trait:ident::$method:ident by $assign:ident),+) => {$(
        impl<T: Field> $trait<T> for Poly<T> {
            type Output = Self;

            #[track_caller]
            fn $method(mut self, c: T) -> Self {
                self.$assign(c);
                self
            }
        }

        impl<T: Field> $trait<T> for &Poly<T> {
            type Output = Poly<T>;

            #[track_caller]
            fn $method(self, c: T) -> Poly<T> {
                self.clone().$method(c)
            }
        }
    )+};
}

with_scalars!(Mul::mul by mul_assign, Div::div by div_assign);

macro_rules! scalars_on_the_left {
    ($($field:ty),+) => {$(
        impl Mul<Poly<$field>> for $field {
            type Output = Poly<$field>;

            #[inline]
            fn mul(self, poly: Poly<$field>) -> Poly<$field> {
                poly * self
            }
        }
    )+};
}

scalars_on_the_left!(Nim8, Nim16, Nim32, Nim64, Nim128, Gf64, Gf128);

impl<T: Field> Neg for Poly<T> {
    type Output = Self;

    fn neg(self) -> Self {
        self
    }
}

impl<T: Field> Neg for &Poly<T> {
    type Output = Poly<T>;

    fn neg(self) -> Poly<T> {
        self.clone()
    }
}
