//! The operations whose inputs may be their output. With `BULK`, long ones use rayon's pool.

use std::mem::MaybeUninit;

use bytemuck::cast_slice;
use nimfield::{Field, bulk, slice};

use crate::arrays::Input;

/// Elements copied at a time, for a kernel that cannot work in place. The copy stays in L1.
const COPY_LEN: usize = 1024;

/// `out[i] = a[i] + b[i]`.
#[inline(always)]
pub fn add<T: Field, const BULK: bool>(out: &mut [T], [a, b]: [Input<T>; 2]) {
    match (a, b) {
        (Some(a), Some(b)) if BULK => bulk::add(out, a, b),
        (Some(a), Some(b)) => slice::add(out, a, b),
        (Some(other), None) | (None, Some(other)) if BULK => bulk::add_assign(out, other),
        (Some(other), None) | (None, Some(other)) => slice::add_assign(out, other),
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
        (None, None) if BULK => bulk::square(out),
        (None, None) => slice::square(out),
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
