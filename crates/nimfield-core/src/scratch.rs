//! Room on the stack that costs only as much as is used of it.

use core::mem::MaybeUninit;

use bytemuck::{Pod, cast_slice_mut};

/// With its operands, a chunk of this size stays in a first-level cache.
const CHUNK_BYTES: usize = 4096;

#[repr(align(64))]
pub(crate) struct Scratch([MaybeUninit<u8>; CHUNK_BYTES]);

impl Scratch {
    /// Give each its own `let`: in an unoptimised build, a call or a tuple leaves copies on the stack.
    pub(crate) const EMPTY: Self = Self([MaybeUninit::uninit(); CHUNK_BYTES]);

    #[inline(always)]
    pub(crate) fn copy_of<T: Pod>(&mut self, bytes: &[u8]) -> &mut [T] {
        cast_slice_mut(self.0[..bytes.len()].write_copy_of_slice(bytes))
    }

    #[inline(always)]
    pub(crate) fn zeros<T: Pod>(&mut self, len: usize) -> &mut [T] {
        static ZEROS: [u8; CHUNK_BYTES] = [0; CHUNK_BYTES];
        self.copy_of(&ZEROS[..len * size_of::<T>()])
    }
}

/// The elements in a chunk.
pub(crate) const fn chunk_len<T>() -> usize {
    CHUNK_BYTES / size_of::<T>()
}
