//! Products, in tiles that stay in the cache.

use alloc::vec::Vec;

use nimfield_bulk::threads;
use nimfield_core::{Backend, Field, internal};

use super::block::Block;
use super::strassen::Bytes;
use super::strategy::{Choice, Method, choose, multiplies_in_gf64};
use super::{Matrix, MatrixError, narrow, terms};
use crate::exponent::steps;
use crate::rows::dot;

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
        let shape = [self.rows, self.columns, other.columns];
        if shape.contains(&0) {
            return Self::zeros(self.rows, other.columns);
        } else if self.entries.len().saturating_mul(other.columns) <= threads::SMALL {
            return Ok(self.small_product(other));
        }
        self.large_product(other, shape)
    }

    #[inline(never)]
    fn large_product(&self, other: &Self, shape: [usize; 3]) -> Result<Self, MatrixError> {
        let backend = threads::backend();
        let choice = choose::<T>(backend, shape);
        if multiplies_in_gf64::<T>(backend, shape, choice) {
            return self.to_gf64().try_mul(&other.to_gf64()).map(Self::from_gf64);
        }
        let mut product = Self::zeros(self.rows, other.columns)?;
        let out = Block::dense(&mut product.entries[..], self.rows, other.columns);
        add_product(backend, choice, out, self.block(), other.block());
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

    /// The product of `exponent` copies, which for none is the identity.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let fibonacci = Matrix::new(2, 2, [1, 1, 1, 0].map(Nim8::new)).unwrap();
    /// assert_eq!(fibonacci.pow(3), Matrix::identity(2));
    /// ```
    ///
    /// # Errors
    ///
    /// If the matrix is not square.
    pub fn pow(&self, exponent: u64) -> Result<Self, MatrixError> {
        self.pow_words(&[exponent])
    }

    /// [`pow`](Self::pow) for the bindings, whose exponents have any size.
    #[doc(hidden)]
    pub fn pow_words(&self, exponent: &[u64]) -> Result<Self, MatrixError> {
        let size = self.size()?;
        let Some(mut steps) = steps(exponent) else {
            return Self::identity(size);
        };
        steps.try_fold(self.clone(), |power, is_set| {
            let square = power.try_mul(&power)?;
            if is_set { square.try_mul(self) } else { Ok(square) }
        })
    }
}

/// `out += left * right`, none of which is empty.
pub(super) fn add_product<T: Field>(
    backend: Backend,
    Choice { cost, method, is_transposed }: Choice,
    mut out: Block<&mut [T]>,
    left: Block<&[T]>,
    right: Block<&[T]>,
) {
    let threads = threads::count(cost);
    if let (Method::Bytes, false, Some(kernels)) =
        (method, is_transposed, internal::planes(backend))
    {
        return Bytes { backend, kernels }.add_product(out, left, right, threads);
    }
    let is_one_run = right.columns == 1 && right.stride == 1;
    let transposed = (method == Method::Dots && !is_one_run).then(|| right.transposed());
    let columns =
        Block::dense(transposed.as_deref().unwrap_or(right.entries), right.columns, right.rows);
    let band = |(first, out): (usize, Block<&mut [T]>)| {
        let left = left.with_rows(first, out.rows);
        if is_transposed {
            let choice = Choice { cost: 0, method, is_transposed: false };
            narrow::add_product(backend, out, left, right, |out, left, right| {
                add_product(backend, choice, out, left, right);
            });
        } else if method == Method::Dots {
            by_dots(backend, out, left, columns);
        } else if method == Method::Terms {
            terms::add_product(backend, out, left, right);
        } else {
            by_rows(backend, out, left, right);
        }
    };
    threads::checkpoint(cost);
    match threads.max(threads::stoppable_pieces(cost)) {
        1 => band((0, out)),
        bands => threads::for_each(out.bands(left.rows.div_ceil(bands)), band),
    }
}

/// Each entry of `out` gains a row of `left` times a row of `columns`.
fn by_dots<T: Field>(
    backend: Backend,
    mut out: Block<&mut [T]>,
    left: Block<&[T]>,
    columns: Block<&[T]>,
) {
    if columns.rows == 1 {
        for (index, row) in left.each_row().enumerate() {
            out.entries[index * out.stride] += dot(backend, row, &columns.entries[..row.len()]);
        }
        return;
    }
    let tile = (TILE_BYTES / size_of::<T>() / left.columns).max(4);
    for first in (0..columns.rows).step_by(tile) {
        let columns = columns.with_rows(first, tile.min(columns.rows - first));
        for (out, row) in out.each_row().zip(left.each_row()) {
            for (out, column) in out[first..].iter_mut().zip(columns.each_row()) {
                *out += dot(backend, row, column);
            }
        }
    }
}

/// Each row of `out` gains the rows of `right`, weighted by a row of `left`.
fn by_rows<T: Field>(
    backend: Backend,
    mut out: Block<&mut [T]>,
    left: Block<&[T]>,
    right: Block<&[T]>,
) {
    let tile = TILE_BYTES / size_of::<T>();
    for first in (0..right.columns).step_by(tile) {
        let right = right.with_columns(first, tile.min(right.columns - first));
        for (out, weights) in out.each_row().zip(left.each_row()) {
            for (row, &weight) in
                right.each_row().zip(weights).filter(|(_, weight)| **weight != T::ZERO)
            {
                backend.add_scaled(&mut out[first..][..row.len()], row, weight);
            }
        }
    }
}
