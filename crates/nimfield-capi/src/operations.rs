//! The operations whose inputs may be their output. With `BULK`, long ones use rayon's pool.

use std::mem::MaybeUninit;

use bytemuck::cast_slice;
use nimfield::{Field, bulk, slice};
use rayon::prelude::*;

use crate::arrays::Input;

/// Elements copied at a time, for a kernel that cannot work in place. The copy stays in L1.
const COPY_LEN: usize = 1024;

/// From this size on, threads share the in-place work that `bulk` has no function for.
const MIN_SHARED_BYTES: usize = 1 << 20;

/// Elements that a thread takes at a time.
const PIECE_LEN: usize = 16 * COPY_LEN;

/// `out[i] = a[i] + b[i]`.
#[inline(always)]
pub fn add<T: Field, const BULK: bool>(out: &mut [T], [a, b]: [Input<T>; 2]) {
    match (a, b) {
        (Some(a), Some(b)) if BULK => bulk::add(out, a, b),
        (Some(a), Some(b)) => slice::add(out, a, b),
        (Some(other), None) | (None, Some(other)) => in_pieces::<T, BULK>(out, |start, piece| {
            piece.iter_mut().zip(&other[start..]).for_each(|(sum, &x)| *sum += x);
        }),
        (None, None) => out.fill(T::ZERO),
    }
}

/// `out[i] = a[i] * b[i]`.
#[inline(always)]
pub fn mul<T: Field, const BULK: bool>(out: &mut [T], [a, b]: [Input<T>; 2]) {
    match (a, b) {
        (Some(a), Some(b)) if BULK => bulk::mul(out, a, b),
        (Some(a), Some(b)) => slice::mul(out, a, b),
        (Some(other), None) | (None, Some(other)) if BULK => bulk::mul_assign(out, other),
        (Some(other), None) | (None, Some(other)) => slice::mul_assign(out, other),
        (None, None) => in_pieces::<T, BULK>(out, |_, piece| with_copy(piece, slice::mul_assign)),
    }
}

/// `xs[i] *= c`.
#[inline(always)]
pub fn scale<T: Field, const BULK: bool>(xs: &mut [T], c: T) {
    if BULK { bulk::scale(xs, c) } else { slice::scale(xs, c) }
}

/// `acc[i] += xs[i] * c`.
#[inline(always)]
pub fn add_scaled<T: Field, const BULK: bool>(acc: &mut [T], xs: Input<T>, c: T) {
    match xs {
        Some(xs) if BULK => bulk::add_scaled(acc, xs, c),
        Some(xs) => slice::add_scaled(acc, xs, c),
        // x + x c = x (1 + c)
        None => scale::<T, BULK>(acc, T::ONE + c),
    }
}

/// Changes basis by `kernel`. `xs` has the output's type, but holds the bits of `S`.
#[inline(always)]
pub fn convert<T: Field, S: Field>(out: &mut [T], xs: Input<T>, kernel: impl Fn(&mut [T], &[S])) {
    match xs {
        Some(xs) => kernel(out, cast_slice(xs)),
        None => with_copy(out, |piece, copy| kernel(piece, cast_slice(copy))),
    }
}

/// Gives `kernel` each piece of `xs` with its starting index.
#[inline(always)]
fn in_pieces<T: Field, const BULK: bool>(xs: &mut [T], kernel: impl Fn(usize, &mut [T]) + Sync) {
    if BULK && size_of_val(xs) >= MIN_SHARED_BYTES {
        let pieces = xs.par_chunks_mut(PIECE_LEN).enumerate();
        pieces.for_each(|(i, piece)| kernel(i * PIECE_LEN, piece));
    } else {
        kernel(0, xs);
    }
}

/// Gives `kernel` each piece of `xs` with a copy of it.
// Out of line, so that the other cases do not pay for its stack frame.
#[inline(never)]
fn with_copy<T: Field>(xs: &mut [T], kernel: impl Fn(&mut [T], &[T])) {
    let mut buffer = [MaybeUninit::uninit(); COPY_LEN];
    for piece in xs.chunks_mut(COPY_LEN) {
        let copy = buffer[..piece.len()].write_copy_of_slice(piece);
        kernel(piece, copy);
    }
}
