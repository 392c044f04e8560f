//! Which field, which kernel and how many threads suit a piece of work.
//!
//! The work is always to combine `depth` vectors of `width` entries, many times over.

use nimfield_bulk::threads;
use nimfield_core::{Field, Gf64};

use crate::costs::{Work, cost};
use crate::working::is;

/// The costs of one combination by a `dot` for each entry, and by an `add_scaled` for each vector.
fn combination<T: Field>(depth: usize, width: usize) -> [u64; 2] {
    [
        cost::<T>(Work::Dot, depth).saturating_mul(width as u64),
        cost::<T>(Work::Scaling, width).saturating_mul(depth as u64),
    ]
}

/// Whether `count` combinations repay a conversion to `Gf64` and back.
pub(super) fn prefers_gf64<T: Field>(count: usize, depth: usize, width: usize) -> bool {
    let total = |[by_dots, by_rows]: [u64; 2]| by_dots.min(by_rows).saturating_mul(count as u64);
    let entries = count.saturating_add(depth).saturating_mul(depth.saturating_add(width));
    let converted = total(combination::<Gf64>(depth, width))
        .saturating_add(cost::<Gf64>(Work::BasisChange, entries));
    T::BITS <= 64 && !is::<T, Gf64>() && converted < total(combination::<T>(depth, width))
}

pub(super) fn prefers_dot<T: Field>(depth: usize, width: usize) -> bool {
    let [by_dots, by_rows] = combination::<T>(depth, width);
    by_dots < by_rows
}

/// Calls `work(first, band)` on bands that cover `out`. A band is a run of items, each of
/// `item_length` entries that cost `depth` multiplications apiece, and `first` numbers its first.
pub(super) fn for_each_band<T: Field>(
    out: &mut [T],
    item_length: usize,
    depth: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    let [by_dots, by_rows] = combination::<T>(depth, out.len());
    let count = threads::count(by_dots.min(by_rows));
    if count == 1 {
        return work(0, out);
    }
    let items = (out.len() / item_length).div_ceil(count);
    let bands = out.chunks_mut(items * item_length).enumerate();
    threads::for_each(bands, |(number, band)| work(number * items, band));
}
