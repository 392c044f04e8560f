//! Linear algebra on each matrix of a stack. The last two axes are the rows and the columns.

use nimfield::bulk::threads;
use nimfield::{Matrix, MatrixError};
use pyo3::prelude::*;

use crate::backend::interruptibly;
use crate::boundary::array::{self, Elements};
use crate::errors::{Exception, LinAlgError, Outcome};
use crate::fields::{Listed, in_field};
use crate::integers::Exponent;
use crate::memory;

type Array<'py> = Outcome<Bound<'py, PyAny>>;

/// Checks memory for work whose largest matrix has `entries` entries. The library copies its
/// operands, may change their basis, and holds their values at twice as many points.
fn ask_for_memory<T>(entries: usize) -> PyResult<()> {
    memory::ask::<T>(8, entries.saturating_mul(2))
}

/// The same for a product of m by k and k by n, in which only one matrix may be large.
pub fn ask_for_product<T>([m, k, n]: [usize; 3]) -> PyResult<()> {
    memory::ask::<T>(3, (m * k).saturating_add(k * n).saturating_add(m * n).saturating_mul(2))
}

struct Stack<'a, T> {
    axes: &'a [usize],
    sides: [usize; 2],
    entries: &'a [T],
}

impl<'a, T: Listed> Stack<'a, T> {
    fn of(array: &'a Elements) -> PyResult<Self> {
        let (axes, &sides) = array.shape().split_last_chunk().ok_or_else(|| {
            LinAlgError::new_err(format!(
                "an array of {} dimensions is no matrix",
                array.shape().len()
            ))
        })?;
        Ok(Self { axes, sides, entries: array.as_slice()? })
    }

    fn get(&self, index: usize) -> Result<Matrix<T>, MatrixError> {
        let [rows, columns] = self.sides;
        Matrix::new(rows, columns, &self.entries[index * rows * columns..][..rows * columns])
    }

    /// Says which matrix of a stack is singular. Any other fault is common to all.
    fn blame(&self, mut index: usize, error: MatrixError) -> Exception {
        if self.axes.is_empty() || !matches!(error, MatrixError::Singular) {
            return error.into();
        }
        let mut place = vec![0; self.axes.len()];
        for (place, side) in place.iter_mut().zip(self.axes).rev() {
            (*place, index) = (index % side, index / side);
        }
        LinAlgError::new_err(format!("{error}, at index {place:?} of the stack")).into()
    }

    /// Joins the results of `work` on each matrix, which each have `len` items.
    fn map<R: Send>(
        &self,
        py: Python,
        len: usize,
        work: impl Fn(usize, Matrix<T>) -> Result<Vec<R>, MatrixError> + Sync,
    ) -> Outcome<Vec<R>> {
        let count: usize = self.axes.iter().product();
        memory::ask::<R>(1, count.saturating_mul(len))?;
        let mut results = Vec::with_capacity(count * len);
        ask_for_memory::<T>(self.sides[0] * self.sides[1] + len)?;
        interruptibly(py, || {
            for index in 0..count {
                threads::checkpoint(threads::of_products::<T>(1000));
                results.extend(
                    work(index, self.get(index)?).map_err(|error| self.blame(index, error))?,
                );
            }
            Ok(results)
        })?
    }

    /// Runs `work` on the only matrix. `entries` is the size of any further matrix that it needs.
    fn on_one<R: Send>(
        &self,
        py: Python,
        entries: usize,
        work: impl FnOnce(Matrix<T>) -> Result<R, MatrixError> + Send,
    ) -> Outcome<R> {
        ask_for_memory::<T>(self.entries.len().saturating_add(entries))?;
        Ok(interruptibly(py, || work(self.get(0)?))??)
    }

    /// The same as [`map`](Self::map), where each result is an array of this shape.
    fn map_to_array<'py>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        work: impl Fn(usize, Matrix<T>) -> Result<Vec<T>, MatrixError> + Sync,
    ) -> Array<'py> {
        let results = self.map(py, shape.iter().product(), work)?;
        Ok(array::copy(py, &[self.axes, shape].concat(), &results)?)
    }
}

#[pyfunction]
pub fn determinant<'py>(py: Python<'py>, a: Elements) -> Array<'py> {
    in_field!(a.field, T => {
        Stack::<T>::of(&a)?.map_to_array(py, &[], |_, a| Ok(vec![a.determinant()?]))
    })
}

#[pyfunction]
pub fn rank(py: Python, a: Elements) -> Outcome<Vec<usize>> {
    in_field!(a.field, T => Stack::<T>::of(&a)?.map(py, 1, |_, a| Ok(vec![a.rank()])))
}

#[pyfunction]
pub fn matrix_inverse<'py>(py: Python<'py>, a: Elements) -> Array<'py> {
    in_field!(a.field, T => {
        let stack = Stack::<T>::of(&a)?;
        stack.map_to_array(py, &stack.sides, |_, a| Ok(a.inverse()?.into_vec()))
    })
}

#[pyfunction]
pub fn matrix_power<'py>(py: Python<'py>, a: Elements, exponent: Exponent) -> Array<'py> {
    let words = exponent.magnitude.to_u64_digits();
    in_field!(a.field, T => {
        let stack = Stack::<T>::of(&a)?;
        stack.map_to_array(py, &stack.sides, |_, a| {
            let base = if exponent.is_negative { a.inverse()? } else { a };
            Ok(base.pow_words(&words)?.into_vec())
        })
    })
}

/// `b` is a stack of as many matrices as `a`.
#[pyfunction]
pub fn solve<'py>(py: Python<'py>, a: Elements, b: Elements) -> Array<'py> {
    in_field!(a.field, T => {
        let (left, right) = (Stack::<T>::of(&a)?, Stack::<T>::of(&b)?);
        left.map_to_array(py, &right.sides, |index, a| {
            Ok(a.solve_matrix(&right.get(index)?)?.into_vec())
        })
    })
}

fn export<'py, T: Listed>(py: Python<'py>, matrix: &Matrix<T>) -> Array<'py> {
    Ok(array::copy(py, &[matrix.rows(), matrix.columns()], matrix.as_slice())?)
}

#[pyfunction]
pub fn echelon_form<'py>(py: Python<'py>, a: Elements, columns: usize) -> Array<'py> {
    in_field!(a.field, T => {
        export(py, &Stack::<T>::of(&a)?.on_one(py, 0, |a| Ok(a.echelon_form_within(columns)))?)
    })
}

#[pyfunction]
pub fn null_space<'py>(py: Python<'py>, a: Elements) -> Array<'py> {
    in_field!(a.field, T => {
        let stack = Stack::<T>::of(&a)?;
        let largest = stack.sides[1].saturating_pow(2);
        export(py, &stack.on_one(py, largest, |a| Ok(a.null_space()?.echelon_form()))?)
    })
}

#[pyfunction]
pub fn solve_any<'py>(py: Python<'py>, a: Elements, b: Elements) -> Array<'py> {
    in_field!(a.field, T => {
        let (left, right) = (Stack::<T>::of(&a)?, Stack::<T>::of(&b)?);
        let entries = (left.sides[0] + left.sides[1]).saturating_mul(right.sides[1]);
        let solved = left.on_one(py, entries, |a| a.solve_columns(&right.get(0)?))?;
        export(py, &solved.ok_or_else(|| LinAlgError::new_err("the system has no solution"))?.0)
    })
}

/// The coefficients of the minimal polynomial, or of the characteristic one.
#[pyfunction]
pub fn matrix_polynomial<'py>(py: Python<'py>, a: Elements, is_minimal: bool) -> Array<'py> {
    in_field!(a.field, T => {
        let polynomial = Stack::<T>::of(&a)?.on_one(py, 0, |a| match is_minimal {
            true => a.minimal_polynomial(),
            false => a.characteristic_polynomial(),
        })?;
        Ok(array::copy(py, &[polynomial.coefficients().len()], polynomial.coefficients())?)
    })
}
