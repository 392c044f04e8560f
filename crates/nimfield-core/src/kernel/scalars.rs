//! Blocks of one element: the portable back end, and every other's shortest slices.

use crate::element::Element;
use crate::kernel::cpu::{Cpu, Portable};
use crate::kernel::jobs::{Constant, Prepared};
use crate::kernel::lanes::{
    Change, ConstantProducts, Function, Inverse, Lanes, OnCpu, Products, Square, SquareRoot,
};
use crate::kernel::nibble_tables::{look_up, tabulate};

/// With `TABLES`, a constant is first tabulated. That takes a product for each of its bits.
#[derive(Clone, Copy)]
pub(crate) struct Scalars<C, const TABLES: bool = false>(pub(crate) C);

impl<C: Cpu, const TABLES: bool> OnCpu for Scalars<C, TABLES> {
    #[inline(always)]
    fn cpu(self) -> impl Cpu {
        self.0
    }
}

impl<T: Element, C: Cpu, const TABLES: bool> Lanes<T> for Scalars<C, TABLES> {
    const REGISTER: usize = size_of::<T>();
    const IS_VECTOR: bool = false;

    type Block = T;
    type Memory = T;

    #[inline(always)]
    fn load(self, block: &[T]) -> T {
        block[0]
    }

    #[inline(always)]
    fn store(self, block: &mut [T], x: T) {
        block[0] = x;
    }

    #[inline(always)]
    fn add(self, a: T, b: T) -> T {
        a + b
    }
}

impl<T: Element> Products<T> for Scalars<Portable> {
    type Sum = T;

    #[inline(always)]
    fn mul(self, a: T, b: T) -> T {
        a.portable_mul(b)
    }

    #[inline(always)]
    fn empty_sum(self) -> T {
        T::NIL
    }

    #[inline(always)]
    fn accumulate(self, sum: &mut T, a: T, b: T) {
        *sum = *sum + a.portable_mul(b);
    }

    #[inline(always)]
    fn finish(self, sum: &T) -> u128 {
        sum.raw_bits()
    }
}

impl<T: Element> ConstantProducts<T> for Scalars<Portable> {
    type Constant = T;

    #[inline(always)]
    fn prepare(self, c: Constant<T>) -> T {
        c.value
    }

    #[inline(always)]
    fn scale(self, x: T, c: &T) -> T {
        x.portable_mul(*c)
    }
}

impl<T: Element> ConstantProducts<T> for Scalars<Portable, true> {
    type Constant = T::NibbleTables;

    fn prepare(self, c: Constant<T>) -> T::NibbleTables {
        tabulate(|bit: T| bit.portable_mul(c.value))
    }

    #[inline(always)]
    fn scale(self, x: T, tables: &T::NibbleTables) -> T {
        look_up::<T, 4>(tables.as_ref(), x)
    }

    #[inline(always)]
    fn find(prepared: &Prepared<T>) -> Option<&T::NibbleTables> {
        Some(&prepared.tables)
    }
}

impl<T: Element> Function<T, Inverse> for Scalars<Portable> {
    #[inline(always)]
    fn apply(self, _: Inverse, x: T) -> T {
        x.portable_inverse()
    }
}

impl<T: Element> Function<T, Square> for Scalars<Portable> {
    #[inline(always)]
    fn apply(self, _: Square, x: T) -> T {
        x.portable_square()
    }
}

impl<T: Element> Function<T, SquareRoot> for Scalars<Portable> {
    #[inline(always)]
    fn apply(self, _: SquareRoot, x: T) -> T {
        x.square_root()
    }
}

impl<T: Element> Function<T, Change<'_, T>> for Scalars<Portable> {
    const MAY_COPY: bool = true;

    #[inline(always)]
    fn apply(self, change: Change<T>, x: T) -> T {
        match change.tables.len() {
            2048 if T::WIDTH == 64 => look_up::<T, 8>(change.tables, x),
            _ => look_up::<T, 4>(change.tables, x),
        }
    }
}
