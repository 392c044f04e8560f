//! Pieces of a slice at equal distances. Checking the bounds of each would take longer than moving it.

use core::marker::PhantomData;

use bytemuck::Pod;

/// `count` values of `T` that start `step` apart, and may overlap. `B` is a slice of bytes.
pub(crate) struct Spaced<B, T>(B, [usize; 2], PhantomData<T>);

impl<B: AsRef<[u8]>, T> Spaced<B, T> {
    #[inline(always)]
    pub(crate) fn new(bytes: B, [count, step]: [usize; 2]) -> Self {
        let last = count.saturating_sub(1).saturating_mul(step);
        assert!(last.saturating_add(size_of::<T>()) <= bytes.as_ref().len());
        Self(bytes, [count, step], PhantomData)
    }
}

impl<T: Pod> Spaced<&[u8], T> {
    /// Past the count, the first piece.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> T {
        let start = if index < self.1[0] { index * self.1[1] } else { 0 };
        // SAFETY: `new` has checked the last piece, and any bytes are a `T`.
        unsafe { self.0.as_ptr().add(start).cast::<T>().read_unaligned() }
    }
}

impl<T: Pod> Spaced<&mut [u8], T> {
    /// Past the count, nothing is written.
    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, piece: T) {
        if index < self.1[0] {
            // SAFETY: `new` has checked the last piece, and a `T` has no padding.
            unsafe { self.0.as_mut_ptr().add(index * self.1[1]).cast::<T>().write_unaligned(piece) }
        }
    }
}
