//! The choice of a method for each product.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_bulk::{self as bulk, threads};
use nimfield_core::{Field, Nim8, Nim16, Nim64, Nim128, internal};

use super::{add_to, by_transform};
use crate::costs::{Work, cost, cost_of_each};

/// The longest short factor for which the schoolbook method wins.
pub(super) fn schoolbook_limit<T: Field>() -> usize {
    let product = match T::BITS {
        8 => cost_of_each::<Nim16>(Work::Product),
        64 => cost_of_each::<Nim64>(Work::Product),
        128 => cost_of_each::<Nim128>(Work::Product),
        _ => cost_of_each::<T>(Work::Product),
    };
    // For each coefficient: the transforms, and a call or two of short sums to change basis.
    let products = if internal::planes(threads::backend()).is_some() { 10 } else { 30 };
    let by_transform = products * product + 3 * cost::<Nim8>(Work::Sum, 1) / 2;
    (by_transform / cost_of_each::<T>(Work::Scaling)) as usize
}

/// All `a.len() + b.len() - 1` coefficients of the product, or none if a factor has none.
pub(super) fn product<T: Field>(a: &[T], b: &[T]) -> Vec<T> {
    // Past 2^16 points, bytes are transformed as `Nim32`: a shorter transform bounds the memory.
    let most_levels = match T::BITS {
        8 => ((a.len() + b.len()) / 2).max(1 << 16).ilog2(),
        _ => 31,
    };
    product_within(a, b, 1 << most_levels.min(31))
}

fn product_within<T: Field>(a: &[T], b: &[T], most_points: usize) -> Vec<T> {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if short.is_empty() {
        return Vec::new();
    }
    if short.len() <= schoolbook_limit::<T>() {
        return schoolbook(short, long);
    }
    // A transform is sized by the short factor, and is not doubled for a few coefficients more.
    let len = short.len() + long.len() - 1;
    let size = (len - len / 8).min(4 * short.len()).min(most_points).next_power_of_two();
    if len <= size {
        return by_transform::product(short, long);
    }
    let piece = if short.len() <= size / 4 * 3 { size + 1 - short.len() } else { size / 2 };
    let mut sum = vec![T::ZERO; len];
    for (i, part) in long.chunks(piece).enumerate() {
        add_to(&mut sum[i * piece..], &product_within(short, part, most_points));
    }
    sum
}

fn schoolbook<T: Field>(short: &[T], long: &[T]) -> Vec<T> {
    const CACHED: usize = 2048;
    let mut sum = vec![T::ZERO; short.len() + long.len() - 1];
    for (i, part) in long.chunks(CACHED).enumerate() {
        for (shift, &c) in (i * CACHED..).zip(short) {
            bulk::add_scaled(&mut sum[shift..][..part.len()], part, c);
        }
    }
    sum
}

/// The square, which in characteristic two has no cross terms.
pub(super) fn square<T: Field>(a: &[T]) -> Vec<T> {
    let mut squares = a.to_vec();
    bulk::square(&mut squares);
    squares.into_iter().flat_map(|c| [c, T::ZERO]).collect()
}
