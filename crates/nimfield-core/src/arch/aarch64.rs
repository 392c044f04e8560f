//! AArch64: NEON and PMULL.

use core::arch::aarch64::*;

use bytemuck::cast;

#[cfg(carryless)]
pub(super) use Pmull as ScalarClmul;

use crate::arch::candidate::{Candidate, Token};
use crate::kernel::costs;
use crate::kernel::cpu::{self, Vector};
#[cfg(planes)]
use crate::kernel::planes::{blocks::Planes, nibbles::Nibbles};
#[cfg(carryless)]
use crate::kernel::{batch_inverse::Batches, carryless::Carryless, scalars::Scalars};

impl Candidate {
    #[cfg(planes)]
    const fn neon(self) -> Self {
        const CPU: Neon = Neon::UNCHECKED;
        self.planes(&const { Planes::new(CPU, Nibbles(CPU)) }, costs::SHUFFLES.times_percent(100))
    }

    #[cfg(carryless)]
    const fn pmull(self) -> Self {
        let scalars = self.scalars(&Scalars(Pmull::UNCHECKED));
        scalars
            .carryless(&Batches(Carryless(Pmull::UNCHECKED)), costs::CARRYLESS.times_percent(100))
    }
}

/// Best first.
pub(super) static CANDIDATES: &[Candidate] = &[
    #[cfg(all(planes, carryless))]
    Candidate::new("neon-pmull").neon().pmull(),
    #[cfg(planes)]
    Candidate::new("neon").neon(),
    #[cfg(carryless)]
    Candidate::new("pmull").pmull(),
];

/// Its methods need NEON only, without which this module is not compiled.
#[derive(Clone, Copy)]
pub(crate) struct Quad(uint8x16_t);

bitwise!(Quad: BitXor::bitxor = veorq_u8, BitAnd::bitand = vandq_u8);

impl Vector for Quad {
    const BYTES: usize = 16;
    type Bytes = [u8; 16];
    type Aligned = uint8x16_t;

    #[inline(always)]
    fn store(self, bytes: &mut Self::Bytes) {
        *bytes = cast(self.0);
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
token!(Neon, Quad: "neon" if cfg!(target_feature = "neon"));

#[cfg(planes)]
impl cpu::Shuffle for Neon {
    binary!(Quad: shuffle = vqtbl1q_u8);
}

#[cfg(planes)]
impl cpu::Arithmetic for Neon {
    binary!(Quad: saturating_add = vqaddq_u8, wrapping_add = vaddq_u8, min = vminq_u8);
}

// Rust counts PMULL as part of "aes".
#[cfg(carryless)]
detected_token!(Pmull, has_pmull, Quad: "aes");

#[cfg(carryless)]
impl cpu::Clmul for Pmull {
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
