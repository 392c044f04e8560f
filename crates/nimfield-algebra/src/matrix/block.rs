//! Rectangles inside a matrix.

use nimfield_core::{Backend, Field};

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

    /// The same entries, as one row if nothing lies between the rows.
    pub fn joined(self) -> Self {
        let is_dense = self.stride == self.columns;
        if is_dense { Self::dense(self.entries, 1, self.rows * self.columns) } else { self }
    }
}

impl<'a, T: Copy> Block<&'a [T]> {
    pub fn row(self, index: usize) -> &'a [T] {
        &self.entries[index * self.stride..][..self.columns]
    }

    pub fn each_row(self) -> impl Iterator<Item = &'a [T]> {
        (0..self.rows).map(move |index| self.row(index))
    }

    /// Writes the entries to the front of `out`, row after row.
    pub fn copy_to(self, mut out: &mut [T]) {
        for row in self.joined().each_row() {
            out[..row.len()].copy_from_slice(row);
            out = &mut out[row.len()..];
        }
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
        let Self { entries, stride, rows, columns } = self.joined();
        for row in 0..rows {
            let sums = &mut entries[row * stride..][..columns];
            backend.add_assign(sums, &terms[row * columns..][..columns]);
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
