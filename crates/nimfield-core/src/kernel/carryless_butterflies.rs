//! Transforms of `Gf64`, whose twiddles have its full width.

use crate::kernel::butterflies::{Limbs, across_blocks, within_blocks};
use crate::kernel::carryless::Carryless;
use crate::kernel::cpu::{Bytes, Clmul, Vector};
use crate::kernel::passes::{Layers, Passes};
use crate::kernel::plane_kernels::Direction;

/// A type of its own, since every byte field has [`Passes`] too.
pub(crate) struct OfWords<C>(pub(crate) C);

impl<C: Clmul> Passes for OfWords<C> {
    fn block(&self, _: usize) -> usize {
        C::Vector::BYTES
    }

    fn most_layers(&self, _: usize) -> u32 {
        2
    }

    fn across_blocks(&self, layers: &Layers, out: &mut [&mut [u8]], from: Option<&[&[u8]]>) {
        match layers.levels.len() {
            2 => across_blocks::<_, 4>(Carryless(self.0), layers, out, from),
            _ => across_blocks::<_, 2>(Carryless(self.0), layers, out, from),
        }
    }

    fn within_blocks(&self, layers: &Layers, blocks: &mut [u8]) {
        within_blocks(Carryless(self.0), layers, blocks);
    }
}

impl<C: Clmul> Limbs for Carryless<C> {
    type Cpu = C;
    type Block = C::Vector;
    type Memory = Bytes<C>;
    type Twiddle = C::Vector;

    #[cfg_attr(optimised, inline(always))]
    fn cpu(self) -> C {
        self.0
    }

    #[cfg_attr(optimised, inline(always))]
    fn load(self, bytes: &Bytes<C>) -> C::Vector {
        self.0.load(bytes)
    }

    #[cfg_attr(optimised, inline(always))]
    fn store(self, x: C::Vector, bytes: &mut Bytes<C>) {
        x.store(bytes);
    }

    #[cfg_attr(optimised, inline(always))]
    fn twiddle(self, bits: u128) -> C::Vector {
        self.splat(bits as u64)
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale(self, x: C::Vector, twiddle: &C::Vector) -> C::Vector {
        self.product(x, *twiddle)
    }

    #[cfg_attr(optimised, inline(always))]
    fn splat(self, bits: u64) -> C::Vector {
        self.0.broadcast(&bytemuck::cast([bits; 2]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale_by_place(self, x: C::Vector, common: u128, places: C::Vector) -> C::Vector {
        self.product(x, places ^ self.twiddle(common))
    }

    /// With two words in a lane, a zip undoes itself.
    #[cfg_attr(optimised, inline(always))]
    fn zip(self, [a, b]: [C::Vector; 2], _: Direction) -> [C::Vector; 2] {
        a.zip::<8>(b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn pairwise(
        pair: [C::Vector; 2],
        f: impl Fn([C::Vector; 2]) -> [C::Vector; 2],
    ) -> [C::Vector; 2] {
        f(pair)
    }
}
