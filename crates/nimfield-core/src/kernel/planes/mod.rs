//! Slice kernels that stay in Conway's basis and look nothing up in memory.
//!
//! A block of elements is transposed into byte planes: register i holds byte i of each element.
//! The tower rule ([`tower`]) then reduces a product to products of planes in the 8-bit field,
//! which a [`ByteField`] computes.

mod nibbles;
mod tower;
mod transpose;

use core::ops::BitXor;

use bytemuck::{cast_slice, cast_slice_mut};

use super::vector::{Shuffle, Simd, Vector, sum_of_elements};
use super::{Cpu, Engine, Kernels, each};
pub(crate) use nibbles::Nibbles;
use tower::{Level, Tower};

/// Something that adds by XOR.
pub(crate) trait Additive: Copy + BitXor<Output = Self> {}

impl<T: Copy + BitXor<Output = T>> Additive for T {}

/// One byte of each element in a block.
type Plane<B> = <<B as ByteField>::Cpu as Simd>::Vector;

/// The 8-bit field, a plane at a time.
pub(crate) trait ByteField: Copy + Sync + 'static {
    type Cpu: Shuffle;
    /// A plane prepared as a factor. Preparing is linear, so sums of factors come free of it.
    type Factor: Additive;
    /// A plane prepared for a dot product; and a sum of products, still to be finished.
    type Forms: Additive;
    /// A constant prepared for [`scale`](Self::scale).
    type Constant: Copy;

    fn cpu(self) -> Self::Cpu;

    fn factor(self, x: Plane<Self>) -> Self::Factor;
    fn mul(self, a: Self::Factor, b: Self::Factor) -> Plane<Self>;
    /// a * b * 128.
    fn mul_top(self, a: Self::Factor, b: Self::Factor) -> Plane<Self>;
    /// x * 128^`power`.
    fn times_top(self, x: Plane<Self>, power: usize) -> Plane<Self>;
    fn square(self, x: Self::Factor) -> Plane<Self>;
    /// Zero stays zero.
    fn invert(self, x: Self::Factor) -> Plane<Self>;

    fn constant(self, c: u8) -> Self::Constant;
    fn scale(self, x: Self::Factor, c: Self::Constant) -> Plane<Self>;

    fn forms(self, x: Plane<Self>) -> Self::Forms;
    fn mul_forms(self, a: Self::Forms, b: Self::Forms) -> Self::Forms;
    fn finish(self, sum: Self::Forms) -> Plane<Self>;
}

impl Engine {
    /// Runs the slices of every nimber width on `planes`.
    pub(crate) const fn with_planes<B: ByteField>(mut self, planes: &'static Planes<B>) -> Self {
        let block = Plane::<B>::BYTES;
        self.nim8.blocks = Some((planes, block));
        self.nim16.blocks = Some((planes, block));
        self.nim32.blocks = Some((planes, block));
        self.nim64.blocks = Some((planes, block));
        self
    }
}

/// The kernels. Apart from `add`, they take whole blocks only.
pub(crate) struct Planes<B>(pub(crate) B);

/// One value for each byte of `T`.
type Bytes<T, V> = <<T as Tower>::Level as Level>::Each<V>;

impl<B: ByteField> Planes<B> {
    const BLOCK: usize = Plane::<B>::BYTES;

    #[inline(always)]
    fn load<T: Tower>(&self, block: &[T]) -> Bytes<T, Plane<B>> {
        transpose::load::<T::Level, _>(self.0.cpu(), cast_slice(block))
    }

    #[inline(always)]
    fn factors<T: Tower>(&self, block: &[T]) -> Bytes<T, B::Factor> {
        T::Level::factors(self.0, self.load(block))
    }

    #[inline(always)]
    fn forms<T: Tower>(&self, block: &[T]) -> Bytes<T, B::Forms> {
        T::Level::map(
            self.load(block),
            #[inline(always)]
            |plane| self.0.forms(plane),
        )
    }

    /// Writes `f(old, new)` to each register of `block`.
    #[inline(always)]
    fn write<T: Tower>(
        &self,
        block: &mut [T],
        planes: Bytes<T, Plane<B>>,
        f: impl Fn(Plane<B>, Plane<B>) -> Plane<B>,
    ) {
        let rows = transpose::rows::<T::Level, _>(planes);
        let bytes: &mut [u8] = cast_slice_mut(block);
        for i in 0..size_of::<T>() {
            let bytes = &mut bytes[i * Self::BLOCK..];
            f(self.0.cpu().load(bytes), rows[i]).store(bytes);
        }
    }

    #[inline(always)]
    fn store<T: Tower>(&self, block: &mut [T], planes: Bytes<T, Plane<B>>) {
        self.write(
            block,
            planes,
            #[inline(always)]
            |_, new| new,
        );
    }
}

impl<B: ByteField, T: Tower> Kernels<T> for Planes<B> {
    fn add(&self, out: &mut [T], a: &[T], b: &[T]) {
        self.0.cpu().enter(
            #[inline(always)]
            || each::combine(out, a, b, T::add),
        );
    }

    fn mul(&self, out: &mut [T], a: Option<&[T]>, b: &[T]) {
        self.0.cpu().enter(
            #[inline(always)]
            || {
                let a = a.map(|a| &a[..out.len()]);
                let blocks = out.chunks_exact_mut(Self::BLOCK).zip(b.chunks_exact(Self::BLOCK));
                for (i, (out, b)) in blocks.enumerate() {
                    let a = a.map_or(&*out, |a| &a[i * Self::BLOCK..][..Self::BLOCK]);
                    let product = T::Level::mul(self.0, self.factors(a), self.factors(b));
                    self.store(out, product);
                }
            },
        );
    }

    fn scale(&self, xs: &mut [T], c: T) {
        self.0.cpu().enter(
            #[inline(always)]
            || {
                let c = T::Level::constant(self.0, c.get().into() as u64);
                for block in xs.chunks_exact_mut(Self::BLOCK) {
                    let product = T::Level::scale(self.0, self.factors(block), &c);
                    self.store(block, product);
                }
            },
        );
    }

    fn add_scaled(&self, acc: &mut [T], xs: &[T], c: T) {
        self.0.cpu().enter(
            #[inline(always)]
            || {
                let c = T::Level::constant(self.0, c.get().into() as u64);
                for (acc, xs) in acc.chunks_exact_mut(Self::BLOCK).zip(xs.chunks_exact(Self::BLOCK))
                {
                    let product = T::Level::scale(self.0, self.factors(xs), &c);
                    self.write(acc, product, BitXor::bitxor);
                }
            },
        );
    }

    fn dot(&self, a: &[T], b: &[T]) -> T {
        self.0.cpu().enter(
            #[inline(always)]
            || {
                let zero = self.0.cpu().broadcast(&[0; 16]);
                let mut sums = T::Level::leaves(self.0.forms(zero));
                for (a, b) in a.chunks_exact(Self::BLOCK).zip(b.chunks_exact(Self::BLOCK)) {
                    T::Level::accumulate(self.0, &mut sums, self.forms(a), self.forms(b));
                }
                let rows = transpose::rows::<T::Level, _>(T::Level::finish(self.0, &sums));
                let mut sum = zero;
                for &row in &rows[..size_of::<T>()] {
                    sum = sum ^ row;
                }
                sum_of_elements(sum)
            },
        )
    }

    fn invert(&self, xs: &mut [T]) {
        self.0.cpu().enter(
            #[inline(always)]
            || {
                for block in xs.chunks_exact_mut(Self::BLOCK) {
                    let inverse = T::Level::invert(self.0, self.factors(block));
                    self.store(block, inverse);
                }
            },
        );
    }
}
