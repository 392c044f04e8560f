//! A `u128` lives in two general registers, unless every step of a chain treats it as a vector.

#[cfg(all(carryless, target_arch = "x86_64"))]
use core::arch::{asm, x86_64::*};

#[inline(always)]
pub(crate) fn xor(a: u128, b: u128) -> u128 {
    #[cfg(all(carryless, target_arch = "x86_64"))]
    // SAFETY: this build assumes SSE2.
    return bytemuck::cast(unsafe { _mm_xor_si128(bytemuck::cast(a), bytemuck::cast(b)) });
    #[cfg(not(all(carryless, target_arch = "x86_64")))]
    return a ^ b;
}

/// Gives `x` back, from a vector register if it fills one.
#[cfg(carryless)]
#[inline(always)]
pub(super) fn as_vector<T: bytemuck::Pod>(x: T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Ok(mut x) = bytemuck::try_cast::<T, __m128i>(x) {
        // SAFETY: there is no instruction.
        unsafe {
            asm!("/* {} */", inout(xmm_reg) x, options(pure, nomem, nostack, preserves_flags))
        };
        return bytemuck::cast(x);
    }
    x
}
