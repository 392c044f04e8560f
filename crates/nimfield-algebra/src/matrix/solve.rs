//! What the echelon form tells about a matrix.

use alloc::vec::Vec;

use nimfield_core::{Backend, Field};

use super::elimination::Echelon;
use super::strategy::eliminates_in_gf64;
use super::{Matrix, MatrixError};
use crate::working::from_gf64;

impl<T: Field> Matrix<T> {
    /// The greatest number of independent rows.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// // The second row is twice the first.
    /// assert_eq!(Matrix::new(2, 2, [1, 2, 2, 3].map(Nim8::new)).unwrap().rank(), 1);
    /// ```
    #[must_use]
    pub fn rank(&self) -> usize {
        self.rank_and_pivot_product().0
    }

    /// The determinant, which is one for the 0 by 0 matrix.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::new(2, 2, [1, 2, 3, 4].map(Nim8::new)).unwrap();
    /// assert_eq!(a.determinant(), Ok(Nim8::new(5)));
    /// ```
    ///
    /// # Errors
    ///
    /// If the matrix is not square.
    pub fn determinant(&self) -> Result<T, MatrixError> {
        let size = self.size()?;
        let (rank, pivot_product) = self.rank_and_pivot_product();
        Ok(if rank == size { pivot_product } else { T::ZERO })
    }

    /// The matrix whose product with this one is the identity.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::new(2, 2, [2, 1, 0, 1].map(Nim8::new)).unwrap();
    /// assert_eq!(a.inverse(), Matrix::new(2, 2, [3, 3, 0, 1].map(Nim8::new)));
    /// ```
    ///
    /// # Errors
    ///
    /// If the matrix is not square, or is singular.
    pub fn inverse(&self) -> Result<Self, MatrixError> {
        self.solve_columns(&Self::identity(self.size()?)?)
    }

    /// The one vector `x` with `self * x = b`.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::new(2, 2, [1, 1, 0, 2].map(Nim8::new)).unwrap();
    /// assert_eq!(a.solve(&[6, 3].map(Nim8::new)).unwrap(), [4, 2].map(Nim8::new));
    /// ```
    ///
    /// # Errors
    ///
    /// If the matrix is not square or is singular, or `b` does not have an entry for each row.
    pub fn solve(&self, b: &[T]) -> Result<Vec<T>, MatrixError> {
        if self.size()? != b.len() {
            return Err(MatrixError::ShapeMismatch { left: self.shape(), right: (b.len(), 1) });
        }
        self.solve_columns(&Self::new(b.len(), 1, b)?).map(Self::into_vec)
    }

    /// A matrix whose rows are a basis of the vectors `x` with `self * x = 0`.
    ///
    /// Each row belongs to a column that depends on the columns before it. It has a one there, and
    /// zeros at the other such columns.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::new(2, 2, [1, 2, 2, 3].map(Nim8::new)).unwrap();
    /// assert_eq!(a.null_space(), Matrix::new(1, 2, [2, 1].map(Nim8::new)));
    /// ```
    ///
    /// # Errors
    ///
    /// If the basis does not fit in memory.
    pub fn null_space(&self) -> Result<Self, MatrixError> {
        if self.eliminates_in_gf64() {
            return self.to_gf64().null_space().map(Self::from_gf64);
        }
        let echelon = Echelon::new(self.clone(), true);
        let mut basis = Self::zeros(self.columns - echelon.rank, self.columns)?;
        let mut free = Vec::from_iter(echelon.free());
        free.sort_unstable_by_key(|&(_, column)| column);
        for (k, (place, column)) in free.into_iter().enumerate() {
            basis[(k, column)] = T::ONE;
            for (i, &pivot) in echelon.pivots().iter().enumerate() {
                basis[(k, pivot)] = echelon.row(i)[place];
            }
        }
        Ok(basis)
    }

    /// Reduces `[self | right]` to `[1 | x]`. `self` is square, and as tall as `right`.
    fn solve_columns(&self, right: &Self) -> Result<Self, MatrixError> {
        if self.eliminates_in_gf64() {
            return self.to_gf64().solve_columns(&right.to_gf64()).map(Self::from_gf64);
        }
        let (size, width) = (self.rows, self.rows + right.columns);
        let rows = Vec::from_iter((0..size).flat_map(|i| [self.row(i), right.row(i)]));
        let echelon = Echelon::new(Self::new(size, width, rows.concat())?, true);
        if echelon.rank < size || echelon.pivots().iter().any(|&pivot| pivot >= size) {
            return Err(MatrixError::Singular);
        }
        let mut solution = Self::zeros(size, right.columns)?;
        for (i, &pivot) in echelon.pivots().iter().enumerate() {
            solution.entries[pivot * right.columns..][..right.columns]
                .copy_from_slice(&echelon.row(i)[size..]);
        }
        Ok(solution)
    }

    fn rank_and_pivot_product(&self) -> (usize, T) {
        if self.eliminates_in_gf64() {
            let echelon = Echelon::new(self.to_gf64(), false);
            return (echelon.rank, from_gf64(&[echelon.pivot_product])[0]);
        }
        let echelon = Echelon::new(self.clone(), false);
        (echelon.rank, echelon.pivot_product)
    }

    fn size(&self) -> Result<usize, MatrixError> {
        (self.rows == self.columns)
            .then_some(self.rows)
            .ok_or(MatrixError::NotSquare { shape: self.shape() })
    }

    fn eliminates_in_gf64(&self) -> bool {
        eliminates_in_gf64::<T>(Backend::detect(), self.rows, self.columns)
    }
}
