//! 512-bit registers: AVX-512BW, alone or with GFNI or VPCLMULQDQ.

use core::arch::x86_64::*;

use crate::kernel::cpu::{self, Vector};

register! {
    /// Every token that makes one has AVX-512BW.
    Zmm(__m512i),
    xor: _mm512_xor_si512,
    and: _mm512_and_si512,
    shifts: [_mm512_sll_epi64, _mm512_srl_epi64],
    zips: [
        1 => _mm512_unpacklo_epi8, _mm512_unpackhi_epi8;
        2 => _mm512_unpacklo_epi16, _mm512_unpackhi_epi16;
        4 => _mm512_unpacklo_epi32, _mm512_unpackhi_epi32;
        8 => _mm512_unpacklo_epi64, _mm512_unpackhi_epi64;
        16 => zip_lanes::<0>, zip_lanes::<4>;
    ]
}

/// Two lanes of each register in turn, from this word on.
#[inline]
#[target_feature(enable = "avx512f")]
fn zip_lanes<const FIRST: i64>(a: __m512i, b: __m512i) -> __m512i {
    let words =
        _mm512_add_epi64(_mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11), _mm512_set1_epi64(FIRST));
    _mm512_permutex2var_epi64(a, words, b)
}

macro_rules! masks {
    () => {
        const HAS_MASKS: bool = true;

        #[inline(always)]
        fn copy_masked(self, to: &mut [u8], from: &[u8]) {
            let mask = |len: usize| !u64::MAX.unbounded_shl(len.min(64) as u32);
            // SAFETY: `self` proves AVX-512BW, and the masks leave out every byte past each slice.
            unsafe {
                let x = _mm512_maskz_loadu_epi8(mask(from.len()), from.as_ptr().cast());
                _mm512_mask_storeu_epi8(to.as_mut_ptr().cast(), mask(to.len()), x);
            }
        }
    };
}

#[cfg(planes)]
detected_token!(Avx512, has_avx512, Zmm: "avx512f", "avx512bw"; masks);

#[cfg(planes)]
impl cpu::Shuffle for Avx512 {
    binary!(Zmm: shuffle = _mm512_shuffle_epi8);
}

#[cfg(planes)]
impl cpu::Arithmetic for Avx512 {
    binary!(Zmm: saturating_add = _mm512_adds_epu8, wrapping_add = _mm512_add_epi8, min = _mm512_min_epu8);
}

#[cfg(planes)]
detected_token!(Gfni512, has_gfni, Zmm: "avx512f", "avx512bw", "gfni"; masks);

#[cfg(planes)]
impl cpu::Shuffle for Gfni512 {
    binary!(Zmm: shuffle = _mm512_shuffle_epi8);
}

#[cfg(planes)]
impl cpu::Gfni for Gfni512 {
    binary!(Zmm:
        aes_mul = _mm512_gf2p8mul_epi8,
        affine = _mm512_gf2p8affine_epi64_epi8::<0>,
        affine_of_inverse = _mm512_gf2p8affineinv_epi64_epi8::<0>
    );
}

#[cfg(carryless)]
detected_token!(Vpclmul512, has_vpclmul, Zmm: "avx512f", "avx512bw", "vpclmulqdq"; masks);

#[cfg(carryless)]
impl cpu::Clmul for Vpclmul512 {
    binary!(Zmm:
        clmul_low = _mm512_clmulepi64_epi128::<0x00>,
        clmul_high = _mm512_clmulepi64_epi128::<0x11>
    );
}
