//! 256-bit registers: AVX2, alone or with GFNI or VPCLMULQDQ.

use core::arch::x86_64::*;

use crate::kernel::cpu::{self, Vector};

register! {
    /// Every token that makes one has AVX2.
    Ymm(__m256i),
    xor: _mm256_xor_si256,
    and: _mm256_and_si256,
    shifts: [_mm256_sll_epi64, _mm256_srl_epi64],
    zips: [
        1 => _mm256_unpacklo_epi8, _mm256_unpackhi_epi8;
        2 => _mm256_unpacklo_epi16, _mm256_unpackhi_epi16;
        4 => _mm256_unpacklo_epi32, _mm256_unpackhi_epi32;
        8 => _mm256_unpacklo_epi64, _mm256_unpackhi_epi64;
        16 => _mm256_permute2x128_si256::<0x20>, _mm256_permute2x128_si256::<0x31>;
    ]
}

#[cfg(planes)]
detected_token!(Avx2, has_avx2, Ymm: "avx2");

#[cfg(planes)]
impl cpu::Shuffle for Avx2 {
    binary!(Ymm: shuffle = _mm256_shuffle_epi8);
}

#[cfg(planes)]
impl cpu::Arithmetic for Avx2 {
    binary!(Ymm: saturating_add = _mm256_adds_epu8, wrapping_add = _mm256_add_epi8, min = _mm256_min_epu8);
}

#[cfg(planes)]
detected_token!(Gfni256, has_gfni, Ymm: "avx2", "gfni");

#[cfg(planes)]
impl cpu::Shuffle for Gfni256 {
    binary!(Ymm: shuffle = _mm256_shuffle_epi8);
}

#[cfg(planes)]
impl cpu::Gfni for Gfni256 {
    binary!(Ymm:
        aes_mul = _mm256_gf2p8mul_epi8,
        affine = _mm256_gf2p8affine_epi64_epi8::<0>,
        affine_of_inverse = _mm256_gf2p8affineinv_epi64_epi8::<0>
    );
}

#[cfg(carryless)]
detected_token!(Vpclmul256, has_vpclmul, Ymm: "avx2", "vpclmulqdq");

#[cfg(carryless)]
impl cpu::Clmul for Vpclmul256 {
    binary!(Ymm:
        clmul_low = _mm256_clmulepi64_epi128::<0x00>,
        clmul_high = _mm256_clmulepi64_epi128::<0x11>
    );
}

// The multiplier takes one lane at a time, but the reduction takes both.
#[cfg(all(planes, carryless))]
detected_token!(Pclmul256, has_pclmul, Ymm: "avx2", "pclmulqdq");

#[cfg(all(planes, carryless))]
impl Pclmul256 {
    #[inline(always)]
    fn clmul<const WORDS: i32>(self, Ymm(a): Ymm, Ymm(b): Ymm) -> Ymm {
        let [[a0, a1], [b0, b1]]: [[__m128i; 2]; 2] = bytemuck::cast([a, b]);
        // SAFETY: `self` proves that the CPU has AVX2 and PCLMULQDQ.
        Ymm(unsafe {
            _mm256_set_m128i(
                _mm_clmulepi64_si128::<WORDS>(a1, b1),
                _mm_clmulepi64_si128::<WORDS>(a0, b0),
            )
        })
    }
}

#[cfg(all(planes, carryless))]
impl cpu::Clmul for Pclmul256 {
    #[inline(always)]
    fn clmul_low(self, a: Ymm, b: Ymm) -> Ymm {
        self.clmul::<0x00>(a, b)
    }

    #[inline(always)]
    fn clmul_high(self, a: Ymm, b: Ymm) -> Ymm {
        self.clmul::<0x11>(a, b)
    }
}
