//! Products at every width as products of byte matrices.
//!
//! An element of n bytes is a polynomial of degree below n over `Nim8`. Both matrices are evaluated
//! at 2n - 1 points, multiplied there, and interpolated. Those two maps are byte products too, on
//! planes, and cost only as much as there are entries.

use alloc::vec;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_bulk::threads;
use nimfield_core::internal::is_nimber;
use nimfield_core::{Field, Nim8};
use nimfield_tables::{FROM_VALUES, TO_VALUES};

use super::block::Block;
use super::strassen::Bytes;
use crate::aligned::Aligned;
use crate::working::{write_nimbers, write_polynomials};

/// `BAND` rows by `PANEL_BYTES` of the product are held in evaluated form at once: enough rows to
/// repay packing, and few enough columns for the weights to stay in the second-level cache.
const BAND: usize = 512;
const PANEL_BYTES: usize = 16 << 10;
/// Whole tiles of the kernel, whose planes and values stay in the first-level cache.
const CHUNK: usize = 512;

pub(super) const fn points<T>() -> usize {
    2 * size_of::<T>() - 1
}

/// A byte matrix for each point, each dense and `stride` from the next.
struct Values<'a> {
    bytes: &'a mut [u8],
    stride: usize,
}

impl<'a> Values<'a> {
    /// The bytes needed. An extra cache line keeps the points' matrices in different cache sets.
    fn size<T>(entries: usize) -> usize {
        points::<T>() * (entries.next_multiple_of(256) + 64)
    }

    /// Takes its bytes from the front of `room`.
    fn take<T>(room: &mut &'a mut [u8], entries: usize) -> Self {
        let bytes = room.split_off_mut(..Self::size::<T>(entries)).expect("the room was sized so");
        Self { stride: bytes.len() / points::<T>(), bytes }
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
        let share = out.rows.div_ceil(threads).next_multiple_of(4);
        let (height, depth) = (share.min(BAND), right.rows);
        let panel = right.columns.min(PANEL_BYTES / size_of::<T>());
        // One allocation: glibc would return several to the system after each product, and the next
        // product would spend half its time on page faults.
        let size = |entries| if size_of::<T>() > 1 { Values::size::<T>(entries) } else { 0 };
        let own = size(height * depth) + size(height * panel);
        let mut room = vec![0; size(depth * panel) + own * out.rows.div_ceil(share)];
        for first in (0..right.columns).step_by(panel) {
            let (width, mut room) = (panel.min(right.columns - first), &mut room[..]);
            let (mut out, right) =
                (out.part([0, first], [left.rows, width]), right.with_columns(first, width));
            let values = (size_of::<T>() > 1).then(|| self.evaluate(right, &mut room));
            let shares = out.bands(share).map(|share| (share, room.split_off_mut(..own)));
            let work = |((start, mut out), room): ((_, Block<&mut [T]>), Option<&mut [u8]>)| {
                let room = room.expect("each share has its room");
                for (top, out) in out.bands(height) {
                    let left = left.with_rows(start + top, out.rows);
                    match &values {
                        Some(right) => self.add_by_values(out, left, right, room),
                        None => self.add_byte_product(
                            as_bytes_mut(out),
                            as_bytes(left),
                            as_bytes(right),
                        ),
                    }
                }
            };
            if threads > 1 { threads::for_each(shares, work) } else { shares.for_each(work) }
        }
    }

    fn add_by_values<T: Field>(
        &self,
        out: Block<&mut [T]>,
        left: Block<&[T]>,
        right: &Values,
        mut room: &mut [u8],
    ) {
        let [m, k, n] = [left.rows, left.columns, out.columns];
        let (left, products) =
            (self.evaluate(left, &mut room), Values::take::<T>(&mut room, m * n));
        for (point, bytes) in products.bytes.chunks_mut(products.stride).enumerate() {
            bytes.fill(0);
            let product = Block::dense(bytes, m, n);
            self.add_byte_product(product, left.at(point, m, k), right.at(point, k, n));
        }
        self.add_interpolated(out, &products);
    }

    fn evaluate<'a, T: Field>(&self, matrix: Block<&[T]>, room: &mut &'a mut [u8]) -> Values<'a> {
        let (size, entries, matrix) =
            (size_of::<T>(), matrix.rows * matrix.columns, matrix.joined());
        let values = Values::take::<T>(room, entries);
        let mut room = Aligned::<T>::zeros(2 * CHUNK.min(entries.next_multiple_of(256)));
        let weights = Block::dense(TO_VALUES[size.ilog2() as usize - 1], points::<T>(), size);
        for start in (0..entries).step_by(CHUNK) {
            let len = CHUNK.min(entries - start);
            let padded = len.next_multiple_of(self.kernels.tile_width());
            let (mut chunk, mut planes) = room[..2 * padded].split_at_mut(padded);
            for (at, row, columns) in runs(start, len, matrix.columns) {
                chunk[at..][..columns.len()].copy_from_slice(&matrix.row(row)[columns]);
            }
            if const { !is_nimber::<T>() } {
                write_nimbers(self.backend, planes, chunk);
                (chunk, planes) = (planes, chunk);
            }
            let bytes = Block::<&[Nim8]>::dense(cast_slice(chunk), padded, size);
            bytes.to_runs(self.backend, cast_slice_mut(planes), padded);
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
        let (size, entries, out) = (size_of::<T>(), out.rows * out.columns, out.joined());
        let mut room = Aligned::<T>::zeros(2 * CHUNK.min(entries.next_multiple_of(256)));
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
            let bytes = Block::<&[Nim8]>::dense(cast_slice(planes), size, padded);
            bytes.to_rows(self.backend, cast_slice_mut(chunk));
            if const { !is_nimber::<T>() } {
                write_polynomials(self.backend, planes, chunk);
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

fn as_bytes_mut<T: Field>(
    Block { entries, stride, rows, columns }: Block<&mut [T]>,
) -> Block<&mut [u8]> {
    Block { entries: cast_slice_mut(entries), stride, rows, columns }
}

/// Splits entries `start..start + len` by rows. Yields each piece's offset from `start`, its row
/// and its columns.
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
