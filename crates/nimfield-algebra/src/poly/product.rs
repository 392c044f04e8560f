//! Products, by the schoolbook method or by transforms.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_bulk::{self as bulk, threads};
use nimfield_core::{Backend, Field};

use super::{add_to, by_transform, costs};

/// The rows of the schoolbook method that one call sums, among bytes.
const GROUP: usize = 16;

/// All `a.len() + b.len() - 1` coefficients of the product, or none if a factor has none.
#[inline]
pub(crate) fn product<T: Field>(a: &[T], b: &[T]) -> Vec<T> {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let Some(len) = short.len().checked_sub(1).map(|degree| degree + long.len()) else {
        return Vec::new();
    };
    // The scalar operators are done with so few before anything could be chosen.
    if size_of_val(long) > if T::BITS == 16 { 24 } else { 16 } {
        return long_product(short, long, len);
    }
    let mut sum = vec![T::ZERO; len];
    for (shift, &c) in short.iter().enumerate() {
        sum[shift..].iter_mut().zip(long).for_each(|(sum, &x)| *sum += x * c);
    }
    sum
}

#[inline(never)]
fn long_product<T: Field>(short: &[T], long: &[T], len: usize) -> Vec<T> {
    // Past 2^16 points, bytes are transformed as `Nim32`: a shorter transform bounds the memory.
    let most = 1 << if T::BITS == 8 { (len / 2).max(1 << 16).ilog2().min(31) } else { 31 };
    if short.len() > most / 4 * 3 {
        let (low, high) = short.split_at(most / 2);
        let mut sum = product(low, long);
        sum.resize(len, T::ZERO);
        add_to(&mut sum[low.len()..], &product(high, long));
        return sum;
    }
    let Some(size) = costs::points::<T>(short.len(), long.len(), most) else {
        return schoolbook(short, long);
    };
    let rest = long.len() % (size + 1 - short.len());
    let is_apart = rest < long.len()
        && costs::of_rest_apart::<T>(threads::backend(), short.len(), rest, size).is_some();
    let (first, rest) = long.split_at(long.len() - if is_apart { rest } else { 0 });
    let mut sum = by_transform::product(short, first, [size, len]);
    add_to(&mut sum[first.len()..], &product(short, rest));
    sum
}

#[inline]
fn schoolbook<T: Field>(short: &[T], long: &[T]) -> Vec<T> {
    const CACHED: usize = 2048;
    let (len, backend) = (
        short.len() + long.len() - 1,
        threads::backend_for(short.len().saturating_mul(long.len())),
    );
    if costs::repays_groups(short.len(), long.len()) && costs::is_combined::<T>(backend) {
        return by_groups(backend, short, long);
    }
    // For a few bytes this is faster than asking the allocator for zeros.
    let mut sum = Vec::with_capacity(len);
    sum.resize(len, T::ZERO);
    for (i, part) in long.chunks(CACHED).enumerate() {
        threads::count_products::<T>(if is_long(short, long) {
            short.len() * part.len()
        } else {
            0
        });
        for (shift, &c) in (i * CACHED..).zip(short) {
            backend.add_scaled(&mut sum[shift..][..part.len()], part, c);
        }
    }
    sum
}

/// The long factor shifts between zeros, so that the sum of a group of rows stays in registers.
fn by_groups<T: Field>(backend: Backend, short: &[T], long: &[T]) -> Vec<T> {
    let mut sum = vec![T::ZERO; short.len() + long.len() - 1];
    let padded = [&[T::ZERO; GROUP], long, &[T::ZERO; GROUP]].concat();
    for (start, weights) in (0..).step_by(GROUP).zip(short.chunks(GROUP)) {
        let width = long.len() + weights.len() - 1;
        let rows: [_; GROUP] = core::array::from_fn(|shift| &padded[GROUP - shift..][..width]);
        threads::count_products::<T>(if is_long(short, long) { GROUP * width } else { 0 });
        backend.combine(&mut sum[start..][..width], &rows[..weights.len()], weights);
    }
    sum
}

/// Whether a checkpoint would be lost in the time of the product.
fn is_long<T>(short: &[T], long: &[T]) -> bool {
    short.len().saturating_mul(long.len()) > 64 * threads::SMALL
}

/// The square, which in characteristic two has no cross terms.
pub(super) fn square<T: Field>(a: &[T]) -> Vec<T> {
    let mut squares = a.to_vec();
    bulk::square(&mut squares);
    squares.into_iter().flat_map(|c| [c, T::ZERO]).collect()
}
