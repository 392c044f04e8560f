//! Products, in tiles that stay in the cache.

use alloc::vec::Vec;

use nimfield_core::{Field, slice};

use super::strategy::{for_each_band, prefers_dot, prefers_gf64};
use super::{Matrix, MatrixError};

/// Half of a first-level cache.
const TILE_BYTES: usize = 16 << 10;

impl<T: Field> Matrix<T> {
    /// The product `self * other`.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let row = Matrix::new(1, 2, [2, 4].map(Nim8::new)).unwrap();
    /// assert_eq!(row.transpose().try_mul(&row), Matrix::new(2, 2, [3, 8, 8, 6].map(Nim8::new)));
    /// ```
    ///
    /// # Errors
    ///
    /// Unless `other` has a row for each column of `self`, and the product fits in memory.
    pub fn try_mul(&self, other: &Self) -> Result<Self, MatrixError> {
        if self.columns != other.rows {
            return Err(MatrixError::ShapeMismatch { left: self.shape(), right: other.shape() });
        }
        let (depth, width) = other.shape();
        let uses = self.rows.min(depth).min(width);
        if prefers_gf64::<T>(self.rows, depth, width) {
            return self.to_gf64().try_mul(&other.to_gf64()).map(Self::from_gf64);
        }
        let mut product = Self::zeros(self.rows, width)?;
        if uses == 0 {
            return Ok(product);
        }
        let columns = prefers_dot::<T>(depth, width).then(|| other.transpose());
        for_each_band(&mut product.entries, width, depth, |first, band| {
            let left = &self.entries[first * depth..];
            match &columns {
                Some(columns) => by_dots(band, left, columns),
                None => by_scaled_rows(band, left, other),
            }
        });
        Ok(product)
    }

    /// The product of `self` and a column vector.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::new(2, 2, [1, 1, 0, 2].map(Nim8::new)).unwrap();
    /// assert_eq!(a.mul_vector(&[4, 2].map(Nim8::new)).unwrap(), [6, 3].map(Nim8::new));
    /// ```
    ///
    /// # Errors
    ///
    /// Unless `vector` has an entry for each column, and the product fits in memory.
    pub fn mul_vector(&self, vector: &[T]) -> Result<Vec<T>, MatrixError> {
        self.try_mul(&Self::new(vector.len(), 1, vector)?).map(Self::into_vec)
    }
}

/// Each entry of `out` is a row of `left` times a row of `columns`.
fn by_dots<T: Field>(out: &mut [T], left: &[T], columns: &Matrix<T>) {
    let (width, depth) = columns.shape();
    let tile_width = (TILE_BYTES / size_of::<T>() / depth).max(4);
    for start in (0..width).step_by(tile_width) {
        let tile = columns.entries[start * depth..].chunks(depth).take(tile_width);
        for (out, row) in out.chunks_mut(width).zip(left.chunks(depth)) {
            for (out, column) in out[start..].iter_mut().zip(tile.clone()) {
                *out = slice::dot(row, column);
            }
        }
    }
}

/// Each row of `out` gains the rows of `right`, weighted by a row of `left`.
fn by_scaled_rows<T: Field>(out: &mut [T], left: &[T], right: &Matrix<T>) {
    let (depth, width) = right.shape();
    let tile_width = TILE_BYTES / size_of::<T>();
    for start in (0..width).step_by(tile_width) {
        let tile = start..width.min(start + tile_width);
        for (out, weights) in out.chunks_mut(width).zip(left.chunks(depth)) {
            add_rows(&mut out[tile.clone()], &right.entries[start..], width, weights);
        }
    }
}

/// Adds to `out` the rows that start `stride` apart in `rows`, each times its weight.
pub(super) fn add_rows<T: Field>(out: &mut [T], rows: &[T], stride: usize, weights: &[T]) {
    for (number, &weight) in weights.iter().enumerate() {
        if weight != T::ZERO {
            slice::add_scaled(out, &rows[number * stride..][..out.len()], weight);
        }
    }
}
