//! Rectangles inside a matrix.

use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut, zeroed_vec};
use nimfield_bulk::threads;
use nimfield_core::{Backend, Field, internal};

/// Rows of `columns` entries that start `stride` apart. `E` is a shared or a mutable slice.
#[derive(Clone, Copy)]
pub(super) struct Block<E> {
    pub entries: E,
    pub stride: usize,
    pub rows: usize,
    pub columns: usize,
}

impl<E> Block<E> {
    pub fn dense(entries: E, rows: usize, columns: usize) -> Self {
        Self { entries, stride: columns, rows, columns }
    }
}

impl<T: Field> Block<&[T]> {
    /// The entries, column after column.
    pub fn transposed(self) -> Vec<T> {
        if self.rows * self.columns <= threads::SMALL {
            let mut entries = Vec::with_capacity(self.rows * self.columns);
            for column in 0..self.columns.min(entries.capacity()) {
                entries.extend((0..self.rows).map(|row| self.entries[row * self.stride + column]));
            }
            return entries;
        }
        // In squares, so that reads and writes both use whole cache lines.
        let (side, mut square) = (64 / size_of::<T>(), [[0; 64]; 64]);
        let (kernels, mut entries) =
            (internal::planes(threads::backend()), zeroed_vec(self.rows * self.columns));
        for (top, left) in squares(self.rows.min(entries.len()), self.columns, side) {
            let from = &self.entries[top * self.stride + left..];
            let (rows, columns) = (side.min(self.rows - top), side.min(self.columns - left));
            let lines = entries[left * self.rows + top..].chunks_mut(self.rows).take(columns);
            if let Some(kernels) = kernels.filter(|_| rows.min(columns) == side) {
                kernels.transpose_square(
                    &mut square,
                    cast_slice(from),
                    self.stride * size_of::<T>(),
                    size_of::<T>(),
                );
                lines
                    .zip(&square)
                    .for_each(|(out, line)| cast_slice_mut(&mut out[..side]).copy_from_slice(line));
            } else {
                for (j, out) in lines.enumerate() {
                    out[..rows]
                        .iter_mut()
                        .zip(from[j..].iter().step_by(self.stride))
                        .for_each(|(out, &x)| *out = x);
                }
            }
        }
        entries
    }
}

impl<'a, T: Copy> Block<&'a [T]> {
    pub fn row(self, index: usize) -> &'a [T] {
        &self.entries[index * self.stride..][..self.columns]
    }

    pub fn each_row(self) -> impl Iterator<Item = &'a [T]> {
        (0..self.rows).map(move |index| self.row(index))
    }

    /// The rows, as one run if nothing lies between them.
    pub fn runs(self) -> impl Iterator<Item = &'a [T]> {
        let is_dense = self.stride == self.columns;
        if is_dense { Self::dense(self.entries, 1, self.rows * self.columns) } else { self }
            .each_row()
    }

    pub fn part(self, [row, column]: [usize; 2], [rows, columns]: [usize; 2]) -> Self {
        Self { entries: &self.entries[row * self.stride + column..], rows, columns, ..self }
    }

    pub fn with_rows(self, first: usize, rows: usize) -> Self {
        self.part([first, 0], [rows, self.columns])
    }

    pub fn with_columns(self, first: usize, columns: usize) -> Self {
        self.part([0, first], [self.rows, columns])
    }
}

impl<T: Field> Block<&mut [T]> {
    /// Adds the first of `terms`, row after row.
    pub fn add(self, backend: Backend, terms: &[T]) {
        let is_dense = self.stride == self.columns;
        let (count, len) =
            if is_dense { (1, self.rows * self.columns) } else { (self.rows, self.columns) };
        for run in 0..count {
            backend.add_assign(
                &mut self.entries[run * self.stride..][..len],
                &terms[run * len..][..len],
            );
        }
    }
}

impl<T> Block<&mut [T]> {
    pub fn each_row(&mut self) -> impl Iterator<Item = &mut [T]> {
        self.entries.chunks_mut(self.stride).take(self.rows).map(|row| &mut row[..self.columns])
    }

    pub fn part(
        &mut self,
        [row, column]: [usize; 2],
        [rows, columns]: [usize; 2],
    ) -> Block<&mut [T]> {
        let stride = self.stride;
        Block { entries: &mut self.entries[row * stride + column..], stride, rows, columns }
    }

    /// Runs of up to `height` rows, each with the number of its first.
    pub fn bands(&mut self, height: usize) -> impl Iterator<Item = (usize, Block<&mut [T]>)> {
        let (stride, rows, columns) = (self.stride, self.rows, self.columns);
        let bands = (0..rows).step_by(height).zip(self.entries.chunks_mut(height * stride));
        bands.map(move |(first, entries)| {
            (first, Block { entries, stride, rows: height.min(rows - first), columns })
        })
    }
}

/// The corners of the squares, band by band. A band is a few squares high, so that each page of the
/// output is visited less often.
fn squares(rows: usize, columns: usize, side: usize) -> impl Iterator<Item = (usize, usize)> {
    let height = side.max(32);
    (0..rows).step_by(height).flat_map(move |band| {
        let tops = (band..rows.min(band + height)).step_by(side);
        (0..columns).step_by(side).flat_map(move |left| tops.clone().map(move |top| (top, left)))
    })
}
