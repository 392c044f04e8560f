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
// the VEX encoding, since the legacy one would stall a caller's AVX code on some CPUs. In a build
// for the CPU the check is a constant.
#[cfg(carryless)]
detected_token!(InlineClmul, has_vex_pclmul, Xmm: "avx", "pclmulqdq");

/// One instruction on vector registers, whose first operand is its result.
#[cfg(carryless)]
macro_rules! instruction {
    ($text:literal, $($input:expr),+) => {{
        let result;
        // SAFETY: an `InlineClmul` proves that the CPU has AVX and PCLMULQDQ. Only `result` is written.
        unsafe {
            core::arch::asm!(
                $text, lateout(xmm_reg) result, $(in(xmm_reg) $input,)+
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        result
    }};
}

// A word enters and leaves as `f64`, so that a chain of products stays in the vector registers.
#[cfg(carryless)]
impl cpu::Clmul for InlineClmul {
    #[inline(always)]
    fn clmul_low(self, a: Xmm, b: Xmm) -> Xmm {
        Xmm(instruction!("vpclmulqdq {}, {}, {}, 0", a.0, b.0))
    }

    #[inline(always)]
    fn clmul_high(self, a: Xmm, b: Xmm) -> Xmm {
        Xmm(instruction!("vpclmulqdq {}, {}, {}, 0x11", a.0, b.0))
    }

    #[inline(always)]
    fn clmul_words(self, a: u64, b: u64) -> Xmm {
        Xmm(instruction!("vpclmulqdq {}, {}, {}, 0", f64::from_bits(a), f64::from_bits(b)))
    }

    #[inline(always)]
    fn first_word(self, vector: Xmm) -> u64 {
        f64::to_bits(instruction!("vmovdqa {}, {}", vector.0))
    }
}
