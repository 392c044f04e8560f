//! Crout's elimination, on which rank, determinant, inverse, solve and null space all rest.
//!
//! It factors PA = LU, where U is in echelon form with unit pivots. Each column of L and each row
//! of U is finished in one step, as a combination of the earlier ones, so an entry can be a single
//! dot product. Exchanging rows changes no sign in characteristic two.

use alloc::vec::Vec;

use nimfield_core::{Field, slice};

use super::panel::Panel;
use super::{Matrix, MatrixError};

pub(super) struct Echelon<T> {
    /// The rows of U, without their leading ones.
    upper: Panel<T>,
    /// The column where each row of U starts, ascending.
    pub pivots: Vec<usize>,
    /// The product of the diagonal of L.
    pub pivot_product: T,
}

impl<T: Field> Echelon<T> {
    pub fn new(matrix: &Matrix<T>) -> Self {
        let (rows, columns) = matrix.shape();
        let depth = rows.min(columns);
        let (mut lower, mut upper) = (Panel::new(depth, rows), Panel::new(depth, columns));
        let (mut pivots, mut pivot_product) = (Vec::with_capacity(depth), T::ONE);
        if depth == 0 {
            return Self { upper, pivots, pivot_product };
        }
        let mut order = Vec::from_iter(matrix.entries.chunks(columns));
        let (mut line, mut weights) =
            (Vec::with_capacity(rows.max(columns)), Vec::with_capacity(depth));
        for column in 0..columns {
            let rank = pivots.len();
            if rank == rows {
                break;
            }
            line.clear();
            line.extend(order[rank..].iter().map(|row| row[column]));
            lower.add_combination(&mut line, rank, upper.across(column, &mut weights));
            let Some((offset, inverse)) =
                line.iter().enumerate().find_map(|(offset, x)| Some((offset, x.inverse()?)))
            else {
                continue;
            };
            if offset > 0 {
                line.swap(0, offset);
                order.swap(rank, rank + offset);
                lower.swap(rank, rank + offset);
            }
            pivots.push(column);
            pivot_product *= line[0];
            lower.push(rank + 1, &line[1..]);

            line.clear();
            line.extend_from_slice(&order[rank][column + 1..]);
            upper.add_combination(&mut line, column + 1, &lower.across(rank, &mut weights)[..rank]);
            slice::scale(&mut line, inverse);
            upper.push(column + 1, &line);
        }
        Self { upper, pivots, pivot_product }
    }

    /// These columns of the reduced echelon form, by back substitution. None holds a pivot.
    pub fn reduced(&self, columns: &[usize]) -> Result<Matrix<T>, MatrixError> {
        let (rank, width) = (self.pivots.len(), columns.len());
        let mut reduced = Matrix::from_fn(rank, width, |i, j| self.upper.get(i, columns[j]))?;
        let (mut below, mut weights) = (Panel::new(rank, width), Vec::with_capacity(rank));
        for (i, row) in reduced.entries.chunks_mut(width.max(1)).enumerate().rev() {
            weights.clear();
            weights.extend(self.pivots[i + 1..].iter().rev().map(|&j| self.upper.get(i, j)));
            below.add_combination(row, 0, &weights);
            below.push(0, row);
        }
        Ok(reduced)
    }
}
