//! WebAssembly: its 128-bit SIMD.
//!
//! An engine refuses a whole module that holds an unknown instruction, so nothing can be detected.
//! This file is compiled only with `-C target-feature=+simd128`.

use core::arch::wasm32::*;

use crate::arch::token::Token;
use crate::kernel::cpu::{self, Bytes, Vector};
use crate::kernel::planes::nibbles::Nibbles;

backends! {
    planes: [Simd128 by Nibbles];
    carryless: [];

    "simd128": planes [Simd128, Simd128];
}

#[derive(Clone, Copy)]
pub(crate) struct V128(v128);

bitwise!(V128: BitXor::bitxor = v128_xor, BitAnd::bitand = v128_and);

impl Vector for V128 {
    const BYTES: usize = 16;
    type Bytes = [u8; 16];
    type Aligned = v128;

    #[inline(always)]
    fn store(self, bytes: &mut Self::Bytes) {
        *bytes = bytemuck::must_cast(self.0);
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn zip<const UNIT: usize>(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        let [low, high] = match UNIT {
            1 => [
                u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
                u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
            ],
            2 => [
                u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b),
                u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b),
            ],
            4 => [u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<2, 6, 3, 7>(a, b)],
            _ => [u64x2_shuffle::<0, 2>(a, b), u64x2_shuffle::<1, 3>(a, b)],
        };
        [Self(low), Self(high)]
    }

    #[inline(always)]
    fn shift_left(self, bits: i32) -> Self {
        Self(u64x2_shl(self.0, bits as u32))
    }

    #[inline(always)]
    fn shift_right(self, bits: i32) -> Self {
        Self(u64x2_shr(self.0, bits as u32))
    }
}

token!(Simd128, V128: "simd128" if true);

impl cpu::Shuffle for Simd128 {
    binary!(V128: shuffle = u8x16_swizzle);

    /// An engine may start all the products of a basic block at once, and then spends half its
    /// instructions on spills. A branch that is never taken ends the block.
    #[inline(always)]
    fn settle(self, result: V128) -> V128 {
        static NEVER: bool = false;
        // SAFETY: the pointer comes from a reference.
        if unsafe { core::ptr::read_volatile(&NEVER) } {
            core::hint::black_box(result);
        }
        result
    }
}

impl cpu::Arithmetic for Simd128 {
    binary!(V128: saturating_add = u8x16_add_sat, wrapping_add = u8x16_add, min = u8x16_min);
}
