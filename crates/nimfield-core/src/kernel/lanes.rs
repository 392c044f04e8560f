//! What a method of computing provides: arithmetic on a block of elements in registers.

use bytemuck::Pod;
use nimfield_tables::LinearMap;

use crate::element::Element;
use crate::kernel::cpu::Cpu;
use crate::kernel::jobs::{Constant, Prepared};

/// A method on one instruction set.
pub(crate) trait OnCpu: Copy + Sync + 'static {
    fn cpu(self) -> impl Cpu;
}

pub(crate) trait Lanes<T: Element>: OnCpu {
    /// The elements in a block, a power of two.
    const LEN: usize = size_of::<Self::Memory>() / size_of::<T>();
    /// The bytes that one load takes.
    const REGISTER: usize;
    const IS_VECTOR: bool = true;

    type Block: Copy;
    /// Room for a block.
    type Memory: Pod;

    fn load(self, block: &[T]) -> Self::Block;
    fn store(self, block: &mut [T], x: Self::Block);
    fn add(self, a: Self::Block, b: Self::Block) -> Self::Block;
}

pub(crate) trait Products<T: Element>: Lanes<T> {
    /// A running sum of products. Linear steps, such as reduction, are deferred to `finish`.
    type Sum;

    fn mul(self, a: Self::Block, b: Self::Block) -> Self::Block;
    fn empty_sum(self) -> Self::Sum;
    fn accumulate(self, sum: &mut Self::Sum, a: Self::Block, b: Self::Block);
    /// Returns 16 bytes of packed elements, which the caller adds up to get the sum.
    fn finish(self, sum: &Self::Sum) -> u128;
}

pub(crate) trait ConstantProducts<T: Element>: Lanes<T> {
    type Constant;

    fn prepare(self, c: Constant<T>) -> Self::Constant;
    fn scale(self, x: Self::Block, c: &Self::Constant) -> Self::Block;

    /// This method's form of a constant, if a `Multiplier` stores it ready for use.
    #[inline(always)]
    fn find(_: &Prepared<T>) -> Option<&Self::Constant> {
        None
    }
}

/// The function `F` of each element.
pub(crate) trait Function<T: Element, F>: Lanes<T> {
    /// Whether the function may read a separate input, rather than only work in place.
    const MAY_COPY: bool = false;

    fn apply(self, function: F, x: Self::Block) -> Self::Block;
}

/// Zero stays zero.
#[derive(Clone, Copy)]
pub(crate) struct Inverse;

#[derive(Clone, Copy)]
pub(crate) struct Square;

#[derive(Clone, Copy)]
pub(crate) struct SquareRoot;

/// A change of basis, in the forms for scalars and for planes.
#[derive(Clone, Copy)]
pub(crate) struct Change<'a, T> {
    /// A table for each nibble or, at 64 bits, perhaps for each byte.
    pub(crate) tables: &'a [T],
    #[cfg_attr(not(planes), expect(dead_code))]
    pub(crate) map: LinearMap<'a>,
}

/// A name for a function of each element.
pub(crate) trait Map: Copy {}

impl Map for Inverse {}
impl Map for Square {}
impl Map for SquareRoot {}
impl Map for LinearMap<'_> {}
impl<T: Element> Map for Change<'_, T> {}
