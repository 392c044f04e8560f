//! Butterflies for `Gf64` and `Gf128`, whose twiddles are as wide as the elements.

use core::marker::PhantomData;

use crate::kernel::butterflies::{Limbs, across_blocks, within_blocks};
use crate::kernel::cpu::{Bytes, Clmul, Vector};
use crate::kernel::moduli::Modulus;
use crate::kernel::passes::{Layers, Passes};
use crate::kernel::plane_kernels::Direction;

/// The transform kernels for `T`, whose block is one register of whole elements.
#[derive(Clone, Copy)]
pub(crate) struct OfWords<C, T>(pub(crate) C, pub(crate) PhantomData<T>);

impl<C: Clmul, T: Modulus> Passes for OfWords<C, T> {
    fn block(&self, _: usize) -> usize {
        C::Vector::BYTES
    }

    fn across_blocks(&self, layers: &Layers, out: &mut [&mut [u8]], from: Option<&[&[u8]]>) {
        match layers.levels.len() {
            2 => across_blocks::<_, 4>(*self, layers, out, from),
            _ => across_blocks::<_, 2>(*self, layers, out, from),
        }
    }

    fn within_blocks(&self, layers: &Layers, blocks: &mut [u8]) {
        within_blocks(*self, layers, blocks);
    }
}

impl<C: Clmul, T: Modulus> Limbs for OfWords<C, T> {
    type Cpu = C;
    type Block = C::Vector;
    type Memory = Bytes<C>;
    type Twiddle = C::Vector;
    const STARTS_ANYWHERE: bool = true;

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
        self.splat(bits)
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale(self, x: C::Vector, twiddle: &C::Vector) -> C::Vector {
        T::multiplied(self.0, x, *twiddle)
    }

    #[cfg_attr(optimised, inline(always))]
    fn splat(self, bits: u128) -> C::Vector {
        T::from_raw_bits(bits).splat(self.0)
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale_by_place(self, x: C::Vector, common: u128, places: C::Vector) -> C::Vector {
        T::multiplied(self.0, x, places ^ self.twiddle(common))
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
