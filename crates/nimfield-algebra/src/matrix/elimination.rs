//! Gauss-Jordan elimination by halves, on which rank, determinant, inverse and null space all rest.
//!
//! The upper rows are reduced and cleared from the lower by one product; then the same happens the
//! other way round. Pivot columns are swapped to the front and never touched again, so a square
//! matrix takes n³/3 terms. Exchanges change no sign in characteristic two.

use alloc::vec::Vec;
use core::ops::Range;

use nimfield_core::{Backend, Field};

use super::Matrix;
use super::block::Block;
use super::product::add_product;
use super::strategy::{choose, is_trivial};
use crate::rows::add_scaled;

pub(super) struct Echelon<T> {
    /// Row i has its pivot at *place* i, a column index after the swaps. Only the places from
    /// `rank` on hold valid entries.
    matrix: Matrix<T>,
    backend: Backend,
    /// The original column at each place. Empty for a rank or determinant, where any pivot will do.
    order: Vec<usize>,
    /// From here on, no column has been moved.
    undisturbed: usize,
    pub rank: usize,
    pub pivot_product: T,
    weights: Vec<T>,
}

impl<T: Field> Echelon<T> {
    /// Without `is_reduced`, only the rank and the product of the pivots are wanted.
    pub fn new(matrix: Matrix<T>, is_reduced: bool) -> Self {
        let rows = matrix.rows;
        let order = (0..if is_reduced && rows > 0 { matrix.columns } else { 0 }).collect();
        let mut echelon = Self {
            backend: matrix.backend_for_elimination(),
            matrix,
            order,
            undisturbed: 0,
            rank: 0,
            pivot_product: T::ONE,
            weights: Vec::new(),
        };
        echelon.reduce(rows, is_reduced);
        echelon
    }

    /// The column of each row's pivot. They need not ascend.
    pub fn pivots(&self) -> &[usize] {
        &self.order[..self.rank]
    }

    /// The places without a pivot, each with its column.
    pub fn free(&self) -> impl Iterator<Item = (usize, usize)> {
        (self.rank..self.matrix.columns)
            .map(|place| (place, self.order.get(place).copied().unwrap_or(place)))
    }

    /// A row of the reduced form, by places.
    pub fn row(&self, row: usize) -> &[T] {
        self.matrix.row(row)
    }

    /// Reduces the next `count` rows, from which the pivot rows so far have been eliminated.
    fn reduce(&mut self, count: usize, is_reduced: bool) {
        let (start, width) = (self.rank, self.matrix.columns);
        if count == 0 || start == width {
            return;
        } else if count == 1 {
            return self.take_pivot();
        }
        // Powers of two fill the kernel's tiles.
        let upper = count.next_power_of_two() / 2;
        let (lower, end) = (count - upper, start + count);
        self.reduce(upper, true);
        let middle = self.rank;
        // The last rows take the places of those that came to zero.
        let moved = lower.min(start + upper - middle);
        self.matrix.entries.copy_within((end - moved) * width..end * width, middle * width);
        self.clear(middle..middle + lower, start..middle);
        self.reduce(lower, is_reduced);
        if is_reduced {
            self.clear(start..middle, middle..self.rank);
        }
    }

    /// Subtracts from `rows` their multiples of the latest pivot rows.
    fn clear(&mut self, rows: Range<usize>, pivots: Range<usize>) {
        let (stride, columns) = (self.matrix.columns, self.matrix.columns - pivots.end);
        if rows.is_empty() || pivots.is_empty() || columns == 0 {
            return;
        }
        let (above, below) =
            self.matrix.entries.split_at_mut(rows.start.max(pivots.start) * stride);
        let (out, right) = if rows.start < pivots.start {
            (&mut above[rows.start * stride..], &*below)
        } else {
            (below, &above[pivots.start * stride..])
        };
        let (backend, shape) = (self.backend, [rows.len(), pivots.len(), columns]);
        if is_trivial::<T>(backend, shape) {
            for row in out.chunks_mut(stride).take(rows.len()) {
                let (weights, row) = row[pivots.start..].split_at_mut(pivots.len());
                for (pivot_row, &weight) in right.chunks(stride).zip(&*weights) {
                    add_scaled(backend, row, &pivot_row[pivots.end..], weight);
                }
            }
            return;
        }
        self.weights.clear();
        for row in out.chunks(stride).take(rows.len()) {
            self.weights.extend_from_slice(&row[pivots.clone()]);
        }
        add_product(
            backend,
            choose::<T>(backend, shape),
            Block { entries: &mut out[pivots.end..], stride, rows: rows.len(), columns },
            Block::dense(&self.weights, rows.len(), pivots.len()),
            Block { entries: &right[pivots.end..], stride, rows: pivots.len(), columns },
        );
    }

    /// Pivots on the next row's first nonzero entry in the original column order, for echelon form.
    fn take_pivot(&mut self) {
        let (rank, width) = (self.rank, self.matrix.columns);
        let row = self.matrix.row(rank);
        let is_nonzero = |&place: &usize| row[place] != T::ZERO;
        let moved =
            (rank..self.undisturbed).filter(is_nonzero).min_by_key(|&place| self.order[place]);
        let Some(place) = moved.or_else(|| (rank.max(self.undisturbed)..width).find(is_nonzero))
        else {
            return;
        };
        if place != rank {
            self.matrix.entries.chunks_mut(width).for_each(|row| row.swap(rank, place));
            if !self.order.is_empty() {
                self.order.swap(rank, place);
                self.undisturbed = self.undisturbed.max(place + 1);
            }
        }
        let (pivot, rest) = self.matrix.entries[rank * width..][rank..width].split_at_mut(1);
        self.pivot_product *= pivot[0];
        self.backend.scale(rest, T::ONE / pivot[0]);
        self.rank += 1;
    }
}
