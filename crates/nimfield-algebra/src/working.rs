//! Moving between a caller's field and `Gf64`, where long computations are fastest.

use alloc::vec;
use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_bulk::threads;
use nimfield_core::internal::is_nimber;
use nimfield_core::{Backend, Field, Gf64, Nim64};

/// Narrow nimbers pass through a buffer of this many wide ones.
const CHUNK: usize = 256;
/// Fewer elements than this are converted one at a time.
const FEW: usize = 24;

/// The images of `xs` under the embedding of `T`, which has at most 64 bits, in `Gf64`.
pub(crate) fn to_gf64<T: Field>(backend: Backend, xs: &[T]) -> Vec<Gf64> {
    assert!(T::BITS <= 64, "only fields of at most 64 bits lie inside Gf64");
    if !is_nimber::<T>() {
        return cast_slice(xs).to_vec();
    }
    if xs.len() < FEW {
        return xs.iter().map(|x| Nim64::from_low_bits(x.get().into()).into()).collect();
    }
    let mut out = vec![Gf64::ZERO; xs.len()];
    if T::BITS == 64 {
        backend.to_gf64(&mut out, cast_slice(xs));
        return out;
    }
    let mut wide = [Nim64::ZERO; CHUNK];
    for (out, xs) in out.chunks_mut(CHUNK).zip(xs.chunks(CHUNK)) {
        wide.iter_mut().zip(xs).for_each(|(wide, x)| *wide = Nim64::from_low_bits(x.get().into()));
        backend.to_gf64(out, &wide[..xs.len()]);
    }
    out
}

/// Undoes [`to_gf64`]. Each of `xs` lies in the image of `T`.
pub(crate) fn from_gf64<T: Field>(backend: Backend, xs: &[Gf64]) -> Vec<T> {
    assert!(T::BITS <= 64, "only fields of at most 64 bits lie inside Gf64");
    if !is_nimber::<T>() {
        return cast_slice(xs).to_vec();
    }
    if xs.len() < FEW {
        return xs.iter().map(|&x| T::from_low_bits(Nim64::from(x).get().into())).collect();
    }
    let mut out = vec![T::ZERO; xs.len()];
    if T::BITS == 64 {
        backend.to_nim64(cast_slice_mut(&mut out), xs);
        return out;
    }
    let mut wide = [Nim64::ZERO; CHUNK];
    for (out, xs) in out.chunks_mut(CHUNK).zip(xs.chunks(CHUNK)) {
        backend.to_nim64(&mut wide[..xs.len()], xs);
        out.iter_mut().zip(&wide).for_each(|(out, x)| *out = T::from_low_bits(x.get().into()));
    }
    out
}

/// From a polynomial basis to the nimbers of its width. Their bits are kept in `T`.
pub(crate) fn write_nimbers<T: Field>(backend: Backend, out: &mut [T], xs: &[T]) {
    if const { T::BITS == 64 } {
        backend.to_nim64(cast_slice_mut(out), cast_slice(xs));
    } else {
        backend.to_nim128(cast_slice_mut(out), cast_slice(xs));
    }
}

/// Undoes [`write_nimbers`].
pub(crate) fn write_polynomials<T: Field>(backend: Backend, out: &mut [T], xs: &[T]) {
    if const { T::BITS == 64 } {
        backend.to_gf64(cast_slice_mut(out), cast_slice(xs));
    } else {
        backend.to_gf128(cast_slice_mut(out), cast_slice(xs));
    }
}

/// The images of polynomials among the nimbers `N` of their width.
pub(crate) fn to_nimbers<T: Field, N: Field>(xs: &[T]) -> Vec<N> {
    let mut out = vec![N::ZERO; xs.len()];
    write_nimbers(threads::backend(), cast_slice_mut(&mut out), xs);
    out
}

/// Undoes [`to_nimbers`].
pub(crate) fn to_polynomials<T: Field, N: Field>(xs: &[N]) -> Vec<T> {
    let mut out = vec![T::ZERO; xs.len()];
    write_polynomials(threads::backend(), &mut out, cast_slice(xs));
    out
}
