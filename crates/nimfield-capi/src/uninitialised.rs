//! Outputs that C may not have initialised. Most kernels take `&mut [T]`, so these are zeroed first.

use std::mem::MaybeUninit;

use bytemuck::Pod;
use nimfield::Field;

/// So much is zeroed at a time. It is still in the first-level cache when the kernel writes it.
const PIECE_BYTES: usize = 8 << 10;

#[inline(always)]
pub fn zeroed<T: Pod>(out: &mut [MaybeUninit<T>]) -> &mut [T] {
    out.fill(MaybeUninit::zeroed());
    // SAFETY: zero bytes are a value of any `Pod`.
    unsafe { out.assume_init_mut() }
}

/// Fills `out` by an element-wise `kernel`, on the calling thread.
#[inline(always)]
pub fn fill<T: Field, const N: usize>(
    out: &mut [MaybeUninit<T>],
    inputs: [&[T]; N],
    kernel: impl Fn(&mut [T], [&[T]; N]),
) {
    let step = PIECE_BYTES / size_of::<T>();
    for (index, piece) in out.chunks_mut(step).enumerate() {
        let inputs = inputs.map(|input| &input[index * step..][..piece.len()]);
        kernel(zeroed(piece), inputs);
    }
}
