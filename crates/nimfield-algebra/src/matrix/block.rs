//! Rectangles inside a matrix.

use alloc::vec;
use alloc::vec::Vec;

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

impl<'a, T: Copy + Default> Block<&'a [T]> {
    /// The entries, column after column.
    pub fn transposed(self) -> Vec<T> {
        // A few rows at a time, so that reads and writes both use whole cache lines.
        const BAND: usize = 8;
        let mut entries = vec![T::default(); self.rows * self.columns];
        for first in (0..self.rows.min(entries.len())).step_by(BAND) {
            for (j, out) in entries.chunks_mut(self.rows).enumerate() {
                let column = self.entries[first * self.stride + j..].iter().step_by(self.stride);
                out[first..].iter_mut().take(BAND).zip(column).for_each(|(out, &x)| *out = x);
            }
        }
        entries
    }

    pub fn row(self, index: usize) -> &'a [T] {
        &self.entries[index * self.stride..][..self.columns]
    }

    pub fn each_row(self) -> impl Iterator<Item = &'a [T]> {
        (0..self.rows).map(move |index| self.row(index))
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
