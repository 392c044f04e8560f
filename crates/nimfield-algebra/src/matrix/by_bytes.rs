//! Products at every width as products of byte matrices.
//!
//! An element of n bytes is a polynomial of degree below n over `Nim8`. Both matrices are evaluated
//! at 2n - 1 points, multiplied there, and interpolated. Those two maps are byte products too, on
//! planes, and cost only as much as there are entries.

use alloc::vec;
use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_bulk::threads;
use nimfield_core::internal::Direction;
use nimfield_core::{Field, Gf64};
use nimfield_tables::{FROM_VALUES, TO_VALUES};

use super::block::Block;
use super::strassen::Bytes;
use crate::working::is;

/// The most rows and columns of the product that are held as values at once. The rows repay the
/// kernel's packing, and the columns keep their weights in the second-level cache.
const BAND: usize = 512;
const PANEL_BYTES: usize = 16 << 10;
/// Whole tiles of the kernel, whose planes and values stay in the first-level cache.
const CHUNK: usize = 512;

pub(super) const fn points<T>() -> usize {
    2 * size_of::<T>() - 1
}

/// A byte matrix for each point, each dense and `stride` from the next.
struct Values {
    bytes: Vec<u8>,
    stride: usize,
}

impl Values {
    fn zeros<T>(entries: usize) -> Self {
        // The odd cache line keeps the points from competing for one set of the cache.
        let stride = entries.next_multiple_of(256) + 64;
        Self { bytes: vec![0; points::<T>() * stride], stride }
    }

    fn at(&self, point: usize, rows: usize, columns: usize) -> Block<&[u8]> {
        Block::dense(&self.bytes[point * self.stride..], rows, columns)
    }
}

impl Bytes {
    /// `out += left * right`.
    pub fn add_product<T: Field>(
        &self,
        mut out: Block<&mut [T]>,
        left: Block<&[T]>,
        right: Block<&[T]>,
        threads: usize,
    ) {
        let height = out.rows.div_ceil(threads).next_multiple_of(4).min(BAND);
        let (depth, panel) = (right.rows, PANEL_BYTES / size_of::<T>());
        for first in (0..right.columns).step_by(panel) {
            let width = panel.min(right.columns - first);
            let (mut out, right) =
                (out.part([0, first], [left.rows, width]), right.with_columns(first, width));
            let values = (size_of::<T>() > 1).then(|| self.evaluate(right));
            let band = |(top, out): (usize, Block<&mut [T]>)| {
                let left = left.with_rows(top, out.rows);
                let Some(right) = &values else {
                    let out = Block {
                        entries: cast_slice_mut(out.entries),
                        stride: out.stride,
                        rows: out.rows,
                        columns: width,
                    };
                    return self.add_byte_product(out, as_bytes(left), as_bytes(right));
                };
                let (left, mut products) =
                    (self.evaluate(left), Values::zeros::<T>(out.rows * width));
                for (point, bytes) in products.bytes.chunks_mut(products.stride).enumerate() {
                    let product = Block::dense(bytes, out.rows, width);
                    self.add_byte_product(
                        product,
                        left.at(point, out.rows, depth),
                        right.at(point, depth, width),
                    );
                }
                self.add_interpolated(out, &products);
            };
            if threads > 1 {
                threads::for_each(out.bands(height), band)
            } else {
                out.bands(height).for_each(band)
            }
        }
    }

    fn evaluate<T: Field>(&self, matrix: Block<&[T]>) -> Values {
        let (size, entries) = (size_of::<T>(), matrix.rows * matrix.columns);
        let mut values = Values::zeros::<T>(entries);
        let mut room = vec![T::ZERO; 2 * CHUNK.min(entries.next_multiple_of(256))];
        let weights = Block::dense(TO_VALUES[size.ilog2() as usize - 1], points::<T>(), size);
        for start in (0..entries).step_by(CHUNK) {
            let len = CHUNK.min(entries - start);
            let padded = len.next_multiple_of(self.kernels.tile_width());
            let (mut chunk, mut planes) = room[..2 * padded].split_at_mut(padded);
            for (at, row, columns) in runs(start, len, matrix.columns) {
                chunk[at..][..columns.len()].copy_from_slice(&matrix.row(row)[columns]);
            }
            if is::<T, Gf64>() {
                self.backend.to_nim64(cast_slice_mut(planes), cast_slice(chunk));
                (chunk, planes) = (planes, chunk);
            }
            self.kernels.transpose_in_order(
                cast_slice_mut(chunk),
                size,
                cast_slice_mut(planes),
                Direction::Forward,
            );
            let out = Block {
                entries: &mut values.bytes[start..],
                stride: values.stride,
                rows: points::<T>(),
                columns: padded,
            };
            self.multiply(out, weights, Block::dense(cast_slice(planes), size, padded), false);
        }
        values
    }

    fn add_interpolated<T: Field>(&self, out: Block<&mut [T]>, values: &Values) {
        let (size, entries) = (size_of::<T>(), out.rows * out.columns);
        let mut room = vec![T::ZERO; 2 * CHUNK.min(entries.next_multiple_of(256))];
        let weights = Block::dense(FROM_VALUES[size.ilog2() as usize - 1], size, points::<T>());
        for start in (0..entries).step_by(CHUNK) {
            let len = CHUNK.min(entries - start);
            let padded = len.next_multiple_of(self.kernels.tile_width());
            let (mut chunk, planes) = room[..2 * padded].split_at_mut(padded);
            let rows = Block {
                entries: &values.bytes[start..],
                stride: values.stride,
                rows: points::<T>(),
                columns: padded,
            };
            self.multiply(Block::dense(cast_slice_mut(planes), size, padded), weights, rows, false);
            self.kernels.transpose_in_order(
                cast_slice_mut(chunk),
                size,
                cast_slice_mut(planes),
                Direction::Inverse,
            );
            if is::<T, Gf64>() {
                self.backend.to_gf64(cast_slice_mut(planes), cast_slice(chunk));
                chunk = planes;
            }
            for (at, row, columns) in runs(start, len, out.columns) {
                let terms = &chunk[at..][..columns.len()];
                self.backend.add_assign(&mut out.entries[row * out.stride..][columns], terms);
            }
        }
    }
}

fn as_bytes<T: Field>(Block { entries, stride, rows, columns }: Block<&[T]>) -> Block<&[u8]> {
    Block { entries: cast_slice(entries), stride, rows, columns }
}

/// The pieces of rows that hold `len` entries from number `start` on: the place of each among
/// those, its row, and its columns.
fn runs(
    start: usize,
    len: usize,
    width: usize,
) -> impl Iterator<Item = (usize, usize, core::ops::Range<usize>)> {
    (start / width..(start + len).div_ceil(width)).map(move |row| {
        let (first, end) = (start.max(row * width), (start + len).min((row + 1) * width));
        (first - start, row, first - row * width..end - row * width)
    })
}
