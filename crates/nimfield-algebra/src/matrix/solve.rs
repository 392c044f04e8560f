//! What the echelon form tells about a matrix.

use alloc::vec::Vec;

use nimfield_core::Field;

use super::elimination::Echelon;
use super::strategy::prefers_gf64;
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
        if self.eliminates_in_gf64() {
            return self.to_gf64().rank();
        }
        Echelon::new(self).pivots.len()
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
        if self.eliminates_in_gf64() {
            return Ok(from_gf64(&[self.to_gf64().determinant()?])[0]);
        }
        let echelon = Echelon::new(self);
        Ok(if echelon.pivots.len() == size { echelon.pivot_product } else { T::ZERO })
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
        let echelon = Echelon::new(self);
        let pivots = &echelon.pivots;
        let mut basis = Self::zeros(self.columns - pivots.len(), self.columns)?;
        let free = Vec::from_iter((0..self.columns).filter(|j| pivots.binary_search(j).is_err()));
        let reduced = echelon.reduced(&free)?;
        for (k, &column) in free.iter().enumerate() {
            basis[(k, column)] = T::ONE;
            for (i, &pivot) in pivots.iter().enumerate() {
                basis[(k, pivot)] = reduced[(i, k)];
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
        let echelon = Echelon::new(&Self::new(size, width, rows.concat())?);
        if !echelon.pivots.iter().copied().eq(0..size) {
            return Err(MatrixError::Singular);
        }
        echelon.reduced(&Vec::from_iter(size..width))
    }

    fn size(&self) -> Result<usize, MatrixError> {
        (self.rows == self.columns)
            .then_some(self.rows)
            .ok_or(MatrixError::NotSquare { shape: self.shape() })
    }

    fn eliminates_in_gf64(&self) -> bool {
        let rank = self.rows.min(self.columns);
        prefers_gf64::<T>(2 * rank, rank / 2, self.rows.max(self.columns) / 3)
    }
}
