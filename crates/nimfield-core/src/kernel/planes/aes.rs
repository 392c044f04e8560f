//! The 8-bit field by GFNI.
//!
//! All fields of 256 elements are isomorphic. One affine instruction carries a plane into that of
//! AES, where a product or an inverse is one instruction, and another carries it back.

use nimfield_tables::{AES_TOP, FROM_AES, LinearMap, SCALE8_MATRIX, TO_AES};

use crate::kernel::cpu::Gfni;
use crate::kernel::planes::byte_field::ByteField;

const IDENTITY: u64 = 0x0102_0408_1020_4080;

#[derive(Clone, Copy)]
pub(crate) struct Aes<G>(pub(crate) G);

impl<G: Gfni> Aes<G> {
    #[cfg_attr(optimised, inline(always))]
    fn matrix(self, bits: u64) -> G::Vector {
        self.0.broadcast(&bytemuck::cast([bits; 2]))
    }
}

impl<G: Gfni> ByteField for Aes<G> {
    type Cpu = G;
    type Factor = G::Vector;
    type Sum = G::Vector;
    type Constant = u64;

    const SCALES: &[u64; 256] = &SCALE8_MATRIX;
    const HAS_DEAR_PRODUCTS: bool = false;

    #[inline(always)]
    fn blocks(map: LinearMap<'_>) -> &[u64] {
        map.matrices
    }

    #[cfg_attr(optimised, inline(always))]
    fn cpu(self) -> G {
        self.0
    }

    #[cfg_attr(optimised, inline(always))]
    fn import(self, x: G::Vector) -> G::Vector {
        self.0.affine(x, self.matrix(TO_AES))
    }

    #[cfg_attr(optimised, inline(always))]
    fn export(self, x: G::Vector) -> G::Vector {
        self.0.affine(x, self.matrix(FROM_AES))
    }

    #[cfg_attr(optimised, inline(always))]
    fn factor(self, x: G::Vector) -> G::Vector {
        x
    }

    #[cfg_attr(optimised, inline(always))]
    fn mul(self, a: G::Vector, b: G::Vector) -> G::Vector {
        self.0.aes_mul(a, b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn mul_top(self, a: G::Vector, b: G::Vector) -> G::Vector {
        self.times_top(self.mul(a, b), 1)
    }

    #[cfg_attr(optimised, inline(always))]
    fn times_top(self, x: G::Vector, power: usize) -> G::Vector {
        self.mul(x, self.0.broadcast(&[AES_TOP[power - 1]; 16]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn square(self, x: G::Vector) -> G::Vector {
        self.mul(x, x)
    }

    #[cfg_attr(optimised, inline(always))]
    fn invert(self, x: G::Vector) -> G::Vector {
        self.0.affine_of_inverse(x, self.matrix(IDENTITY))
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale(self, x: G::Vector, c: &u64) -> G::Vector {
        self.0.affine(x, self.matrix(*c))
    }

    #[cfg_attr(optimised, inline(always))]
    fn forms(self, x: G::Vector) -> G::Vector {
        x
    }

    #[cfg_attr(optimised, inline(always))]
    fn mul_forms(self, a: G::Vector, b: G::Vector) -> G::Vector {
        self.mul(a, b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish(self, sum: G::Vector) -> G::Vector {
        sum
    }
}
