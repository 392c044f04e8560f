//! The shapes of the slice operations: which arrays each reads and writes, and which may coincide.
//!
//! # Safety
//!
//! Every function here needs the caller's contract. It borrows all the arrays of a call together,
//! so the call must borrow no other.

use std::mem::MaybeUninit;

use crate::arrays::{Array, read};
use crate::element::Element;
use crate::in_place::{Input, separate};
use crate::status::Outcome;

/// An output that is only written, with its inputs.
pub enum Output<'a, T, const N: usize> {
    /// It is none of the inputs, and may be uninitialised.
    Fresh(&'a mut [MaybeUninit<T>], [&'a [T]; N]),
    /// It is also an input, and so is initialised.
    InPlace(&'a mut [T], [Input<'a, T>; N]),
}

/// The arrays of a weighted sum.
pub struct Combination<'a, T> {
    pub acc: &'a mut [T],
    pub terms: Vec<&'a [T]>,
    pub weights: &'a [T],
}

/// Checks inputs as long as the output. Each slice is disjoint from it.
#[inline(always)]
unsafe fn inputs<'a, T: Element, const N: usize>(
    out: Array<T>,
    starts: [*const T::C; N],
    len: usize,
) -> Outcome<[Input<'a, T>; N]> {
    let mut inputs = [None; N];
    for (input, start) in inputs.iter_mut().zip(starts) {
        let array = Array::of_elements(start, len)?;
        if array.address() != out.address() {
            out.check_apart(array)?;
            // SAFETY: the caller's contract. A call writes only to its output, which lies elsewhere.
            *input = Some(unsafe { array.read() });
        }
    }
    Ok(inputs)
}

/// For an operation that reads and writes `xs`.
#[inline(always)]
pub unsafe fn update<'a, T: Element, const N: usize>(
    xs: *mut T::C,
    starts: [*const T::C; N],
    len: usize,
) -> Outcome<(&'a mut [T], [Input<'a, T>; N])> {
    let xs = Array::of_elements(xs, len)?;
    // SAFETY: the caller's contract, and only `xs` is written.
    let inputs = unsafe { inputs(xs, starts, len) }?;
    // SAFETY: the caller's contract, and every slice in `inputs` is disjoint from `xs`.
    Ok((unsafe { xs.modify() }, inputs))
}

/// For an operation that only writes `out`.
#[inline(always)]
pub unsafe fn overwrite<'a, T: Element, const N: usize>(
    out: *mut T::C,
    starts: [*const T::C; N],
    len: usize,
) -> Outcome<Output<'a, T, N>> {
    let out = Array::of_elements(out, len)?;
    // SAFETY: the caller's contract, and only `out` is written.
    let inputs = unsafe { inputs(out, starts, len) }?;
    Ok(match separate(inputs) {
        // SAFETY: the caller's contract, and every slice in `inputs` is disjoint from `out`.
        Some(inputs) => Output::Fresh(unsafe { out.overwrite() }, inputs),
        // SAFETY: likewise, and as an input `out` is initialised.
        None => Output::InPlace(unsafe { out.modify() }, inputs),
    })
}

/// For an operation that updates `wide` from an array of another type, which must lie apart from it.
#[inline(always)]
pub unsafe fn update_from_subfield<'a, T: Element, S: Element>(
    wide: *mut T::C,
    narrow: *const S::C,
    len: usize,
) -> Outcome<(&'a mut [T], &'a [S])> {
    let (wide, narrow) = (Array::of_elements(wide, len)?, Array::of_elements(narrow, len)?);
    wide.check_apart(narrow)?;
    // SAFETY: the caller's contract, and the arrays are disjoint.
    Ok(unsafe { (wide.modify(), narrow.read()) })
}

/// For an operation that updates `acc` from `count` arrays and their weights, all apart from it.
pub unsafe fn update_from_terms<'a, T: Element>(
    acc: *mut T::C,
    starts: *const *const T::C,
    weights: *const T::C,
    count: usize,
    len: usize,
) -> Outcome<Combination<'a, T>> {
    let (acc, starts) = (Array::of_elements(acc, len)?, Array::new(starts, count)?);
    let apart = |start, len| {
        acc.check_apart(Array::<T>::of_elements(start, len)?)?;
        // SAFETY: the caller's contract. The call writes only to `acc`, which lies elsewhere.
        unsafe { read::<T>(start, len) }
    };
    let weights = apart(weights, count)?;
    let mut terms = Vec::new();
    terms.try_reserve_exact(count)?;
    // SAFETY: the caller's contract, and nothing is written yet.
    for &start in unsafe { starts.read() } {
        terms.push(apart(start, len)?);
    }
    // SAFETY: the caller's contract, and every slice in use is disjoint from `acc`.
    Ok(Combination { acc: unsafe { acc.modify() }, terms, weights })
}
