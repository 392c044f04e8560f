//! 256-bit registers: AVX2, alone or with GFNI or VPCLMULQDQ.

use core::arch::x86_64::*;

use crate::kernel::vector::{self, Vector};

/// Every token that makes one has AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Ymm(__m256i);

bitwise!(Ymm: BitXor::bitxor = _mm256_xor_si256, BitAnd::bitand = _mm256_and_si256);

impl Vector for Ymm {
    const BYTES: usize = 32;

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytemuck::bytes_of(&self.0));
    }

    #[inline(always)]
    fn zip<const UNIT: usize>(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        // SAFETY: `self` proves AVX2.
        let (low, high) = unsafe {
            match UNIT {
                1 => (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)),
                2 => (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)),
                4 => (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)),
                _ => (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)),
            }
        };
        [Self(low), Self(high)]
    }

    #[inline(always)]
    fn shift_left(self, bits: i32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: i32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits)) })
    }
}

#[cfg(planes)]
token!(Avx2, has_avx2, Ymm: "avx2");

#[cfg(planes)]
impl vector::Shuffle for Avx2 {
    binary!(Ymm: shuffle = _mm256_shuffle_epi8);
}

#[cfg(planes)]
impl vector::Arithmetic for Avx2 {
    binary!(Ymm: saturating_add = _mm256_adds_epu8, wrapping_add = _mm256_add_epi8, min = _mm256_min_epu8);
}

#[cfg(planes)]
token!(Gfni256, has_gfni, Ymm: "avx2", "gfni");

#[cfg(planes)]
impl vector::Shuffle for Gfni256 {
    binary!(Ymm: shuffle = _mm256_shuffle_epi8);
}

#[cfg(planes)]
impl vector::Gfni for Gfni256 {
    binary!(Ymm:
        aes_mul = _mm256_gf2p8mul_epi8,
        affine = _mm256_gf2p8affine_epi64_epi8::<0>,
        affine_of_inverse = _mm256_gf2p8affineinv_epi64_epi8::<0>
    );
}

#[cfg(carryless)]
token!(Vpclmul256, has_vpclmul, Ymm: "avx2", "vpclmulqdq");

#[cfg(carryless)]
impl vector::Clmul for Vpclmul256 {
    binary!(Ymm:
        clmul_low = _mm256_clmulepi64_epi128::<0x00>,
        clmul_high = _mm256_clmulepi64_epi128::<0x11>
    );
}
