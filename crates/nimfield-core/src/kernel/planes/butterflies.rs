//! Transforms of nimbers: the limbs are planes of the least field that holds the twiddles.

use core::marker::PhantomData;

use crate::element::Element;
use crate::kernel::butterflies::{Limbs, across_blocks, within_blocks};
use crate::kernel::cpu::{Bytes, Simd, Vector};
use crate::kernel::passes::{Layers, Passes};
use crate::kernel::plane_kernels::Direction;
use crate::kernel::planes::byte_field::{ByteField, Held, Leaf, Plane};
use crate::kernel::planes::shared::Shared;
use crate::kernel::planes::tower::{Byte, Double, Level, Planes, Word};
use crate::kernel::planes::transpose::unzip;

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
        let pass = match (layers.limb, layers.levels.len()) {
            (1, 3) => across::<B, Byte, Held<B>, 8>,
            (1, 2) => across::<B, Byte, Held<B>, 4>,
            (1, _) => across::<B, Byte, Held<B>, 2>,
            (2, 2) => across::<B, Pair, Held<B>, 4>,
            (2, _) => across::<B, Pair, Held<B>, 2>,
            (4, _) if const { T::WIDTH >= 32 } => across::<B, Double<Pair>, u8, 2>,
            (8, _) if const { T::WIDTH >= 64 } => across::<B, Shared<Word>, u8, 2>,
            _ if const { T::WIDTH == 128 } => across::<B, Double<Shared<Word>>, u8, 2>,
            _ => unreachable!("a limb is wider than its element"),
        };
        pass(self.0, layers, out, from);
    }

    fn within_blocks(&self, layers: &Layers, blocks: &mut [u8]) {
        let pass = match layers.limb {
            1 => within::<B, Byte>,
            2 => within::<B, Pair>,
            4 if const { T::WIDTH >= 32 } => within::<B, Double<Pair>>,
            8 if const { T::WIDTH >= 64 } => within::<B, Shared<Word>>,
            _ if const { T::WIDTH == 128 } => within::<B, Double<Shared<Word>>>,
            _ => unreachable!("a limb is wider than its element"),
        };
        pass(self.0, layers, blocks);
    }
}

fn across<B: ByteField, L: Level, K: Leaf<B>, const R: usize>(
    field: B,
    layers: &Layers,
    out: &mut [&mut [u8]],
    from: Option<&[&[u8]]>,
) {
    across_blocks::<_, R>(
        AtLevel::<B, L, K>(field, B::products(layers.products), PhantomData),
        layers,
        out,
        from,
    );
}

fn within<B: ByteField, L: Level>(field: B, layers: &Layers, blocks: &mut [u8]) {
    within_blocks(
        AtLevel::<B, L, u8>(field, B::products(layers.products), PhantomData),
        layers,
        blocks,
    );
}

struct AtLevel<'a, B: ByteField, L, K>(B, &'a [B::Constant; 256], PhantomData<(L, K)>);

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
            a.zip::<1>(b)
        } else {
            unzip::<1, _>(self.cpu(), [a, b])
        }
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
