//! The characteristic and the minimal polynomial, from the sequences v, Av, A²v, ...
//!
//! Such a sequence soon depends on its own earlier terms and on those of earlier sequences. That
//! dependence is a factor of the characteristic polynomial, and the sequences that fill the space
//! give them all.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_bulk::{self as bulk, threads};
use nimfield_core::Field;

use super::{Matrix, MatrixError};
use crate::Poly;
use crate::working::from_gf64;

impl<T: Field> Matrix<T> {
    /// The determinant of x I - `self`. It takes about 2n³ products.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// let a = Matrix::new(2, 2, [1, 2, 3, 4].map(Nim8::new))?;
    /// assert_eq!(a.characteristic_polynomial()?.to_string(), "x^2 + 5x + 5");
    /// # Ok::<(), nimfield::MatrixError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the matrix is not square.
    pub fn characteristic_polynomial(&self) -> Result<Poly<T>, MatrixError> {
        if self.size()? > 0 && self.eliminates_in_gf64() {
            let polynomial = self.to_gf64().characteristic_polynomial()?;
            return Ok(Poly::new(from_gf64(polynomial.coefficients())));
        }
        let mut span = Span::default();
        (0..self.rows).try_fold(Poly::new(vec![T::ONE]), |product, index| {
            Ok(product * span.absorb(self, self.unit_vector(index))?)
        })
    }

    /// The monic polynomial of least degree that has the matrix as a root.
    ///
    /// It takes a few n³ products, and up to n⁴/4 where the characteristic polynomial has many
    /// repeated factors.
    ///
    /// ```
    /// # use nimfield::{Matrix, Nim8};
    /// assert_eq!(Matrix::<Nim8>::identity(3)?.minimal_polynomial()?.to_string(), "x + 1");
    /// # Ok::<(), nimfield::MatrixError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the matrix is not square.
    pub fn minimal_polynomial(&self) -> Result<Poly<T>, MatrixError> {
        let (mut span, mut minimal) = (Span::default(), Poly::new(vec![T::ONE]));
        for index in 0..self.size()? {
            if span.absorb(self, self.unit_vector(index))?.degree() == Some(0) {
                continue;
            }
            // The missing factor is the least polynomial that annihilates `minimal`(A) times this
            // vector.
            let mut left = vec![T::ZERO; self.rows];
            for &coefficient in minimal.coefficients().iter().rev() {
                left = self.step(&left)?;
                left[index] += coefficient;
            }
            minimal *= Span::default().absorb(self, left)?;
        }
        Ok(minimal)
    }

    fn unit_vector(&self, index: usize) -> Vec<T> {
        Vec::from_iter((0..self.rows).map(|place| if place == index { T::ONE } else { T::ZERO }))
    }

    fn step(&self, vector: &[T]) -> Result<Vec<T>, MatrixError> {
        threads::checkpoint(threads::of_products::<T>(self.entries.len() as u64));
        self.mul_vector(vector)
    }
}

/// A space that the matrix maps into itself, as vectors in echelon form with their pivots.
#[derive(Default)]
struct Span<T>(Vec<(usize, Vec<T>)>);

impl<T: Field> Span<T> {
    /// Takes in `start` and its images. Returns the monic p of least degree for which p(A) `start`
    /// was in the span before.
    fn absorb(&mut self, matrix: &Matrix<T>, start: Vec<T>) -> Result<Poly<T>, MatrixError> {
        let (size, known) = (matrix.rows, self.0.len());
        // Each new vector is followed by the coefficients of the polynomial that gives it.
        let mut row = [start, vec![T::ONE]].concat();
        while self.0.len() < size || row.len() > size + 1 {
            threads::checkpoint(threads::of_products::<T>((size * self.0.len()) as u64));
            for (pivot, earlier) in &self.0 {
                let weight = row[*pivot];
                if weight != T::ZERO {
                    bulk::add_scaled(&mut row[*pivot..earlier.len()], &earlier[*pivot..], weight);
                }
            }
            let Some(pivot) = row[..size].iter().position(|&x| x != T::ZERO) else { break };
            let scale = T::ONE / row[pivot];
            bulk::scale(&mut row, scale);
            let next = [&matrix.step(&row[..size])?, &[T::ZERO][..], &row[size..]].concat();
            self.0.push((pivot, core::mem::replace(&mut row, next)));
        }
        self.0[known..].iter_mut().for_each(|(_, vector)| vector.truncate(size));
        Ok(Poly::new(row.split_off(size)).monic())
    }
}
