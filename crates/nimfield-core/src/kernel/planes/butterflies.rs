//! Transforms of nimbers: the limbs are planes of the least field that holds the twiddles.

use core::marker::PhantomData;

use crate::element::Element;
use crate::kernel::butterflies::{Limbs, across_blocks, within_blocks};
use crate::kernel::cpu::{Bytes, Shuffle, Simd, Vector};
use crate::kernel::passes::{Layers, Passes};
use crate::kernel::plane_kernels::Direction;
use crate::kernel::planes::byte_field::{ByteField, Held, Leaf, Plane};
use crate::kernel::planes::shared::Shared;
use crate::kernel::planes::tower::{Byte, Double, Level, Planes, Word};

type Pair = Double<Byte>;

/// The kernels for elements of `T`. No limb is wider, so a program links no wider kernels.
pub(crate) struct OfNimbers<B, T>(pub(crate) B, pub(crate) PhantomData<T>);

impl<B: ByteField, T: Element> Passes for OfNimbers<B, T> {
    fn block(&self, limb: usize) -> usize {
        limb * Plane::<B>::BYTES
    }

    /// Eight registers of data leave the other eight for a product.
    fn most_layers(&self, limb: usize) -> u32 {
        (8 / limb.min(4)).ilog2()
    }

    fn across_blocks(&self, layers: &Layers, out: &mut [&mut [u8]], from: Option<&[&[u8]]>) {
        let field = self.0;
        match (layers.limb, layers.levels.len()) {
            (1, 3) => {
                across_blocks::<_, 8>(at::<B, Byte, Held<B>>(field, layers), layers, out, from)
            }
            (1, 2) => {
                across_blocks::<_, 4>(at::<B, Byte, Held<B>>(field, layers), layers, out, from)
            }
            (1, _) => {
                across_blocks::<_, 2>(at::<B, Byte, Held<B>>(field, layers), layers, out, from)
            }
            (2, 2) => {
                across_blocks::<_, 4>(at::<B, Pair, Held<B>>(field, layers), layers, out, from)
            }
            (2, _) => {
                across_blocks::<_, 2>(at::<B, Pair, Held<B>>(field, layers), layers, out, from)
            }
            (4, _) if const { T::WIDTH >= 32 } => {
                across_blocks::<_, 2>(at::<B, Double<Pair>, u8>(field, layers), layers, out, from)
            }
            (8, _) if const { T::WIDTH >= 64 } => {
                across_blocks::<_, 2>(at::<B, Shared<Word>, u8>(field, layers), layers, out, from)
            }
            _ if const { T::WIDTH == 128 } => across_blocks::<_, 2>(
                at::<B, Double<Shared<Word>>, u8>(field, layers),
                layers,
                out,
                from,
            ),
            _ => unreachable!("a limb is wider than its element"),
        }
    }

    fn within_blocks(&self, layers: &Layers, blocks: &mut [u8]) {
        match layers.limb {
            1 => within_blocks(at::<B, Byte, u8>(self.0, layers), layers, blocks),
            2 => within_blocks(at::<B, Pair, u8>(self.0, layers), layers, blocks),
            4 if const { T::WIDTH >= 32 } => {
                within_blocks(at::<B, Double<Pair>, u8>(self.0, layers), layers, blocks)
            }
            8 if const { T::WIDTH >= 64 } => {
                within_blocks(at::<B, Shared<Word>, u8>(self.0, layers), layers, blocks)
            }
            _ if const { T::WIDTH == 128 } => {
                within_blocks(at::<B, Double<Shared<Word>>, u8>(self.0, layers), layers, blocks)
            }
            _ => unreachable!("a limb is wider than its element"),
        }
    }
}

struct AtLevel<'a, B: ByteField, L, K>(B, &'a [B::Constant; 256], PhantomData<(L, K)>);

fn at<'a, B: ByteField, L, K>(field: B, layers: &Layers<'a>) -> AtLevel<'a, B, L, K> {
    AtLevel(field, B::products(layers.products), PhantomData)
}

impl<B: ByteField, L, K> Copy for AtLevel<'_, B, L, K> {}

impl<B: ByteField, L, K> Clone for AtLevel<'_, B, L, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B: ByteField, L: Level, K: Leaf<B>> Limbs for AtLevel<'_, B, L, K> {
    type Cpu = B::Cpu;
    type Block = Planes<L, B>;
    type Memory = L::Memory<Bytes<B::Cpu>>;
    type Twiddle = L::Leaves<K>;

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
        L::maps::<B, K>(self.1, &L::constant(bits & u128::MAX >> (128 - 8 * L::BYTES)))
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale(self, x: Self::Block, twiddle: &Self::Twiddle) -> Self::Block {
        L::scale_planes::<B, K>(self.0, x, twiddle)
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
        let evens_first = cpu.broadcast(&[0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]);
        cpu.shuffle(a, evens_first).zip::<8>(cpu.shuffle(b, evens_first))
    }

    #[cfg_attr(optimised, inline(always))]
    fn pairwise(
        [a, b]: [Self::Block; 2],
        f: impl Fn([Plane<B>; 2]) -> [Plane<B>; 2],
    ) -> [Self::Block; 2] {
        let mut planes = [[L::sum(a); 16]; 2];
        L::to_slice(a, &mut planes[0]);
        L::to_slice(b, &mut planes[1]);
        let [first, second] = &mut planes;
        for (a, b) in first[..L::BYTES].iter_mut().zip(second) {
            [*a, *b] = f([*a, *b]);
        }
        [L::from_slice(&planes[0]), L::from_slice(&planes[1])]
    }
}
