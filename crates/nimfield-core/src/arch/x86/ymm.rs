//! 256-bit registers: AVX2, alone or with GFNI or VPCLMULQDQ.

use core::arch::x86_64::*;

use crate::kernel::vector::{self, Vector};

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
    ]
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
