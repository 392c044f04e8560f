//! The sum and the product, in each form that a ufunc needs.

use std::mem::MaybeUninit;

use nimfield::Field;
use nimfield::bulk::Parallel;

type Into<T> = fn(Parallel, &mut [MaybeUninit<T>], &[T], &[T]);

/// A commutative and associative operation.
pub struct Binary<T> {
    pub of_two: fn(T, T) -> T,
    pub into: Into<T>,
    pub assign: fn(Parallel, &mut [T], &[T]),
    pub assign_one: fn(Parallel, &mut [T], T),
    pub reduce: fn(Parallel, &[T]) -> T,
}

impl<T: Field> Binary<T> {
    pub const ADD: Self = Self {
        of_two: T::add,
        into: Parallel::add_uninit,
        assign: Parallel::add_assign,
        assign_one: |_, xs, c| xs.iter_mut().for_each(|x| *x += c),
        reduce: Parallel::sum,
    };

    pub const MULTIPLY: Self = Self {
        of_two: T::mul,
        into: Parallel::mul_uninit,
        assign: Parallel::mul_assign,
        assign_one: Parallel::scale,
        reduce: Parallel::product,
    };
}
