//! Transforms of the columns of a matrix.

use nimfield_bulk::threads;
use nimfield_core::internal::{Direction, is_nimber};
use nimfield_core::{Backend, Field};
use nimfield_tables::SCALES_GF;

use super::error::FftError;
use super::points::Points;
use super::transform::Transform;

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan<T> {
    rows: usize,
    backend: Backend,
    /// Absent for the points 0, 1, 2, ...
    points: Option<Points<T>>,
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
        check_rows(rows, T::BITS.min(32))?;
        Ok(Self { rows, backend, points: None })
    }

    /// The same plan for another library's points: that of row i is the sum of `basis[k]` over the
    /// bits k of i. An offset may then be any element.
    ///
    /// Among nimbers the highest bit of `basis[k]` must be bit k, which holds for any Cantor basis.
    ///
    /// ```
    /// # use nimfield::{Nim8, fft::Plan};
    /// let mut x = [0, 1, 0, 0].map(Nim8::new);
    /// Plan::new(4)?.with_points(&[1, 3].map(Nim8::new))?.forward(&mut x, Nim8::ZERO)?;
    /// assert_eq!(x, [0, 1, 3, 2].map(Nim8::new));
    /// # Ok::<(), nimfield::fft::FftError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the basis is too short for the rows, or has a point with the wrong highest bit or that is a
    /// sum of others.
    pub fn with_points(self, basis: &[T]) -> Result<Self, FftError> {
        let basis = &basis[..basis.len().min(32)];
        check_rows(self.rows, basis.len() as u32)?;
        let is_misplaced = |k: &usize| is_nimber::<T>() && basis[*k].get().into() >> k != 1_u128;
        let points = (0..basis.len())
            .find(is_misplaced)
            .map_or_else(|| Points::new(basis.iter().copied(), basis.len()), Err);
        Ok(Self { points: Some(points.map_err(FftError::Point)?), ..self })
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
        check_rows(
            factor * self.rows,
            self.points.as_ref().map_or(T::BITS.min(32), |it| it.scales.len() as u32),
        )?;
        let transform = self.transform(width, Direction::Forward);
        let evaluate = |(index, values): (usize, &mut [T])| {
            values.copy_from_slice(coefficients);
            transform.run(values, (index * self.rows) as u32);
        };
        let cost = threads::of_products::<T>(out.len() as u64);
        threads::share(cost, out.chunks_mut(len.max(1)).enumerate(), evaluate);
        Ok(())
    }

    fn run(&self, xs: &mut [T], offset: T, direction: Direction) -> Result<(), FftError> {
        let (width, bits): (_, u128) = (self.width(xs)?, offset.get().into());
        if self.points.is_none() && bits & (self.rows as u128 - 1) != 0 {
            return Err(FftError::Offset { offset: bits, rows: self.rows });
        }
        let (mut transform, mut of_offset) = (self.transform(width, direction), None);
        if bits != 0 {
            let (twiddles, mut value) = (of_offset.insert([0; 32]), offset);
            for (level, twiddle) in twiddles[..self.rows.ilog2() as usize].iter_mut().enumerate() {
                value = match &self.points {
                    Some(points) => value * points.scales[level],
                    None if is_nimber::<T>() => value,
                    None => value * T::from_low_bits(SCALES_GF[T::BITS as usize / 128][level]),
                };
                (*twiddle, value) = (value.get().into(), value.square() + value);
            }
        }
        (transform.offset, transform.twiddles.of_offset) = (bits, of_offset.as_ref());
        if width > 0 {
            transform.run(xs, 0);
        }
        Ok(())
    }

    fn transform(&self, width: usize, direction: Direction) -> Transform<'_, T> {
        let mut transform = Transform::new(self.backend, width, direction);
        if let Some(points) = &self.points {
            transform.twiddles.of_bits = &points.of_bits;
        }
        transform
    }

    fn width(&self, xs: &[T]) -> Result<usize, FftError> {
        let (length, rows) = (xs.len(), self.rows);
        if length & (rows - 1) == 0 {
            Ok(length >> rows.trailing_zeros())
        } else {
            Err(FftError::Length { length, rows })
        }
    }
}

pub(super) fn check_rows(rows: usize, most_levels: u32) -> Result<(), FftError> {
    let fits = rows.is_power_of_two() && rows.ilog2() <= most_levels;
    if fits { Ok(()) } else { Err(FftError::Rows { rows, most_levels }) }
}
