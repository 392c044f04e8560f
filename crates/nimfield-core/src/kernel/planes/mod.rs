//! Slice kernels that stay in Conway's basis and look nothing up in memory.
//!
//! A block of elements is transposed into byte planes: register i holds byte i of each element.
//! The tower rule ([`tower`]) then reduces a product to products of planes in the 8-bit field,
//! which a [`ByteField`] computes.

#[cfg(target_arch = "x86_64")]
mod aes;
mod basis_change;
mod blocks;
mod nibbles;
mod tower;

use core::ops::BitXor;

use super::vector::{Shuffle, Simd, Vector};
use super::{Cpu, Engine, Kernels, each};
#[cfg(target_arch = "x86_64")]
pub(crate) use aes::Aes;
use blocks::Blocks;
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
    /// A plane prepared for a dot product. This too is linear.
    type Forms: Additive;
    /// A sum of products, still to be finished.
    type Sum: Additive;
    /// A constant prepared for [`scale`](Self::scale).
    type Constant: Copy;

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

    fn constant(self, c: u8) -> Self::Constant;
    /// One of the byte maps of the basis changes, which `scale` applies like a constant.
    fn basis_block(self, index: usize) -> Self::Constant;
    fn scale(self, x: Self::Factor, c: Self::Constant) -> Plane<Self>;

    fn forms(self, x: Plane<Self>) -> Self::Forms;
    fn mul_forms(self, a: Self::Forms, b: Self::Forms) -> Self::Sum;
    fn finish(self, sum: Self::Sum) -> Plane<Self>;
}

impl Engine {
    /// Runs the slices of every nimber width on `planes`. Earlier kernels are kept for the tails.
    pub(crate) const fn with_planes<B: ByteField>(mut self, planes: &'static Planes<B>) -> Self {
        let block = Plane::<B>::BYTES;
        self.nim8.push(planes, block);
        self.nim16.push(planes, block);
        self.nim32.push(planes, block);
        self.nim64.push(planes, block);
        // At 16 bytes, 128 shuffles lose to eight lookups an element.
        if block > 16 {
            self.basis_change = Some(planes);
        }
        self
    }
}

/// The kernels. Apart from `add`, they take whole blocks only.
pub(crate) struct Planes<B>(pub(crate) B);

impl<B: ByteField> Planes<B> {
    const BLOCK: usize = Plane::<B>::BYTES;

    #[inline(always)]
    fn enter<T: Tower, R>(&self, kernel: impl FnOnce(B, Blocks<B, T>) -> R) -> R {
        let field = self.0;
        field.cpu().enter(
            #[inline(always)]
            || kernel(field, Blocks::new(field)),
        )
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
        self.enter(
            #[inline(always)]
            |field, blocks| {
                let mut a = a.unwrap_or_default().chunks_exact(Self::BLOCK);
                for (out, b) in out.chunks_exact_mut(Self::BLOCK).zip(b.chunks_exact(Self::BLOCK)) {
                    let a = blocks.factors(a.next().unwrap_or(out));
                    blocks.store(out, blocks.export(T::Level::mul(field, a, blocks.factors(b))));
                }
            },
        );
    }

    fn scale(&self, xs: &mut [T], c: T) {
        self.enter(
            #[inline(always)]
            |field, blocks| {
                let c = T::Level::constant(field, c.get().into() as u64);
                for block in xs.chunks_exact_mut(Self::BLOCK) {
                    blocks.store(block, T::Level::scale_planes(field, blocks.load(block), &c));
                }
            },
        );
    }

    fn add_scaled(&self, acc: &mut [T], xs: &[T], c: T) {
        self.enter(
            #[inline(always)]
            |field, blocks| {
                let c = T::Level::constant(field, c.get().into() as u64);
                for (acc, xs) in acc.chunks_exact_mut(Self::BLOCK).zip(xs.chunks_exact(Self::BLOCK))
                {
                    blocks.add(acc, T::Level::scale_planes(field, blocks.load(xs), &c));
                }
            },
        );
    }

    fn dot(&self, a: &[T], b: &[T]) -> T {
        self.enter(
            #[inline(always)]
            |field, blocks| {
                let zero = field.forms(field.cpu().broadcast(&[0; 16]));
                let mut sums = T::Level::leaves(field.mul_forms(zero, zero));
                for (a, b) in a.chunks_exact(Self::BLOCK).zip(b.chunks_exact(Self::BLOCK)) {
                    T::Level::accumulate(field, &mut sums, blocks.forms(a), blocks.forms(b));
                }
                blocks.sum(blocks.export(T::Level::finish(field, &sums)))
            },
        )
    }

    fn invert(&self, xs: &mut [T]) {
        self.enter(
            #[inline(always)]
            |field, blocks| {
                for block in xs.chunks_exact_mut(Self::BLOCK) {
                    blocks.store(
                        block,
                        blocks.export(T::Level::invert(field, blocks.factors(block))),
                    );
                }
            },
        );
    }
}
