//! The choice of a method for each product.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_core::{Field, Gf64, slice};

use super::{add_to, fft};
use crate::costs::{Work, cost_of_each};
use crate::working::{from_gf64, to_gf64};

/// The products by constants that a transform makes for each coefficient, at the lengths where it
/// starts to win.
const TRANSFORM_SCALINGS: u64 = 56;

/// The longest short factor for which the schoolbook method wins.
pub(super) fn schoolbook_limit<T: Field>() -> usize {
    let own = cost_of_each::<T>(Work::Scaling);
    let transformed = if works_in_gf64::<T>() { cost_of_each::<Gf64>(Work::Scaling) } else { own };
    (TRANSFORM_SCALINGS * transformed / own) as usize
}

/// A narrow field has too few points of its own.
fn works_in_gf64<T: Field>() -> bool {
    let is_cheaper = cost_of_each::<Gf64>(Work::Product) < cost_of_each::<T>(Work::Product);
    T::BITS < 32 || (T::BITS <= 64 && is_cheaper)
}

/// All `a.len() + b.len() - 1` coefficients of the product, or none if a factor has none.
pub(super) fn product<T: Field>(a: &[T], b: &[T]) -> Vec<T> {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if short.is_empty() {
        return Vec::new();
    }
    if short.len() <= schoolbook_limit::<T>() {
        return schoolbook(short, long);
    }
    if works_in_gf64::<T>() {
        let wide = by_transforms(to_gf64(short), to_gf64(long));
        return from_gf64(&wide);
    }
    by_transforms(short.to_vec(), long.to_vec())
}

/// A transform is sized by the short factor, and is not doubled for a few coefficients more.
fn by_transforms<T: Field>(short: Vec<T>, long: Vec<T>) -> Vec<T> {
    let len = short.len() + long.len() - 1;
    let size = (len - len / 8).min(4 * short.len()).next_power_of_two();
    if len <= size {
        return fft::product(short, long);
    }
    let piece = size + 1 - short.len();
    let mut sum = vec![T::ZERO; len];
    for (i, part) in long.chunks(piece).enumerate() {
        add_to(&mut sum[i * piece..], &product(&short, part));
    }
    sum
}

fn schoolbook<T: Field>(short: &[T], long: &[T]) -> Vec<T> {
    const CACHED: usize = 2048;
    let mut sum = vec![T::ZERO; short.len() + long.len() - 1];
    for (i, part) in long.chunks(CACHED).enumerate() {
        for (shift, &c) in (i * CACHED..).zip(short) {
            slice::add_scaled(&mut sum[shift..][..part.len()], part, c);
        }
    }
    sum
}

/// The square, which in characteristic two has no cross terms.
pub(super) fn square<T: Field>(a: &[T]) -> Vec<T> {
    let mut squares = a.to_vec();
    slice::square(&mut squares);
    squares.into_iter().flat_map(|c| [c, T::ZERO]).collect()
}
