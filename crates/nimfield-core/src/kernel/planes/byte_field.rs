//! What the tower asks of the 8-bit field.

use core::ops::BitXor;

use bytemuck::Pod;
use nimfield_tables::LinearMap;

use crate::kernel::cpu::{Shuffle, Simd};

/// Something that adds by XOR.
pub(crate) trait Additive: Copy + BitXor<Output = Self> {}

impl<T: Copy + BitXor<Output = T>> Additive for T {}

/// One byte of each element in a block.
pub(super) type Plane<B> = <<B as ByteField>::Cpu as Simd>::Vector;

/// The 8-bit field, a plane at a time.
pub(crate) trait ByteField: Copy + Sync + 'static {
    type Cpu: Shuffle;
    /// A plane prepared as a factor. Preparing is linear, so prepared factors can simply be added.
    type Factor: Additive;
    /// A sum of products, still to be finished.
    type Sum: Additive;
    /// A constant prepared for [`scale`](Self::scale).
    type Constant: Pod;

    /// Multiplication by each byte.
    const SCALES: &[Self::Constant; 256];
    /// Whether a product takes several times as long as a sum.
    const HAS_DEAR_PRODUCTS: bool;

    /// The maps of bytes that make up a linear map, which `scale` applies like constants.
    fn blocks(map: LinearMap<'_>) -> &[Self::Constant];

    /// Multiplication by each byte: `others` if given, and else [`SCALES`](Self::SCALES).
    #[inline(always)]
    fn products(others: Option<LinearMap<'_>>) -> &[Self::Constant; 256] {
        others.map_or(Self::SCALES, |map| Self::blocks(map).try_into().expect("one for each byte"))
    }

    fn cpu(self) -> Self::Cpu;

    /// From Conway's basis into the one that products work in. `scale` needs no change of basis.
    #[cfg_attr(optimised, inline(always))]
    fn import(self, x: Plane<Self>) -> Plane<Self> {
        x
    }

    #[cfg_attr(optimised, inline(always))]
    fn export(self, x: Plane<Self>) -> Plane<Self> {
        x
    }

    fn factor(self, x: Plane<Self>) -> Self::Factor;
    fn mul(self, a: Self::Factor, b: Self::Factor) -> Plane<Self>;
    /// a * b * 128.
    fn mul_top(self, a: Self::Factor, b: Self::Factor) -> Plane<Self>;
    /// x * 128^`power`.
    fn times_top(self, x: Plane<Self>, power: usize) -> Plane<Self>;
    fn square(self, x: Self::Factor) -> Plane<Self>;
    /// Zero stays zero.
    fn invert(self, x: Self::Factor) -> Plane<Self>;

    fn scale(self, x: Self::Factor, c: &Self::Constant) -> Plane<Self>;

    /// Prepares a plane for [`mul_forms`](Self::mul_forms) in place of `mul`.
    fn forms(self, x: Plane<Self>) -> Self::Factor;
    fn mul_forms(self, a: Self::Factor, b: Self::Factor) -> Self::Sum;
    fn finish(self, sum: Self::Sum) -> Plane<Self>;
}

/// How a kernel stores a *leaf*: one of the byte constants that the tower rule splits a constant
/// into.
pub(crate) trait Leaf<B: ByteField>: Copy {
    fn new(products: &[B::Constant; 256], byte: u8) -> Self;
    fn map(&self) -> &B::Constant;
}

/// Stores only the byte, and looks up its map in Conway's basis at each use. That suits constants
/// with more leaves than there are registers.
impl<B: ByteField> Leaf<B> for u8 {
    #[inline(always)]
    fn new(_: &[B::Constant; 256], byte: u8) -> u8 {
        byte
    }

    #[inline(always)]
    fn map(&self) -> &B::Constant {
        &B::SCALES[usize::from(*self)]
    }
}

/// A copy of the map, which can stay in registers since no output aliases it.
#[derive(Clone, Copy)]
pub(crate) struct Held<B: ByteField>(pub(super) B::Constant);

impl<B: ByteField> Leaf<B> for Held<B> {
    #[inline(always)]
    fn new(products: &[B::Constant; 256], byte: u8) -> Self {
        Self(products[usize::from(byte)])
    }

    #[inline(always)]
    fn map(&self) -> &B::Constant {
        &self.0
    }
}

/// low + high X.
#[derive(Clone, Copy)]
pub(crate) struct Halves<T> {
    pub(super) low: T,
    pub(super) high: T,
}

impl<T: Additive> Halves<T> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn sum(&self) -> T {
        self.low ^ self.high
    }

    /// Assembles a product by the tower rule, from a0 b0, (a0 + a1)(b0 + b1) and t a1 b1.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn of_products(low: T, middle: T, high: T) -> Self {
        Self { low: low ^ high, high: low ^ middle }
    }
}

impl<T: Additive> BitXor for Halves<T> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn bitxor(self, other: Self) -> Self {
        Self { low: self.low ^ other.low, high: self.high ^ other.high }
    }
}
