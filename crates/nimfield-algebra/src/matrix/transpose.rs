//! Between the rows of a matrix and a *run* for each of its columns.

use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut, zeroed_vec};
use nimfield_bulk::threads;
use nimfield_core::internal::{self, Direction, Runs};
use nimfield_core::{Backend, Field};

use super::block::Block;

impl<T: Field> Block<&[T]> {
    /// The entries, column after column.
    pub fn transposed(self) -> Vec<T> {
        let len = self.rows * self.columns;
        if len <= threads::SMALL {
            let mut entries = Vec::with_capacity(len);
            for column in 0..self.columns.min(len) {
                entries.extend((0..self.rows).map(|row| self.entries[row * self.stride + column]));
            }
            return entries;
        }
        let (backend, mut entries) = (threads::backend(), zeroed_vec(len));
        if size_of::<T>() * self.rows < 64 {
            self.to_rows(backend, &mut entries);
        } else {
            self.to_runs(backend, &mut entries, self.rows);
        }
        entries
    }

    /// Writes each column as a run. The runs start `apart` entries apart.
    pub fn to_runs(self, backend: Backend, out: &mut [T], apart: usize) {
        let Self { entries, stride, rows, columns } = self;
        let done =
            by_kernel(backend, out, entries, [rows, columns, stride, apart], Direction::Forward);
        by_scalars(
            &mut out[done..],
            apart,
            Self {
                entries: entries.get(done * stride..).unwrap_or_default(),
                rows: rows - done,
                ..self
            },
        );
    }

    /// The reverse: these are runs, and the rows are written with nothing between them.
    pub fn to_rows(self, backend: Backend, out: &mut [T]) {
        let Self { entries, stride: apart, rows: columns, columns: rows } = self;
        let out = &mut out[..rows * columns];
        let done =
            by_kernel(backend, out, entries, [rows, columns, columns, apart], Direction::Inverse);
        by_scalars(&mut out[done * columns..], columns, self.with_columns(done, rows - done));
    }
}

/// Returns how many rows are done.
fn by_kernel<T: Field>(
    backend: Backend,
    out: &mut [T],
    from: &[T],
    [rows, columns, stride, apart]: [usize; 4],
    direction: Direction,
) -> usize {
    let (out, from, size) = (cast_slice_mut(out), cast_slice(from), size_of::<T>());
    let (shape, stride, apart) = ([rows, columns], stride * size, apart * size);
    let mut runs = Runs { out, from, shape, size, stride, apart, direction };
    internal::planes(backend).map_or(0, |kernels| kernels.transpose_runs(&mut runs))
}

/// In bands of rows that stay in the cache, and that fill whole cache lines of `out`.
fn by_scalars<T: Field>(out: &mut [T], apart: usize, from: Block<&[T]>) {
    let height = (64 / size_of::<T>()).max(16);
    for top in (0..from.rows).step_by(height) {
        for column in 0..from.columns {
            let run = &mut out[column * apart + top..][..height.min(from.rows - top)];
            let entries = from.entries[top * from.stride + column..].iter().step_by(from.stride);
            run.iter_mut().zip(entries).for_each(|(out, &x)| *out = x);
        }
    }
}
