//! Matrices so small that an estimate, or one more allocation, would take as long as the work.

use alloc::vec::Vec;

use nimfield_core::internal::{self, is_nimber, sum_of_products};
use nimfield_core::{Backend, Field};

use super::Matrix;
use crate::working::{from_gf64, to_gf64};

/// Whether a product of so many terms is small. Wide nimbers are soon better done in `Gf64`.
pub(super) fn is_small<T: Field>(terms: usize) -> bool {
    terms <= if is_nimber::<T>() && T::BITS >= 32 { 48 } else { nimfield_bulk::threads::SMALL }
}

impl<T: Field> Matrix<T> {
    /// Neither is empty.
    #[inline]
    pub(super) fn small_product(&self, other: &Self) -> Self {
        let (backend, depth, columns) = (Backend::detect(), other.rows, other.columns);
        let mut entries = Vec::with_capacity(self.rows * columns);
        if columns < 8 || 2 * columns < depth {
            for row in (0..self.rows).map(|i| &self.entries[i * depth..][..depth]) {
                for j in 0..columns {
                    let terms = (0..depth).map(|l| (row[l], other.entries[l * columns + j]));
                    entries.push(if columns == 1 {
                        backend.dot(row, &other.entries)
                    } else {
                        sum_of_products(terms)
                    });
                }
            }
        } else {
            entries.resize(self.rows * columns, T::ZERO);
            // Rows alternate, so that no load waits for the store before it.
            for (l, terms) in other.entries.chunks_exact(columns).enumerate() {
                for (i, sums) in entries.chunks_exact_mut(columns).enumerate() {
                    backend.add_scaled(sums, terms, self.entries[i * depth + l]);
                }
            }
        }
        Self { rows: self.rows, columns, entries }
    }

    /// The solution of a square system, if it has just one. `right` has `count` columns.
    pub(super) fn small_solve(
        &self,
        backend: Backend,
        right: &[T],
        count: usize,
    ) -> Option<Vec<T>> {
        let (size, width) = (self.rows, self.rows + count);
        let mut both = Vec::with_capacity(size * (width + 1));
        for (row, right) in self.entries.chunks_exact(size).zip(right.chunks_exact(count)) {
            both.extend(row.iter().chain(right));
        }
        if const { is_nimber::<T>() && T::BITS == 64 }
            && size > 2
            && internal::is_carryless(backend)
        {
            return Some(from_gf64(
                backend,
                &solve(backend, to_gf64(backend, &both), size, width)?,
            ));
        }
        solve(backend, both, size, width)
    }
}

/// In a polynomial basis an inverse takes as long as dozens of products. So there each row is
/// multiplied by the pivot in place of a division, and the pivots are inverted together.
fn solve<T: Field>(
    backend: Backend,
    mut both: Vec<T>,
    size: usize,
    width: usize,
) -> Option<Vec<T>> {
    both.resize(size * (width + 1), T::ZERO);
    let (rows, inverses) = both.split_at_mut(size * width);
    for column in 0..size {
        let (pivot, below) = rows[column * width..].split_at_mut(width);
        if pivot[column] == T::ZERO {
            pivot
                .swap_with_slice(below.chunks_exact_mut(width).find(|row| row[column] != T::ZERO)?);
        }
        let lead = pivot[column];
        inverses[column] = if is_nimber::<T>() { T::ONE / lead } else { lead };
        for index in 0..size - column - 1 {
            let row = &mut below[index * width..][..width];
            if is_nimber::<T>() {
                let (weight, row, pivot) =
                    (row[column] * inverses[column], &mut row[column + 1..], &pivot[column + 1..]);
                // The next step would wait for a kernel's partial store for longer than it saves.
                if size_of_val(row) < 16 {
                    row.iter_mut().zip(pivot).for_each(|(x, &y)| *x += y * weight);
                } else {
                    backend.add_scaled(row, pivot, weight);
                }
            } else {
                for j in column + 1..width {
                    row[j] = sum_of_products([(row[j], lead), (pivot[j], row[column])].into_iter());
                }
            }
        }
    }
    if !is_nimber::<T>() {
        backend.invert(inverses);
    }
    for (row, &inverse) in inverses.iter().enumerate().rev() {
        for column in size..width {
            let terms =
                (row + 1..size).rev().map(|j| (rows[row * width + j], rows[j * width + column]));
            rows[row * width + column] =
                (rows[row * width + column] + sum_of_products(terms)) * inverse;
        }
    }
    // The solution moves to the front, which spares an allocation.
    let count = width - size;
    for (row, column) in (0..size).flat_map(|row| (0..count).map(move |column| (row, column))) {
        both[row * count + column] = both[row * width + size + column];
    }
    both.truncate(size * count);
    Some(both)
}
