//! 128-bit registers: SSSE3 and PCLMULQDQ.

use core::arch::x86_64::*;

use crate::kernel::vector::{self, Vector};

/// Its methods need SSE2 only, which every x86-64 CPU has.
#[derive(Clone, Copy)]
pub(crate) struct Xmm(__m128i);

bitwise!(Xmm: BitXor::bitxor = _mm_xor_si128, BitAnd::bitand = _mm_and_si128);

impl Vector for Xmm {
    const BYTES: usize = 16;

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytemuck::bytes_of(&self.0));
    }

    #[inline(always)]
    fn zip<const UNIT: usize>(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        // SAFETY: SSE2 is part of the target.
        let (low, high) = unsafe {
            match UNIT {
                1 => (_mm_unpacklo_epi8(a, b), _mm_unpackhi_epi8(a, b)),
                2 => (_mm_unpacklo_epi16(a, b), _mm_unpackhi_epi16(a, b)),
                4 => (_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b)),
                _ => (_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)),
            }
        };
        [Self(low), Self(high)]
    }

    #[inline(always)]
    fn shift_left(self, bits: i32) -> Self {
        // SAFETY: SSE2 is part of the target.
        Self(unsafe { _mm_sll_epi64(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: i32) -> Self {
        // SAFETY: SSE2 is part of the target.
        Self(unsafe { _mm_srl_epi64(self.0, _mm_cvtsi32_si128(bits)) })
    }
}

#[cfg(planes)]
token!(Ssse3, has_ssse3, Xmm: "ssse3");

#[cfg(planes)]
impl vector::Shuffle for Ssse3 {
    binary!(Xmm: shuffle = _mm_shuffle_epi8);
}

#[cfg(planes)]
impl vector::Arithmetic for Ssse3 {
    binary!(Xmm: saturating_add = _mm_adds_epu8, wrapping_add = _mm_add_epi8, min = _mm_min_epu8);
}

#[cfg(carryless)]
token!(Pclmul, has_pclmul, Xmm: "pclmulqdq");

#[cfg(carryless)]
impl vector::Clmul for Pclmul {
    binary!(Xmm: clmul_low = _mm_clmulepi64_si128::<0x00>, clmul_high = _mm_clmulepi64_si128::<0x11>);
}
