//! A hint to the cache.

/// Starts to fetch what lies `ahead` bytes past `start`, which may be any address.
#[inline(always)]
pub fn prefetch<T>(start: *const T, ahead: usize) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the build assumes SSE, and a prefetch has no effect but on speed.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(start.wrapping_byte_add(ahead).cast());
    }
    let _ = (start, ahead);
}
