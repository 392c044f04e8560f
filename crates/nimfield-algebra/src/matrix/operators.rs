//! Sums, scalars, and the operators.

use core::borrow::Borrow;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use nimfield_bulk as bulk;
use nimfield_core::Field;

use super::{Matrix, MatrixError};

impl<T: Field> Matrix<T> {
    /// The sum `self + other`, which is also the difference.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::<Nim8>::identity(2).unwrap();
    /// assert_eq!(a.try_add(&a), Matrix::zeros(2, 2));
    /// ```
    ///
    /// # Errors
    ///
    /// If the shapes differ.
    pub fn try_add(&self, other: &Self) -> Result<Self, MatrixError> {
        let mut sum = self.clone();
        sum.try_add_assign(other).map(|()| sum)
    }

    fn try_add_assign(&mut self, other: &Self) -> Result<(), MatrixError> {
        if self.shape() != other.shape() {
            return Err(MatrixError::ShapeMismatch { left: self.shape(), right: other.shape() });
        }
        bulk::add_assign(&mut self.entries, &other.entries);
        Ok(())
    }
}

#[track_caller]
fn or_panic<R>(result: Result<R, MatrixError>) -> R {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

/// An operator, from its form on a borrowed matrix and its assigning form.
macro_rules! operator {
    ($trait:ident::$method:ident, $assign:ident::$assign_method:ident, $right:ty, |$a:ident, $b:ident| $borrowed:expr, $assigning:expr) => {
        impl<T: Field> $assign<$right> for Matrix<T> {
            #[track_caller]
            fn $assign_method(&mut self, $b: $right) {
                let $a = self;
                $assigning
            }
        }

        impl<T: Field> $trait<$right> for Matrix<T> {
            type Output = Self;

            #[track_caller]
            fn $method(mut self, other: $right) -> Self {
                self.$assign_method(other);
                self
            }
        }

        impl<T: Field> $trait<$right> for &Matrix<T> {
            type Output = Matrix<T>;

            #[track_caller]
            fn $method(self, $b: $right) -> Matrix<T> {
                let $a = self;
                $borrowed
            }
        }
    };
}

macro_rules! operators_with {
    ($right:ty) => {
        operator!(Add::add, AddAssign::add_assign, $right, |a, b| a.clone().add(b), {
            or_panic(a.try_add_assign(b.borrow()))
        });
        operator!(Sub::sub, SubAssign::sub_assign, $right, |a, b| a.add(b), a.add_assign(b));
        operator!(
            Mul::mul,
            MulAssign::mul_assign,
            $right,
            |a, b| or_panic(a.try_mul(b.borrow())),
            *a = (&*a).mul(b)
        );
    };
}

operators_with!(Matrix<T>);
operators_with!(&Matrix<T>);
operator!(Mul::mul, MulAssign::mul_assign, T, |a, c| a.clone() * c, {
    bulk::scale(&mut a.entries, c)
});
operator!(Div::div, DivAssign::div_assign, T, |a, c| a.clone() / c, *a *= T::ONE / c);

impl<T: Field> Neg for Matrix<T> {
    type Output = Self;

    fn neg(self) -> Self {
        self
    }
}

impl<T: Field> Neg for &Matrix<T> {
    type Output = Matrix<T>;

    fn neg(self) -> Matrix<T> {
        self.clone()
    }
}
