//! Transforms of nimbers: the limbs are planes of the least field that holds the twiddles.

use core::marker::PhantomData;

use crate::element::Element;
use crate::kernel::butterflies::{Limbs, across_blocks, within_blocks};
use crate::kernel::cpu::{Bytes, Shuffle, Simd, Vector};
use crate::kernel::passes::{Layers, Passes};
use crate::kernel::plane_kernels::{Direction, ToFrom};
use crate::kernel::planes::blocks::{Block, Tower};
use crate::kernel::planes::byte_field::{ByteField, Plane};
use crate::kernel::planes::tower::Level;
use crate::types::{Nim8, Nim16, Nim32, Nim64, Nim128};

/// The kernels for elements of `T`. No limb is wider, so a program links no wider kernels.
pub(crate) struct OfNimbers<B, T>(pub(crate) B, pub(crate) PhantomData<T>);

impl<B: ByteField, T: Element> Passes for OfNimbers<B, T> {
    fn block(&self, limb: usize) -> usize {
        limb * Plane::<B>::BYTES
    }

    fn across_blocks(&self, layers: &Layers, out: &mut [&mut [u8]], from: Option<&[&[u8]]>) {
        let pass = match (layers.limb, layers.levels.len()) {
            (1, 3) => across::<B, Nim8, 8>,
            (1, 2) => across::<B, Nim8, 4>,
            (1, _) => across::<B, Nim8, 2>,
            (2, 2) => across::<B, Nim16, 4>,
            (2, _) => across::<B, Nim16, 2>,
            (4, _) if const { T::WIDTH >= 32 } => across::<B, Nim32, 2>,
            (8, _) if const { T::WIDTH >= 64 } => across::<B, Nim64, 2>,
            _ if const { T::WIDTH == 128 } => across::<B, Nim128, 2>,
            _ => unreachable!("a limb is wider than its element"),
        };
        pass(self.0, layers, (out, from));
    }

    fn within_blocks(&self, layers: &Layers, blocks: &mut [u8]) {
        let pass = match layers.limb {
            1 => within::<B, Nim8>,
            2 => within::<B, Nim16>,
            4 if const { T::WIDTH >= 32 } => within::<B, Nim32>,
            8 if const { T::WIDTH >= 64 } => within::<B, Nim64>,
            _ if const { T::WIDTH == 128 } => within::<B, Nim128>,
            _ => unreachable!("a limb is wider than its element"),
        };
        pass(self.0, layers, blocks);
    }
}

fn across<B: ByteField, T: Tower, const R: usize>(field: B, layers: &Layers, (out, from): ToFrom) {
    let limbs = OfLimbs::<B, T>(field, B::products(layers.products), PhantomData);
    across_blocks::<_, R>(limbs, layers, out, from);
}

fn within<B: ByteField, T: Tower>(field: B, layers: &Layers, blocks: &mut [u8]) {
    within_blocks(OfLimbs::<B, T>(field, B::SCALES, PhantomData), layers, blocks);
}

/// Limbs of `T`, with the multiplication by each byte.
#[derive(Clone, Copy)]
struct OfLimbs<'a, B: ByteField, T>(B, &'a [B::Constant; 256], PhantomData<T>);

impl<B: ByteField, L: Level, T: Tower<Level = L>> Limbs for OfLimbs<'_, B, T> {
    type Cpu = B::Cpu;
    type Block = Block<T, B>;
    type Memory = L::Memory<Bytes<B::Cpu>>;
    type Twiddle = L::Leaves<T::Leaf<B>>;
    const STARTS_ANYWHERE: bool = L::BYTES == 1;

    #[cfg_attr(optimised, inline(always))]
    fn cpu(self) -> B::Cpu {
        self.0.cpu()
    }

    #[cfg_attr(optimised, inline(always))]
    fn load(self, bytes: &Self::Memory) -> Self::Block {
        L::load(self.cpu(), bytes)
    }

    #[cfg_attr(optimised, inline(always))]
    fn store(self, x: Self::Block, bytes: &mut Self::Memory) {
        L::store(x, bytes);
    }

    #[cfg_attr(optimised, inline(always))]
    fn twiddle(self, bits: u128) -> Self::Twiddle {
        L::maps::<B, T::Leaf<B>>(self.1, &L::constant(bits & u128::MAX >> (128 - 8 * L::BYTES)))
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale(self, x: Self::Block, twiddle: &Self::Twiddle) -> Self::Block {
        L::scale_planes::<B, T::Leaf<B>>(self.0, x, twiddle)
    }

    /// Two blocks hold at most 128 points, so these twiddles are bytes.
    #[cfg_attr(optimised, inline(always))]
    fn splat(self, bits: u128) -> Plane<B> {
        self.0.import(self.cpu().broadcast(&[bits as u8; 16]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale_by_place(self, x: Self::Block, common: u128, places: Plane<B>) -> Self::Block {
        let field = self.0;
        // With one-byte limbs, `common` is added to `places`, so that one product suffices.
        let (joined, places) = (L::BYTES == 1, field.factor(places));
        let places = if joined { places ^ field.factor(self.splat(common)) } else { places };
        let by_place = L::map(
            x,
            #[cfg_attr(optimised, inline(always))]
            |plane| field.export(field.mul(field.factor(field.import(plane)), places)),
        );
        if joined { by_place } else { by_place ^ self.scale(x, &self.twiddle(common)) }
    }

    #[cfg_attr(optimised, inline(always))]
    fn zip(self, [a, b]: [Plane<B>; 2], direction: Direction) -> [Plane<B>; 2] {
        if direction == Direction::Forward {
            return a.zip::<1>(b);
        }
        let cpu = self.cpu();
        let evens_first = cpu.broadcast(&core::array::from_fn(|i| (i % 8 * 2 + i / 8) as u8));
        cpu.shuffle(a, evens_first).zip::<8>(cpu.shuffle(b, evens_first))
    }

    #[cfg_attr(optimised, inline(always))]
    fn pairwise(
        [a, b]: [Self::Block; 2],
        f: impl Fn([Plane<B>; 2]) -> [Plane<B>; 2],
    ) -> [Self::Block; 2] {
        let mut pairs = [[L::sum(a); 2]; 16];
        L::for_each(a, 0, &mut |i, a| pairs[i][0] = a);
        L::for_each(b, 0, &mut |i, b| pairs[i][1] = b);
        for pair in &mut pairs[..L::BYTES] {
            *pair = f(*pair);
        }
        [L::from_fn(0, |i| pairs[i][0]), L::from_fn(0, |i| pairs[i][1])]
    }
}
