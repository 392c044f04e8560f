//! Products, by the schoolbook method or by transforms.

use alloc::vec::Vec;

use nimfield_bulk::{self as bulk, threads};
use nimfield_core::{Backend, Field};

use super::{add_to, by_transform, costs};

/// All `a.len() + b.len() - 1` coefficients of the product, or none if a factor has none.
pub(super) fn product<T: Field>(a: &[T], b: &[T]) -> Vec<T> {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let Some(len) = short.len().checked_sub(1).map(|degree| degree + long.len()) else {
        return Vec::new();
    };
    // Past 2^16 points, bytes are transformed as `Nim32`: a shorter transform bounds the memory.
    let most = 1 << if T::BITS == 8 { (len / 2).max(1 << 16).ilog2().min(31) } else { 31 };
    if short.len() > most / 4 * 3 {
        let (low, high) = short.split_at(most / 2);
        let mut sum = product(low, long);
        sum.resize(len, T::ZERO);
        add_to(&mut sum[low.len()..], &product(high, long));
        return sum;
    }
    // For a few bytes this is faster than asking the allocator for zeros.
    let mut sum = Vec::with_capacity(len);
    sum.resize(len, T::ZERO);
    let Some(size) = costs::points::<T>(short.len(), long.len(), most) else {
        add_schoolbook(&mut sum, short, long);
        return sum;
    };
    let rest = long.len() % (size + 1 - short.len());
    let is_apart = rest < long.len()
        && costs::of_rest_apart::<T>(threads::backend(), short.len(), rest, size).is_some();
    let (first, rest) = long.split_at(long.len() - if is_apart { rest } else { 0 });
    by_transform::add_product(&mut sum, short, first, size);
    add_to(&mut sum[first.len()..], &product(short, rest));
    sum
}

#[inline]
fn add_schoolbook<T: Field>(sum: &mut [T], short: &[T], long: &[T]) {
    const CACHED: usize = 2048;
    let products = short.len().saturating_mul(long.len());
    let backend = threads::backend_for(products);
    for (i, part) in long.chunks(CACHED).enumerate() {
        if products > 64 * threads::SMALL {
            threads::checkpoint(threads::of_products::<T>((short.len() * part.len()) as u64));
        }
        if costs::is_combined::<T>(backend, short.len(), part.len()) {
            add_combined(backend, &mut sum[i * CACHED..], short, part);
            continue;
        }
        for (shift, &c) in (i * CACHED..).zip(short) {
            backend.add_scaled(&mut sum[shift..][..part.len()], part, c);
        }
    }
}

/// A row that is shifted by one place must wait for the stores of the last. So here it is the factor
/// that shifts, between zeros, and the sum of a group of rows stays in registers.
fn add_combined<T: Field>(backend: Backend, sum: &mut [T], short: &[T], long: &[T]) {
    const GROUP: usize = 16;
    let mut padded = Vec::with_capacity(long.len() + 2 * GROUP);
    [&[T::ZERO; GROUP], long, &[T::ZERO; GROUP]]
        .iter()
        .for_each(|part| padded.extend_from_slice(part));
    for (start, weights) in (0..).step_by(GROUP).zip(short.chunks(GROUP)) {
        let width = long.len() + weights.len() - 1;
        let rows: [_; GROUP] = core::array::from_fn(|shift| &padded[GROUP - shift..][..width]);
        backend.combine(&mut sum[start..][..width], &rows[..weights.len()], weights);
    }
}

/// The square, which in characteristic two has no cross terms.
pub(super) fn square<T: Field>(a: &[T]) -> Vec<T> {
    let mut squares = a.to_vec();
    bulk::square(&mut squares);
    squares.into_iter().flat_map(|c| [c, T::ZERO]).collect()
}
