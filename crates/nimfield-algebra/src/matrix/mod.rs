//! Dense matrices: storage and shape.

mod block;
mod by_bytes;
mod characteristic;
mod display;
mod elimination;
mod error;
mod narrow;
mod operators;
mod product;
mod small;
mod solve;
mod strassen;
mod strategy;
mod terms;
mod transpose;

use alloc::vec::Vec;
use core::ops::{Index, IndexMut, Range};

use nimfield_bulk::threads;
use nimfield_core::{Field, Gf64};

use crate::working::{from_gf64, to_gf64};
use block::Block;
pub use error::MatrixError;

/// A dense matrix, stored row after row. Either dimension may be zero.
///
/// `+`, `-` and `*` take values or references, `*` and `/` take a scalar on the right, and each has
/// an assigning form.
///
/// ```
/// # use nimfield::{Matrix, Nim64};
/// let mut a = Matrix::new(2, 2, [1, 2, 3, 0].map(Nim64::new))?;
/// a[(1, 1)] = Nim64::new(4);
/// assert_eq!((a.rows(), a.columns()), (2, 2));
/// assert_eq!(a.row(1), [3, 4].map(Nim64::new));
/// assert_eq!(&a * a.inverse()?, Matrix::identity(2)?);
/// # Ok::<(), nimfield::MatrixError>(())
/// ```
///
/// # Panics
///
/// Indexing by `(row, column)` panics outside the matrix. An operator panics on a zero divisor, and
/// where [`try_add`](Self::try_add) or [`try_mul`](Self::try_mul) would return an error.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matrix<T> {
    rows: usize,
    columns: usize,
    entries: Vec<T>,
}

impl<T: Field> Matrix<T> {
    /// The matrix with these entries, row after row.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::new(2, 3, [1, 2, 3, 4, 5, 6].map(Nim8::new)).unwrap();
    /// assert_eq!(a[(1, 0)], Nim8::new(4));
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there are `rows * columns` entries.
    pub fn new(
        rows: usize,
        columns: usize,
        entries: impl Into<Vec<T>>,
    ) -> Result<Self, MatrixError> {
        let entries = entries.into();
        if rows.checked_mul(columns) != Some(entries.len()) {
            return Err(MatrixError::EntryCount { shape: (rows, columns), entries: entries.len() });
        }
        Ok(Self { rows, columns, entries })
    }

    /// The matrix with these rows.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::from_rows([[1, 2], [3, 4]].map(|row| row.map(Nim8::new))).unwrap();
    /// assert_eq!(a[(1, 0)], Nim8::new(3));
    /// ```
    ///
    /// # Errors
    ///
    /// If the rows differ in length.
    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<[T]>>) -> Result<Self, MatrixError> {
        let mut matrix = Self { rows: 0, columns: 0, entries: Vec::new() };
        for entries in rows {
            let (row, columns, entries) = (matrix.rows, matrix.columns, entries.as_ref());
            if row > 0 && entries.len() != columns {
                return Err(MatrixError::RowLength { row, entries: entries.len(), columns });
            }
            matrix.entries.extend_from_slice(entries);
            (matrix.rows, matrix.columns) = (row + 1, entries.len());
        }
        Ok(matrix)
    }

    /// The matrix of zeros.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// assert_eq!(Matrix::<Nim8>::zeros(2, 3).unwrap().as_slice(), [Nim8::ZERO; 6]);
    /// ```
    ///
    /// # Errors
    ///
    /// If it does not fit in memory.
    pub fn zeros(rows: usize, columns: usize) -> Result<Self, MatrixError> {
        let too_large = MatrixError::TooLarge { shape: (rows, columns) };
        let length = rows.checked_mul(columns).ok_or(too_large)?;
        let entries = bytemuck::try_zeroed_vec(length).map_err(|()| too_large)?;
        Ok(Self { rows, columns, entries })
    }

    /// The matrix of `entry(row, column)`, called row after row.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let vandermonde = Matrix::from_fn(4, 3, |i, j| Nim8::new(i as u8).pow(j as u64)).unwrap();
    /// assert_eq!(vandermonde.row(2), [1, 2, 3].map(Nim8::new));
    /// ```
    ///
    /// # Errors
    ///
    /// If it does not fit in memory.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut entry: impl FnMut(usize, usize) -> T,
    ) -> Result<Self, MatrixError> {
        let mut matrix = Self::zeros(rows, columns)?;
        for (i, row) in matrix.entries.chunks_mut(columns.max(1)).enumerate() {
            row.iter_mut().enumerate().for_each(|(j, x)| *x = entry(i, j));
        }
        Ok(matrix)
    }

    /// The `size` by `size` identity.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// assert_eq!(Matrix::identity(2), Matrix::new(2, 2, [1, 0, 0, 1].map(Nim8::new)));
    /// ```
    ///
    /// # Errors
    ///
    /// If it does not fit in memory.
    pub fn identity(size: usize) -> Result<Self, MatrixError> {
        Self::from_fn(size, size, |i, j| if i == j { T::ONE } else { T::ZERO })
    }

    /// How many rows there are.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// assert_eq!(Matrix::<Nim8>::zeros(2, 3).unwrap().rows(), 2);
    /// ```
    #[must_use]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// How many columns there are.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// assert_eq!(Matrix::<Nim8>::zeros(2, 3).unwrap().columns(), 3);
    /// ```
    #[must_use]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// One row, counting from zero.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// assert_eq!(Matrix::<Nim8>::identity(2).unwrap().row(1), [Nim8::ZERO, Nim8::ONE]);
    /// ```
    ///
    /// # Panics
    ///
    /// If there is no such row.
    #[must_use]
    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        &self.entries[self.span(row)]
    }

    /// One row, to change.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8, slice};
    /// let mut a = Matrix::<Nim8>::identity(2).unwrap();
    /// slice::scale(a.row_mut(1), Nim8::new(5));
    /// assert_eq!(a[(1, 1)], Nim8::new(5));
    /// ```
    ///
    /// # Panics
    ///
    /// If there is no such row.
    #[must_use]
    #[track_caller]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        let span = self.span(row);
        &mut self.entries[span]
    }

    /// The entries, row after row, to change. Its `chunks_mut` lends several rows at once.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let mut a = Matrix::<Nim8>::identity(2).unwrap();
    /// let (first, second) = a.as_mut_slice().split_at_mut(2);
    /// first.swap_with_slice(second);
    /// assert_eq!(a.row(0), [Nim8::ZERO, Nim8::ONE]);
    /// ```
    #[must_use]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.entries
    }

    /// The entries, row after row.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// assert_eq!(Matrix::<Nim8>::identity(2).unwrap().as_slice(), [1, 0, 0, 1].map(Nim8::new));
    /// ```
    #[must_use]
    pub fn as_slice(&self) -> &[T] {
        &self.entries
    }

    /// The entries, row after row, without a copy.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// assert_eq!(Matrix::<Nim8>::identity(1).unwrap().into_vec(), vec![Nim8::ONE]);
    /// ```
    #[must_use]
    pub fn into_vec(self) -> Vec<T> {
        self.entries
    }

    /// The matrix whose rows are the columns of this one.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::new(2, 3, [1, 2, 3, 4, 5, 6].map(Nim8::new)).unwrap();
    /// assert_eq!(a.transpose().row(2), [3, 6].map(Nim8::new));
    /// ```
    #[must_use]
    pub fn transpose(&self) -> Self {
        let entries = self.block().transposed();
        Self { rows: self.columns, columns: self.rows, entries }
    }

    fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    fn block(&self) -> Block<&[T]> {
        Block::dense(&self.entries, self.rows, self.columns)
    }

    fn to_gf64(&self) -> Matrix<Gf64> {
        Matrix {
            rows: self.rows,
            columns: self.columns,
            entries: to_gf64(threads::backend_for(self.entries.len()), &self.entries),
        }
    }

    fn from_gf64(Matrix { rows, columns, entries }: Matrix<Gf64>) -> Self {
        Self { rows, columns, entries: from_gf64(threads::backend_for(entries.len()), &entries) }
    }

    #[track_caller]
    fn span(&self, row: usize) -> Range<usize> {
        assert!(row < self.rows, "no row {row} among {}", self.rows);
        row * self.columns..(row + 1) * self.columns
    }

    fn size(&self) -> Result<usize, MatrixError> {
        (self.rows == self.columns)
            .then_some(self.rows)
            .ok_or(MatrixError::NotSquare { shape: self.shape() })
    }

    #[track_caller]
    fn offset(&self, (row, column): (usize, usize)) -> usize {
        let (rows, columns) = self.shape();
        assert!(
            row < rows && column < columns,
            "no entry ({row}, {column}) in {rows} by {columns}"
        );
        row * columns + column
    }
}

impl<T: Field> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, place: (usize, usize)) -> &T {
        &self.entries[self.offset(place)]
    }
}

impl<T: Field> IndexMut<(usize, usize)> for Matrix<T> {
    #[track_caller]
    fn index_mut(&mut self, place: (usize, usize)) -> &mut T {
        let offset = self.offset(place);
        &mut self.entries[offset]
    }
}
