//! AArch64: NEON and PMULL.

use core::arch::aarch64::*;

use bytemuck::cast;

#[cfg(carryless)]
pub(super) use {Pmull as InlineClmul, Pmull as SingleClmul};

use crate::arch::token::Token;
use crate::kernel::cpu::{self, Bytes, Vector};
#[cfg(planes)]
use crate::kernel::planes::nibbles::Nibbles;

backends! {
    planes: [Neon by Nibbles];
    carryless: [Pmull];

    #[cfg(all(planes, carryless))] "neon-pmull": planes [Neon, Neon] carryless [Pmull, Pmull];
    #[cfg(planes)] "neon": planes [Neon, Neon];
    #[cfg(carryless)] "pmull": carryless [Pmull, Pmull];
}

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

/// The instructions are `asm!`, which unlike the intrinsics inlines into a default build.
#[cfg(carryless)]
macro_rules! pmull {
    ($($method:ident = $instruction:literal),+) => {$(
        #[inline(always)]
        fn $method(self, a: Quad, b: Quad) -> Quad {
            let product;
            // SAFETY: `self` proves PMULL. Only the output is written.
            unsafe {
                core::arch::asm!(
                    ".arch_extension aes",
                    $instruction,
                    lateout(vreg) product, in(vreg) a.0, in(vreg) b.0,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            Quad(product)
        }
    )+};
}

#[cfg(carryless)]
impl cpu::Clmul for Pmull {
    pmull!(
        clmul_low = "pmull {:v}.1q, {:v}.1d, {:v}.1d",
        clmul_high = "pmull2 {:v}.1q, {:v}.2d, {:v}.2d"
    );
}
