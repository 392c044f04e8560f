//! The operands of each kind of kernel, which travel as one pointer.

use core::cell::Cell;

use crate::arch::output::Output;
use crate::element::Element;
use crate::types::Nim8;

/// `out = a * b`, or `out += a * b`. An absent `a` is `out` itself.
pub(crate) type Products<'a, T> = Job<'a, Output<'a, T>, T, Product, 2>;
pub(crate) type Scalings<'a, T> = Job<'a, Output<'a, T>, T, (Scaling, Constant<'a, T>), 1>;
/// XORs partial sums into the cell, whose packed elements then add up to the dot product.
pub(crate) type Dots<'a, T> = Job<'a, &'a Cell<u128>, T, (), 2>;
/// The function `F` of each element. An absent input is the output itself.
pub(crate) type Maps<'a, T, F> = Job<'a, Output<'a, T>, T, F, 1>;

/// `out = a + b`, in bytes. An absent `a` is `out` itself.
pub(crate) struct Sums<'a> {
    pub(crate) out: &'a mut [Nim8],
    pub(crate) a: Option<&'a [Nim8]>,
    pub(crate) b: &'a [Nim8],
}

/// Sets `sum` to the XOR of the 16-byte chunks of `bytes`, with the last chunk padded by zeros.
pub(crate) struct Total<'a> {
    pub(crate) sum: u128,
    pub(crate) bytes: &'a [Nim8],
}

pub(crate) struct Job<'a, O, T, P, const N: usize> {
    pub(crate) out: O,
    /// All inputs have one length, which is also that of `out` if `out` is a slice.
    pub(crate) inputs: [Option<&'a [T]>; N],
    pub(crate) parameter: P,
}

impl<'a, T: Element, P, const N: usize> Job<'a, Output<'a, T>, T, P, N> {
    #[inline(always)]
    pub(crate) fn new(out: &'a mut [T], inputs: [Option<&'a [T]>; N], parameter: P) -> Self {
        Self { out: out.into(), inputs, parameter }
    }
}

/// Something whose first elements can be given to another kernel.
pub(crate) trait Split {
    fn split_off(&mut self, len: usize) -> Self;
}

impl<T: Element> Split for Output<'_, T> {
    fn split_off(&mut self, len: usize) -> Self {
        Output::split_off(self, len)
    }
}

impl Split for &Cell<u128> {
    fn split_off(&mut self, _: usize) -> Self {
        self
    }
}

impl<O: Split, T, P: Copy, const N: usize> Split for Job<'_, O, T, P, N> {
    #[inline]
    fn split_off(&mut self, len: usize) -> Self {
        let inputs = self.inputs.each_mut().map(|input| input.as_mut()?.split_off(..len));
        Self { out: self.out.split_off(len), inputs, parameter: self.parameter }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Product {
    /// out = a * b
    Write,
    /// out *= b
    Assign,
    /// out += a * b
    Add,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scaling {
    /// out *= c
    Assign,
    /// out += xs * c
    Add,
    /// out += (out + xs) * c
    Fold,
}

#[derive(Clone, Copy)]
pub(crate) struct Constant<'a, T: Element> {
    pub(crate) value: T,
    pub(crate) prepared: Option<&'a Prepared<T>>,
}

/// A constant in the precomputed forms that are expensive to build.
#[derive(Clone)]
pub(crate) struct Prepared<T: Element> {
    #[cfg_attr(not(planes), expect(dead_code))]
    pub(crate) for_planes: T::VectorConstant,
    pub(crate) tables: T::NibbleTables,
}
