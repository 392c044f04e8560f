//! 128-bit registers: SSSE3 and PCLMULQDQ.

use core::arch::x86_64::*;

use crate::kernel::cpu::{self, Vector};

register! {
    /// Its methods need SSE2 only, which every x86-64 CPU has.
    Xmm(__m128i),
    xor: _mm_xor_si128,
    and: _mm_and_si128,
    shifts: [_mm_sll_epi64, _mm_srl_epi64],
    zips: [
        1 => _mm_unpacklo_epi8, _mm_unpackhi_epi8;
        2 => _mm_unpacklo_epi16, _mm_unpackhi_epi16;
        4 => _mm_unpacklo_epi32, _mm_unpackhi_epi32;
        8 => _mm_unpacklo_epi64, _mm_unpackhi_epi64;
    ]
}

#[cfg(planes)]
detected_token!(Ssse3, has_ssse3, Xmm: "ssse3");

#[cfg(planes)]
impl cpu::Shuffle for Ssse3 {
    binary!(Xmm: shuffle = _mm_shuffle_epi8);
}

#[cfg(planes)]
impl cpu::Arithmetic for Ssse3 {
    binary!(Xmm: saturating_add = _mm_adds_epu8, wrapping_add = _mm_add_epi8, min = _mm_min_epu8);
}

#[cfg(carryless)]
detected_token!(Pclmul, has_pclmul, Xmm: "pclmulqdq");

#[cfg(carryless)]
impl cpu::Clmul for Pclmul {
    binary!(Xmm: clmul_low = _mm_clmulepi64_si128::<0x00>, clmul_high = _mm_clmulepi64_si128::<0x11>);
}

// A function with target features is never inlined into a default build, but `asm!` is. It takes
// the VEX encoding, since the legacy one would stall a caller's AVX code on some CPUs.
#[cfg(all(carryless, not(target_feature = "pclmulqdq")))]
detected_token!(InlineClmul, has_vex_pclmul, Xmm: "avx", "pclmulqdq");

#[cfg(all(carryless, not(target_feature = "pclmulqdq")))]
impl InlineClmul {
    #[inline(always)]
    fn clmul<const WORDS: u8>(self, a: Xmm, b: Xmm) -> Xmm {
        let product;
        // SAFETY: `self` proves that the CPU has AVX and PCLMULQDQ. Only the output is written.
        unsafe {
            core::arch::asm!(
                "vpclmulqdq {}, {}, {}, {}",
                lateout(xmm_reg) product, in(xmm_reg) a.0, in(xmm_reg) b.0, const WORDS,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        Xmm(product)
    }
}

#[cfg(all(carryless, not(target_feature = "pclmulqdq")))]
impl cpu::Clmul for InlineClmul {
    #[inline(always)]
    fn clmul_low(self, a: Xmm, b: Xmm) -> Xmm {
        self.clmul::<0x00>(a, b)
    }

    #[inline(always)]
    fn clmul_high(self, a: Xmm, b: Xmm) -> Xmm {
        self.clmul::<0x11>(a, b)
    }
}

// In a build for the CPU the check is a constant, and the intrinsic inlines.
#[cfg(all(carryless, target_feature = "pclmulqdq"))]
pub(crate) use Pclmul as InlineClmul;
