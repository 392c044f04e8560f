//! The characteristic and the minimal polynomial, from Storjohann's zigzag form.
//!
//! The vectors v, vA, vA², ... span a *block*, on which A is the companion matrix of a polynomial. A
//! change of basis leaves the rest of the space one column that reaches into the block, the *link*.
//! The next block starts from that column, in the transpose of the rest. So only neighbours are
//! linked, in alternating directions, and a linked pair is the companion matrix of their product.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_bulk::threads;
use nimfield_core::Field;

use super::{Matrix, MatrixError};
use crate::Poly;
use crate::working::from_gf64;

struct Block<T> {
    polynomial: Poly<T>,
    /// Whether it starts from the link of the block before it.
    is_linked: bool,
}

impl<T: Field> Matrix<T> {
    /// The determinant of x I - `self`. It takes about n³ products.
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
        let one = Poly::new(vec![T::ONE]);
        Ok(self.zigzag()?.into_iter().fold(one, |product, block| product * block.polynomial))
    }

    /// The monic polynomial of least degree that has the matrix as a root. It takes about n³ products.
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
        let mut minimal = Poly::new(vec![T::ONE]);
        let mut before = minimal.clone();
        for Block { polynomial, is_linked } in self.zigzag()? {
            let factor = if is_linked { &before * &polynomial } else { polynomial.clone() };
            minimal *= &factor / &minimal.gcd(&factor);
            before = polynomial;
        }
        Ok(minimal)
    }

    fn zigzag(&self) -> Result<Vec<Block<T>>, MatrixError> {
        if self.size()? == 0 || !self.eliminates_in_gf64() {
            return self.clone().into_blocks();
        }
        let convert = |Block { polynomial, is_linked }| Block {
            polynomial: Poly::new(from_gf64(threads::backend(), Poly::coefficients(&polynomial))),
            is_linked,
        };
        Ok(self.to_gf64().into_blocks()?.into_iter().map(convert).collect())
    }

    fn into_blocks(mut self) -> Result<Vec<Block<T>>, MatrixError> {
        let (mut blocks, mut link) = (Vec::new(), vec![T::ZERO; self.rows]);
        while self.rows > 0 {
            let is_linked = link.iter().any(|&x| x != T::ZERO);
            if !is_linked {
                link[0] = T::ONE;
            }
            let polynomial = self.start_block(link);
            let size = polynomial.coefficients().len() - 1;
            let (below, side) = (self.entries.chunks(self.rows).skip(size), self.rows - size);
            let mut rest = Vec::with_capacity(side * side);
            below.clone().for_each(|row| rest.extend_from_slice(&row[size..]));
            let rest = Self::new(side, side, rest)?;
            // Clearing a column under the block adds `rest` times it to the column before.
            link = Vec::from_iter(below.clone().map(|row| row[size - 1]));
            for column in (0..size - 1).rev() {
                threads::checkpoint(threads::of_products::<T>((side * side) as u64));
                link = rest.mul_vector(&link)?;
                link.iter_mut().zip(below.clone()).for_each(|(x, row)| *x += row[column]);
            }
            blocks.push(Block { polynomial, is_linked });
            self = rest.transpose();
        }
        Ok(blocks)
    }

    /// Makes the row `vector` and its images the first vectors of the basis, and returns the
    /// polynomial of that block. The block's own rows are left stale.
    fn start_block(&mut self, mut vector: Vec<T>) -> Poly<T> {
        let (backend, n, mut size) = (threads::backend(), self.rows, 0);
        let add_scaled = |sum: &mut [T], row: &[T], weight: T| {
            if weight != T::ZERO {
                backend.add_scaled(sum, row, weight);
            }
        };
        while let Some(pivot) = (size..n).find(|&index| vector[index] != T::ZERO) {
            threads::checkpoint(threads::of_products::<T>((2 * n * (n - size)) as u64));
            let rows = &mut self.entries[size * n..];
            (0..n).for_each(|column| rows.swap(column, (pivot - size) * n + column));
            rows.chunks_mut(n).for_each(|row| row.swap(size, pivot));
            vector.swap(size, pivot);

            // Each vector of the block maps to the next, and the last to `vector`.
            let mut image = vec![T::ZERO; n];
            if let Some((&last, earlier)) = vector[..size].split_last() {
                image[1..size].copy_from_slice(earlier);
                add_scaled(&mut image, &vector, last);
            }
            let inverse = T::ONE / vector[size];
            let change_basis = |row: &mut [T]| {
                let weight = row[size] * inverse;
                add_scaled(row, &vector, weight);
                row[size] = weight;
            };
            for (row, &weight) in rows.chunks_mut(n).zip(&vector[size..]) {
                add_scaled(&mut image, row, weight);
                change_basis(row);
            }
            change_basis(&mut image);
            (vector, size) = (image, size + 1);
        }
        Poly::from_iter(vector[..size].iter().copied().chain([T::ONE]))
    }
}
