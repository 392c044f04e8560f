//! A product with few columns, as the transpose of a wide one.

use alloc::vec;

use nimfield_core::{Backend, Field};

use super::block::Block;
use crate::aligned::Aligned;

/// The bytes of the operand and the result that are transposed at a time.
const BAND_BYTES: usize = 20 << 10;

/// The kernel may leave a band of fewer bytes in each column to scalar code.
const LEAST_BYTES: usize = 80;

/// The rows that are transposed at a time, in whole tiles.
pub(super) fn band_height<T>(rows: usize, depth: usize, columns: usize) -> usize {
    let most = (BAND_BYTES / size_of::<T>() / (depth + columns)).next_multiple_of(256);
    most.clamp(256, 4096).min(rows.next_multiple_of(64))
}

/// `out += left * right`. `multiply` does that for the transposes.
pub(super) fn add_product<T: Field>(
    backend: Backend,
    mut out: Block<&mut [T]>,
    left: Block<&[T]>,
    right: Block<&[T]>,
    multiply: impl Fn(Block<&mut [T]>, Block<&[T]>, Block<&[T]>),
) {
    let (depth, columns, weights) = (right.rows, right.columns, right.transposed());
    let most = band_height::<T>(out.rows, depth, columns);
    let mut room = Aligned::zeros(most * (depth.max(columns) + columns));
    for (top, out) in out.bands(most) {
        let (band, height) =
            (left.with_rows(top, out.rows), band_height::<T>(out.rows, depth, columns));
        let (sums, runs) = room.split_at_mut(height * columns);
        if size_of::<T>() * band.rows < LEAST_BYTES {
            let rows = LEAST_BYTES / size_of::<T>();
            let mut padded = vec![T::ZERO; rows * depth];
            band.copy_to(&mut padded);
            Block::dense(&padded[..], rows.min(height), depth).to_runs(backend, runs, height);
        } else {
            band.to_runs(backend, runs, height);
        }
        sums.fill(T::ZERO);
        multiply(
            Block::dense(sums, columns, height),
            Block::dense(&weights, columns, depth),
            Block::dense(runs, depth, height),
        );
        if columns > 1 {
            Block::dense(&*sums, columns, height).to_rows(backend, runs);
        }
        out.add(backend, if columns > 1 { runs } else { sums });
    }
}
