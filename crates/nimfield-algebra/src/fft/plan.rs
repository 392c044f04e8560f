//! Transforms of the columns of a matrix.

use core::marker::PhantomData;

use nimfield_bulk::threads;
use nimfield_core::internal::Direction;
use nimfield_core::{Backend, Field};

use super::error::FftError;
use super::transform::transform;

/// Transforms each column of a matrix that is stored row after row.
///
/// The width follows from the slice's length. Large work runs on the caller's pool.
///
/// ```
/// use nimfield::{Nim32, fft};
///
/// // Two polynomials side by side: 5, and 1 + x.
/// let coefficients = [5, 1, 0, 1].map(Nim32::new);
/// let mut values = [Nim32::ZERO; 8];
/// fft::Plan::new(2)?.extend(&mut values, &coefficients)?;
/// assert_eq!(values, [5, 1, 5, 0, 5, 3, 5, 2].map(Nim32::new));
/// # Ok::<(), fft::FftError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan<T> {
    rows: usize,
    backend: Backend,
    element: PhantomData<T>,
}

impl<T: Field> Plan<T> {
    /// For matrices of so many rows, on the back end of the current context.
    ///
    /// # Errors
    ///
    /// Unless `rows` is a power of two, at most 2^32 and the size of the field.
    pub fn new(rows: usize) -> Result<Self, FftError> {
        Self::with_backend(threads::backend(), rows)
    }

    /// The same, on this back end.
    ///
    /// ```
    /// # use nimfield::{Backend, Nim8, fft::Plan};
    /// assert!(Plan::<Nim8>::with_backend(Backend::portable(), 512).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_backend(backend: Backend, rows: usize) -> Result<Self, FftError> {
        let most_levels = T::BITS.min(32);
        if !rows.is_power_of_two() || rows.ilog2() > most_levels {
            return Err(FftError::Rows { rows, most_levels });
        }
        Ok(Self { rows, backend, element: PhantomData })
    }

    /// From coefficients in the transform's basis to values: row i gets those at `offset + i`.
    ///
    /// ```
    /// # use nimfield::{Nim8, fft};
    /// let (plan, mut xs) = (fft::Plan::new(2)?, [0, 1].map(Nim8::new));
    /// plan.forward(&mut xs, Nim8::new(6))?;
    /// assert_eq!(xs, [6, 7].map(Nim8::new));
    /// plan.inverse(&mut xs, Nim8::new(6))?;
    /// assert_eq!(xs, [0, 1].map(Nim8::new));
    /// # Ok::<(), fft::FftError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the length, and the integer of `offset`, are multiples of the number of rows.
    pub fn forward(&self, xs: &mut [T], offset: T) -> Result<(), FftError> {
        self.run(xs, offset, Direction::Forward)
    }

    /// Undoes [`forward`](Self::forward), which has an example.
    ///
    /// # Errors
    ///
    /// As for [`forward`](Self::forward).
    pub fn inverse(&self, xs: &mut [T], offset: T) -> Result<(), FftError> {
        self.run(xs, offset, Direction::Inverse)
    }

    /// Reed-Solomon encoding: row i of `out` gets the values at i, for 2^k times as many rows as
    /// `coefficients` has. It is a longer transform without the work on its zero padding.
    ///
    /// # Errors
    ///
    /// If either length does not fit, or `out` has more rows than a plan may have.
    pub fn extend(&self, out: &mut [T], coefficients: &[T]) -> Result<(), FftError> {
        let (width, len) = (self.width(coefficients)?, coefficients.len());
        let factor = out.len().checked_div(len).unwrap_or(1);
        if !factor.is_power_of_two() || factor * len != out.len() {
            return Err(FftError::Extension { out: out.len(), coefficients: len });
        }
        Self::with_backend(self.backend, factor * self.rows)?;
        let evaluate = |(index, values): (usize, &mut [T])| {
            values.copy_from_slice(coefficients);
            transform(self.backend, values, width, (index * self.rows) as u128, Direction::Forward);
        };
        let cost = threads::of_products::<T>(out.len() as u64);
        let cosets = out.chunks_mut(len.max(1)).enumerate();
        if threads::count(cost) > 1 {
            threads::for_each(cosets, evaluate)
        } else {
            cosets.for_each(evaluate)
        }
        Ok(())
    }

    fn run(&self, xs: &mut [T], offset: T, direction: Direction) -> Result<(), FftError> {
        let (width, offset): (_, u128) = (self.width(xs)?, offset.get().into());
        if offset & (self.rows as u128 - 1) != 0 {
            return Err(FftError::Offset { offset, rows: self.rows });
        } else if width > 0 {
            transform(self.backend, xs, width, offset, direction);
        }
        Ok(())
    }

    fn width(&self, xs: &[T]) -> Result<usize, FftError> {
        let (length, rows) = (xs.len(), self.rows);
        if length.is_multiple_of(rows) {
            Ok(length / rows)
        } else {
            Err(FftError::Length { length, rows })
        }
    }
}
