//! A product with few columns, as the transpose of a wide one.

use alloc::vec;
use alloc::vec::Vec;

use bytemuck::cast_slice_mut;
use nimfield_core::internal::{self, Direction};
use nimfield_core::{Backend, Field};

use super::block::Block;
use super::terms::tile;

/// The bytes of the operand and the result that are transposed at a time.
pub(super) const BAND_BYTES: usize = 20 << 10;

/// The rows that are transposed at a time: whole runs of the kernel, and whole tiles.
pub(super) fn band_height<T>(rows: usize, depth: usize, columns: usize) -> usize {
    let unit = (128 / size_of::<T>()).max(64);
    (BAND_BYTES / size_of::<T>() / (depth + columns))
        .next_multiple_of(256)
        .clamp(256, 4096)
        .min(rows.next_multiple_of(unit))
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
    let mut room = vec![T::ZERO; most * (depth.max(columns) + depth + columns)];
    for (top, out) in out.bands(most) {
        let height = band_height::<T>(out.rows, depth, columns);
        let (runs, room) = room.split_at_mut(height * depth);
        let (sums, rows) = room.split_at_mut(height * columns);
        to_runs(backend, left.with_rows(top, out.rows), rows, runs);
        sums.fill(T::ZERO);
        multiply(
            Block::dense(sums, columns, height),
            Block::dense(&weights, columns, depth),
            Block::dense(runs, depth, height),
        );
        transpose(backend, [&mut rows[..sums.len()], sums], columns, Direction::Inverse);
        out.add(backend, rows);
    }
}

/// The entries of a matrix with few columns, column after column.
pub(super) fn transposed<T: Field>(backend: Backend, matrix: Block<&[T]>) -> Vec<T> {
    let most = band_height::<T>(matrix.rows, matrix.columns, matrix.columns);
    let (mut entries, mut room) =
        (vec![T::ZERO; matrix.rows * matrix.columns], vec![T::ZERO; 2 * most * matrix.columns]);
    let (rows, runs) = room.split_at_mut(most * matrix.columns);
    for top in (0..matrix.rows).step_by(most) {
        let count = most.min(matrix.rows - top);
        to_runs(backend, matrix.with_rows(top, count), rows, runs);
        for (column, run) in entries.chunks_mut(matrix.rows).zip(runs.chunks(most)) {
            column[top..][..count].copy_from_slice(&run[..count]);
        }
    }
    entries
}

/// Fills a run for each column of `band`, by way of `room`.
fn to_runs<T: Field>(backend: Backend, band: Block<&[T]>, room: &mut [T], runs: &mut [T]) {
    tile(&mut room[..band.rows * band.columns], band);
    transpose(backend, [&mut room[..runs.len()], runs], band.columns, Direction::Forward);
}

/// Between rows and a run for each column.
fn transpose<T: Field>(
    backend: Backend,
    [rows, runs]: [&mut [T]; 2],
    columns: usize,
    direction: Direction,
) {
    if columns == 1 {
        return rows.swap_with_slice(runs);
    } else if let Some(kernels) = internal::planes(backend).filter(|_| size_of::<T>() <= 8) {
        return kernels.transpose_narrow(
            [rows, runs].map(cast_slice_mut),
            columns,
            size_of::<T>(),
            direction,
        );
    }
    for (column, run) in runs.chunks_mut(rows.len() / columns).enumerate() {
        let pairs = run.iter_mut().zip(rows.chunks_exact_mut(columns));
        match direction {
            Direction::Forward => pairs.for_each(|(x, row)| *x = row[column]),
            Direction::Inverse => pairs.for_each(|(x, row)| row[column] = *x),
        }
    }
}
