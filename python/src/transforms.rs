//! Linear maps that give a new array: the FFT, and the changes of basis.

use bytemuck::cast_slice;
use nimfield::bulk::threads;
use nimfield::fft::{FftError, Plan};
use nimfield::{Backend, Field, fft};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::backend::{self, interruptibly};
use crate::boundary::array::{self, Elements, changed_copy};
use crate::errors::Exception;
use crate::fields::{FieldId, Listed, in_field};
use crate::memory;

type Array<'py> = PyResult<Bound<'py, PyAny>>;

/// Starting a transform takes about as long as so many products.
const CALL: u64 = 100;

/// Applies `transform` to a copy of each matrix whose rows lie along `axis`.
fn along<'py, T: Listed>(
    py: Python<'py>,
    xs: &Elements,
    axis: usize,
    transform: impl Fn(&Plan<T>, &mut [T]) -> Result<(), FftError> + Sync,
) -> Array<'py> {
    let (len, backend) = (xs.shape()[axis..].iter().product::<usize>(), backend::chosen());
    let plan = Plan::with_backend(backend, xs.shape()[axis]).map_err(Exception::from)?;
    let on_each = |xs: &mut [T]| {
        xs.chunks_mut(len.max(1)).try_for_each(|matrix| {
            threads::checkpoint(threads::of_products::<T>(CALL + len as u64));
            transform(&plan, matrix)
        })
    };
    let mut outcome = Ok(Ok(()));
    let copy = changed_copy::<T>(py, xs.shape(), xs.as_slice()?, |xs| {
        outcome = Python::attach(|py| interruptibly(py, || on_each(xs)));
    });
    outcome?.map_err(Exception::from)?;
    copy
}

#[pyfunction]
pub fn fft_forward<'py>(py: Python<'py>, xs: Elements, axis: usize, offset: u128) -> Array<'py> {
    in_field!(xs.field, T => along(py, &xs, axis, |plan, xs| plan.forward(xs, T::from_low_bits(offset))))
}

#[pyfunction]
pub fn fft_inverse<'py>(py: Python<'py>, xs: Elements, axis: usize, offset: u128) -> Array<'py> {
    in_field!(xs.field, T => along(py, &xs, axis, |plan, xs| plan.inverse(xs, T::from_low_bits(offset))))
}

#[pyfunction]
pub fn fft_extend<'py>(py: Python<'py>, xs: Elements, axis: usize, length: usize) -> Array<'py> {
    let (mut shape, width) =
        (xs.shape().to_vec(), xs.shape()[axis + 1..].iter().product::<usize>());
    let rows = std::mem::replace(&mut shape[axis], length);
    let total = shape.iter().fold(1_usize, |total, &side| total.saturating_mul(side));
    in_field!(xs.field, T => {
        let coefficients = xs.as_slice::<T>()?;
        let plan = Plan::<T>::with_backend(backend::chosen(), rows).map_err(Exception::from)?;
        if length < rows || Plan::<T>::new(length).is_err() {
            let cause = format!("the length must be a power of two, from {rows} to 2^{}", T::BITS.min(32));
            return Err(PyValueError::new_err(cause));
        }
        memory::ask::<T>(2, total)?;
        let mut values = vec![T::ZERO; total];
        let mut pairs = values.chunks_mut(length.saturating_mul(width.max(1))).zip(coefficients.chunks(rows * width.max(1)));
        let outcome = interruptibly(py, || pairs.try_for_each(|(out, xs)| {
            threads::checkpoint(threads::of_products::<T>(CALL + out.len() as u64));
            plan.extend(out, xs)
        }))?;
        outcome.map_err(Exception::from)?;
        array::copy(py, &shape, &values)
    })
}

#[pyfunction]
pub fn from_monomial<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    in_field!(xs.field, T => along::<T>(py, &xs, xs.shape().len() - 1, |_, row| {
        fft::from_monomial(row);
        Ok(())
    }))
}

#[pyfunction]
pub fn to_monomial<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    in_field!(xs.field, T => along::<T>(py, &xs, xs.shape().len() - 1, |_, row| {
        fft::to_monomial(row);
        Ok(())
    }))
}

/// From `Nim64` to `Gf64`, from `Nim128` to `Gf128`, or back.
#[pyfunction]
pub fn to_other_basis<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    fn convert<'py, A: Listed, B: Listed>(
        py: Python<'py>,
        xs: &Elements,
        kernel: fn(Backend, &mut [B], &[A]),
    ) -> Array<'py> {
        let (values, backend) = (xs.as_slice()?, backend::chosen());
        changed_copy(py, xs.shape(), cast_slice(values), |out| kernel(backend, out, values))
    }
    match xs.field {
        FieldId::Gf64 => convert(py, &xs, Backend::to_nim64),
        FieldId::Gf128 => convert(py, &xs, Backend::to_nim128),
        FieldId::Nim128 => convert(py, &xs, Backend::to_gf128),
        _ => convert(py, &xs, Backend::to_gf64),
    }
}
