//! AArch64: NEON and PMULL.

use core::arch::aarch64::*;

use bytemuck::cast;

use super::{Candidate, Token};
#[cfg(carryless)]
use crate::kernel::carryless::Carryless;
#[cfg(planes)]
use crate::kernel::planes::{Nibbles, Planes};
use crate::kernel::vector::{self, Vector};
#[cfg(carryless)]
pub(super) use Pmull as ScalarClmul;

#[cfg(planes)]
const NEON: &Planes<Nibbles<Neon>> = &Planes(Nibbles(Neon::UNCHECKED));
#[cfg(carryless)]
const PMULL: &Carryless<Pmull> = &Carryless(Pmull::UNCHECKED);

/// Best first.
pub(super) static CANDIDATES: &[Candidate] = &[
    #[cfg(all(planes, carryless))]
    Candidate::new("neon-pmull").planes(NEON).carryless(PMULL),
    #[cfg(planes)]
    Candidate::new("neon").planes(NEON),
    #[cfg(carryless)]
    Candidate::new("pmull").carryless(PMULL),
];

/// Its methods need NEON only, without which this module is not compiled.
#[derive(Clone, Copy)]
pub(crate) struct Quad(uint8x16_t);

bitwise!(Quad: BitXor::bitxor = veorq_u8, BitAnd::bitand = vandq_u8);

impl Vector for Quad {
    const BYTES: usize = 16;

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytemuck::bytes_of(&self.0));
    }

    #[inline(always)]
    fn zip<const UNIT: usize>(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        // SAFETY: NEON is part of the target.
        let [low, high]: [uint8x16_t; 2] = unsafe {
            match UNIT {
                1 => cast(vzipq_u8(a, b)),
                2 => cast(vzipq_u16(cast(a), cast(b))),
                4 => cast(vzipq_u32(cast(a), cast(b))),
                _ => cast([vzip1q_u64(cast(a), cast(b)), vzip2q_u64(cast(a), cast(b))]),
            }
        };
        [Self(low), Self(high)]
    }

    #[inline(always)]
    fn shift_left(self, bits: i32) -> Self {
        // SAFETY: NEON is part of the target.
        Self(cast(unsafe { vshlq_u64(cast(self.0), vdupq_n_s64(bits.into())) }))
    }

    #[inline(always)]
    fn shift_right(self, bits: i32) -> Self {
        self.shift_left(-bits)
    }
}

#[cfg(planes)]
token!(Neon, has_neon, Quad: "neon");

#[cfg(planes)]
impl vector::Shuffle for Neon {
    binary!(Quad: shuffle = vqtbl1q_u8);
}

#[cfg(planes)]
impl vector::Arithmetic for Neon {
    binary!(Quad: saturating_add = vqaddq_u8, wrapping_add = vaddq_u8, min = vminq_u8);
}

// Rust counts PMULL as part of "aes".
#[cfg(carryless)]
token!(Pmull, has_pmull, Quad: "aes");

#[cfg(carryless)]
impl vector::Clmul for Pmull {
    #[inline(always)]
    fn clmul_low(self, a: Quad, b: Quad) -> Quad {
        let ([a, _], [b, _]): ([u64; 2], [u64; 2]) = (cast(a.0), cast(b.0));
        // SAFETY: `self` proves PMULL.
        Quad(cast(unsafe { vmull_p64(a, b) }))
    }

    #[inline(always)]
    fn clmul_high(self, a: Quad, b: Quad) -> Quad {
        // SAFETY: `self` proves PMULL.
        Quad(cast(unsafe { vmull_high_p64(cast(a.0), cast(b.0)) }))
    }
}
