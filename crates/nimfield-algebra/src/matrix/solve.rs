//! What the echelon form tells about a matrix.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_bulk::{self as bulk, threads};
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
        self.solve_matrix(&Self::identity(self.size()?)?)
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
        if self.is_small_system(b.len(), 1) {
            return self
                .small_solve(self.backend_for_elimination(), b, 1)
                .ok_or(MatrixError::Singular);
        }
        self.solve_matrix(&Self::new(b.len(), 1, b)?).map(Self::into_vec)
    }

    /// A vector `x` with `self * x = b`, for a matrix of any shape, or `None` if there is none.
    ///
    /// It is zero at each column that depends on the columns before it. The other solutions differ
    /// from it by the [`null_space`](Self::null_space).
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::new(3, 2, [1, 2, 2, 3, 1, 1].map(Nim8::new))?;
    /// assert_eq!(a.solve_any(&[3, 1, 0].map(Nim8::new))?, Some(vec![Nim8::ONE; 2]));
    /// assert_eq!(a.solve_any(&[3, 2, 0].map(Nim8::new))?, None);
    /// # Ok::<(), nimfield::MatrixError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless `b` has an entry for each row, and `x` fits in memory.
    pub fn solve_any(&self, b: &[T]) -> Result<Option<Vec<T>>, MatrixError> {
        let solved = self.solve_columns(&Self::new(b.len(), 1, b)?)?;
        Ok(solved.map(|(solution, _)| solution.into_vec()))
    }

    /// The reduced row echelon form, with its rows of zeros last.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::new(2, 2, [2, 3, 1, 2].map(Nim8::new)).unwrap();
    /// assert_eq!(a.echelon_form().as_slice(), [1, 2, 0, 0].map(Nim8::new));
    /// ```
    #[must_use]
    pub fn echelon_form(&self) -> Self {
        if self.eliminates_in_gf64() {
            return Self::from_gf64(self.to_gf64().echelon_form());
        }
        let echelon = Echelon::new(self.clone(), true);
        let mut pivots = Vec::from_iter(echelon.pivots().iter().copied().zip(0..));
        pivots.sort_unstable();
        let mut form = Self { entries: vec![T::ZERO; self.entries.len()], ..*self };
        for (row, (pivot, source)) in form.entries.chunks_mut(self.columns.max(1)).zip(pivots) {
            row[pivot] = T::ONE;
            echelon.free().for_each(|(place, column)| row[column] = echelon.row(source)[place]);
        }
        form
    }

    /// [`echelon_form`](Self::echelon_form) with pivots only in the first `columns`, for the bindings.
    #[doc(hidden)]
    #[must_use]
    pub fn echelon_form_within(&self, columns: usize) -> Self {
        let full = self.echelon_form();
        let has_later_pivot = |row: &[T]| row.iter().position(|&x| x != T::ZERO) >= Some(columns);
        if !(0..self.rows).any(|row| has_later_pivot(full.row(row))) {
            return full;
        }
        // The other columns now depend on the choice of pivots. Take the first, as textbooks do.
        let (mut form, mut rank) = (full, 0);
        form.entries.copy_from_slice(&self.entries);
        for column in 0..columns {
            let Some(source) = (rank..self.rows).find(|&row| form[(row, column)] != T::ZERO) else {
                continue;
            };
            threads::checkpoint(threads::of_products::<T>(self.entries.len() as u64));
            let mut pivot = form.row(source).to_vec();
            bulk::scale(&mut pivot, T::ONE / form[(source, column)]);
            form.entries
                .copy_within(rank * self.columns..(rank + 1) * self.columns, source * self.columns);
            for row in form.entries.chunks_mut(self.columns) {
                let weight = row[column];
                bulk::add_scaled(&mut row[column..], &pivot[column..], weight);
            }
            form.row_mut(rank).copy_from_slice(&pivot);
            rank += 1;
        }
        form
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

    /// [`solve`](Self::solve) for each column of `right`.
    #[doc(hidden)]
    pub fn solve_matrix(&self, right: &Self) -> Result<Self, MatrixError> {
        self.size()?;
        if self.is_small_system(right.rows, right.columns) {
            let entries =
                self.small_solve(self.backend_for_elimination(), &right.entries, right.columns);
            return Ok(Self { entries: entries.ok_or(MatrixError::Singular)?, ..*right });
        }
        match self.solve_columns(right)? {
            Some((solution, rank)) if rank == self.rows => Ok(solution),
            _ => Err(MatrixError::Singular),
        }
    }

    /// Reduces `[self | right]`, to find an `x` with `self * x = right` and the rank of `self`.
    #[doc(hidden)]
    pub fn solve_columns(&self, right: &Self) -> Result<Option<(Self, usize)>, MatrixError> {
        if self.rows != right.rows {
            return Err(MatrixError::ShapeMismatch { left: self.shape(), right: right.shape() });
        } else if self.eliminates_in_gf64() {
            let solved = self.to_gf64().solve_columns(&right.to_gf64())?;
            return Ok(solved.map(|(solution, rank)| (Self::from_gf64(solution), rank)));
        }
        let mut solution = Self::zeros(self.columns, right.columns)?;
        let rows = Vec::from_iter((0..self.rows).flat_map(|i| [self.row(i), right.row(i)]));
        let both = Self::new(self.rows, self.columns + right.columns, rows.concat())?;
        let echelon = Echelon::new(both, true);
        if echelon.pivots().iter().any(|&pivot| pivot >= self.columns) {
            return Ok(None);
        }
        for (i, &pivot) in echelon.pivots().iter().enumerate() {
            solution.row_mut(pivot).copy_from_slice(&echelon.row(i)[self.columns..]);
        }
        Ok(Some((solution, echelon.rank)))
    }

    fn rank_and_pivot_product(&self) -> (usize, T) {
        if self.eliminates_in_gf64() {
            let echelon = Echelon::new(self.to_gf64(), false);
            return (echelon.rank, from_gf64(Backend::detect(), &[echelon.pivot_product])[0]);
        }
        let echelon = Echelon::new(self.clone(), false);
        (echelon.rank, echelon.pivot_product)
    }

    pub(super) fn eliminates_in_gf64(&self) -> bool {
        eliminates_in_gf64::<T>(self.backend_for_elimination(), self.rows, self.columns)
    }

    pub(super) fn backend_for_elimination(&self) -> Backend {
        threads::backend_for(self.entries.len().saturating_mul(self.rows.min(self.columns)) / 3)
    }

    /// Whether this is a square system that plain elimination solves fastest, with `count` right sides.
    fn is_small_system(&self, rows: usize, count: usize) -> bool {
        self.shape() == (rows, rows)
            && (1..=if T::BITS <= 16 { 18 } else { 12 }).contains(&rows)
            && (1..=4).contains(&count)
    }
}
