//! What the kernels ask of an instruction set.

#[cfg(vectors)]
use {
    bytemuck::Pod,
    core::ops::{BitAnd, BitXor},
};

/// A token that proves that the CPU has some instructions.
pub(crate) trait Cpu: Copy + Sync + 'static {
    const HAS_MASKS: bool = false;

    /// Runs `kernel` inside a function that is compiled with those instructions.
    ///
    /// An intrinsic inlines only into such a function. So everything between this call and the
    /// intrinsics is always inlined, closures included.
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// Moves at most a register's bytes, on a CPU that has masks. Where `to` is longer than `from`,
    /// it gets zeros.
    #[inline(always)]
    fn copy_masked(self, _to: &mut [u8], _from: &[u8]) {}

    /// Marks a piece that many kernels use. It is optimised once, as a function, and is then inlined
    /// if it is short. That saves most of the time that the crate would take to compile.
    #[cfg(vectors)]
    #[inline(always)]
    fn compile_once<R>(self, piece: impl FnOnce() -> R) -> R {
        self.enter(piece)
    }
}

/// The CPU that has no special instructions.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

/// A register. Only a CPU token can make one, so its methods need no further proof.
///
/// It consists of 16-byte lanes, and only a zip of whole lanes moves data between them.
#[cfg(vectors)]
pub(crate) trait Vector: Copy + BitXor<Output = Self> + BitAnd<Output = Self> {
    const BYTES: usize;
    /// A register's worth of bytes: `Bytes` is unaligned, and `Aligned` is aligned like a register.
    type Bytes: Pod;
    type Aligned: Pod;

    fn store(self, bytes: &mut Self::Bytes);

    /// Interleaves units of `UNIT` bytes: those of each lane's low half, then of its high half.
    /// Units of 16 bytes are those of the whole register, which must have several.
    fn zip<const UNIT: usize>(self, other: Self) -> [Self; 2];

    /// Shifts each 64-bit word.
    fn shift_left(self, bits: i32) -> Self;

    /// Shifts each 64-bit word.
    fn shift_right(self, bits: i32) -> Self;
}

#[cfg(vectors)]
pub(crate) type Bytes<C> = <<C as Simd>::Vector as Vector>::Bytes;

/// A CPU with vector registers.
#[cfg(vectors)]
pub(crate) trait Simd: Cpu {
    type Vector: Vector;

    fn load(self, bytes: &Bytes<Self>) -> Self::Vector;

    /// Fills every lane.
    fn broadcast(self, lane: &[u8; 16]) -> Self::Vector;
}

/// A CPU with byte shuffles.
#[cfg(planes)]
pub(crate) trait Shuffle: Simd {
    /// Looks up each byte of `indices` in its lane of `table`. An index is below 16, or at least
    /// 128 to give zero.
    fn shuffle(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;

    /// Marks a result that should be finished before other work starts. Only speed depends on it.
    #[inline(always)]
    fn settle(self, result: Self::Vector) -> Self::Vector {
        result
    }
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

    /// Like `affine`, but first inverts each byte of `x` in the AES field.
    fn affine_of_inverse(self, x: Self::Vector, matrix: Self::Vector) -> Self::Vector;
}

/// A CPU with carry-less multiplication.
#[cfg(carryless)]
pub(crate) trait Clmul: Simd {
    /// Fills each lane with the 128-bit product of its low words.
    fn clmul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Fills each lane with the 128-bit product of its high words.
    fn clmul_high(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Fills the first lane with the product of two words.
    #[inline(always)]
    fn clmul_words(self, a: u64, b: u64) -> Self::Vector {
        let lane = |word| self.broadcast(&bytemuck::cast([word, 0]));
        self.clmul_low(lane(a), lane(b))
    }

    #[inline(always)]
    fn first_word(self, vector: Self::Vector) -> u64 {
        let mut words = [0; 8];
        vector.store(&mut bytemuck::cast_slice_mut(&mut words)[0]);
        words[0]
    }
}

/// The XOR of a register's lanes.
#[cfg(vectors)]
#[inline(always)]
pub(super) fn sum_of_lanes<V: Vector>(mut vector: V) -> u128 {
    for _ in 0..(V::BYTES / 16).ilog2() {
        let [low, high] = vector.zip::<16>(vector);
        vector = low ^ high;
    }
    first_lane(vector)
}

#[cfg(vectors)]
#[inline(always)]
pub(super) fn first_lane<V: Vector>(vector: V) -> u128 {
    let mut lanes = [0_u128; 4];
    vector.store(&mut bytemuck::cast_slice_mut(&mut lanes)[0]);
    lanes[0]
}

/// Aligns the caller's stack frame. LLVM may otherwise spill registers to unaligned places, which a
/// load cannot take from the pending store. Half of all processes then run a third slower.
#[inline(always)]
pub(super) fn align_spills() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code, reason = "it only takes room")] u8);

    core::hint::black_box(&mut core::mem::MaybeUninit::<Line>::uninit());
}
