//! Matrices so small that an estimate, or one more allocation, would take as long as the work.

use alloc::vec::Vec;

use nimfield_core::internal::{self, is_nimber, sum_of_products};
use nimfield_core::{Backend, Field};

use super::block::Block;
use super::{Matrix, terms};
use crate::working::{from_gf64, to_gf64};

/// The most terms that the scalar operators multiply sooner than one call of a kernel on all of them.
const fn few_terms<T: Field>() -> usize {
    match T::BITS {
        _ if !is_nimber::<T>() => usize::MAX,
        8 => 128,
        16 => 64,
        32 => 20,
        _ => 12,
    }
}

impl<T: Field> Matrix<T> {
    /// Neither is empty.
    #[inline]
    pub(super) fn small_product(&self, other: &Self) -> Self {
        let (backend, depth, columns) = (Backend::detect(), other.rows, other.columns);
        let mut entries = Vec::with_capacity(self.rows * columns);
        // A call for each entry on the left. Among nimbers, it takes longer the wider they are.
        let is_by_rows = match is_nimber::<T>() {
            true => columns >= 8 && size_of_val(&*self.entries) <= 16,
            false => columns >= 3 + 2 * depth.min(5),
        };
        let is_long_dot = columns == 1 && (T::BITS <= 16 || depth >= 12 * self.rows.min(3));
        if is_by_rows || self.entries.len() * columns > few_terms::<T>() && !is_long_dot {
            entries.resize(self.rows * columns, T::ZERO);
            let out = Block::dense(&mut entries[..], self.rows, columns);
            let add_product = if is_by_rows { by_rows } else { terms::add_product };
            add_product(backend, out, self.block(), other.block());
            return Self { rows: self.rows, columns, entries };
        }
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

/// The rows of `out` alternate, so that no load waits for the store before it.
#[inline(never)]
fn by_rows<T: Field>(
    backend: Backend,
    out: Block<&mut [T]>,
    left: Block<&[T]>,
    right: Block<&[T]>,
) {
    for (l, terms) in right.each_row().enumerate() {
        for i in 0..left.rows {
            let sums = &mut out.entries[i * out.stride..][..terms.len()];
            backend.add_scaled(sums, terms, left.entries[i * left.stride + l]);
        }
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
        let [height, len] = [size, width].map(|side| side - column - 1);
        if is_nimber::<T>() && T::BITS >= 32 && height * len > few_terms::<T>() {
            // The later inverses are not known yet, so their places can hold the weights.
            let (known, weights) = inverses.split_at_mut(column + 1);
            (0..height).for_each(|index| weights[index] = below[index * width + column]);
            backend.scale(weights, known[column]);
            terms::add_product(
                backend,
                Block {
                    entries: &mut below[column + 1..],
                    stride: width,
                    rows: height,
                    columns: len,
                },
                Block::dense(weights, height, 1),
                Block::dense(&pivot[column + 1..], 1, len),
            );
            continue;
        }
        for index in 0..height {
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
