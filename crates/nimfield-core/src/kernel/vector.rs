//! What the kernels ask of an instruction set.

use core::ops::{BitAnd, BitXor};

use super::Cpu;

/// A register. Only a CPU token can make one, so its methods need no further proof.
///
/// It consists of 16-byte lanes, and no operation moves data between lanes.
pub(crate) trait Vector: Copy + BitXor<Output = Self> + BitAnd<Output = Self> {
    const BYTES: usize;

    /// Writes the first `BYTES` of `bytes`.
    fn store(self, bytes: &mut [u8]);

    /// Interleaves units of `UNIT` bytes: those of each lane's low half, then of its high half.
    fn zip<const UNIT: usize>(self, other: Self) -> [Self; 2];

    /// Shifts each 64-bit word.
    #[cfg_attr(not(carryless), allow(dead_code, reason = "only the reduction shifts left"))]
    fn shift_left(self, bits: i32) -> Self;

    /// Shifts each 64-bit word.
    fn shift_right(self, bits: i32) -> Self;
}

/// A CPU with vector registers.
pub(crate) trait Simd: Cpu {
    type Vector: Vector;

    /// Reads the first `Vector::BYTES` of `bytes`.
    fn load(self, bytes: &[u8]) -> Self::Vector;

    /// Fills every lane.
    fn broadcast(self, lane: &[u8; 16]) -> Self::Vector;
}

/// A CPU with byte shuffles.
#[cfg(planes)]
pub(crate) trait Shuffle: Simd {
    /// Looks up each byte of `indices` in its lane of `table`. An index is below 16, or at least
    /// 128 to give zero.
    fn shuffle(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;
}

/// A CPU with unsigned arithmetic on bytes.
#[cfg(planes)]
pub(crate) trait Arithmetic: Shuffle {
    fn saturating_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn wrapping_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
}

/// A CPU that computes in the 8-bit field of AES.
#[cfg(all(planes, target_arch = "x86_64"))]
pub(crate) trait Gfni: Shuffle {
    fn aes_mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Applies the bit matrix in each word of `matrix` to the bytes in that word of `x`.
    fn affine(self, x: Self::Vector, matrix: Self::Vector) -> Self::Vector;

    /// The same, applied to the bytes' inverses.
    fn affine_of_inverse(self, x: Self::Vector, matrix: Self::Vector) -> Self::Vector;
}

/// A CPU with carry-less multiplication.
#[cfg(carryless)]
pub(crate) trait Clmul: Simd {
    /// Fills each lane with the 128-bit product of its low words.
    fn clmul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Fills each lane with the 128-bit product of its high words.
    fn clmul_high(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
}

/// The XOR of the elements that a register holds.
#[inline(always)]
pub(super) fn sum_of_elements<T: crate::Field, V: Vector>(vector: V) -> T {
    let mut elements = [T::ZERO; 64];
    let elements = &mut elements[..V::BYTES / size_of::<T>()];
    vector.store(bytemuck::cast_slice_mut(elements));
    elements.iter().copied().sum()
}
