//! Linear maps that give a new array of the same shape: the FFT, and the changes of basis.

use bytemuck::cast_slice;
use nimfield::bulk::Context;
use nimfield::fft::{FftError, Plan};
use nimfield::{Gf64, Nim64, fft};
use pyo3::prelude::*;

use crate::boundary::array::{Elements, changed_copy};
use crate::errors::Exception;
use crate::fields::{Listed, in_field};
use crate::{backend, integers};

type Array<'py> = PyResult<Bound<'py, PyAny>>;

/// Applies `transform` to a copy of each run along the last axis.
fn along_last_axis<'py, T: Listed>(
    py: Python<'py>,
    xs: &Elements,
    transform: impl Fn(&Plan<T>, &mut [T]) -> Result<(), FftError> + Sync,
) -> Array<'py> {
    let (len, backend) = (xs.shape().last().copied().unwrap_or(0), backend::chosen());
    let plan = Plan::with_backend(backend, len).map_err(Exception::from)?;
    let mut outcome = Ok(());
    let copy = changed_copy::<T>(py, xs.shape(), xs.as_slice()?, |xs| {
        outcome = Context::new(backend)
            .run(|| xs.chunks_mut(len).try_for_each(|row| transform(&plan, row)));
    });
    outcome.map_err(Exception::from)?;
    copy
}

#[pyfunction]
pub fn fft_forward<'py>(py: Python<'py>, xs: Elements, offset: &Bound<PyAny>) -> Array<'py> {
    in_field!(xs.field, T => {
        let offset = integers::element::<T>(offset)?;
        along_last_axis(py, &xs, |plan, row| plan.forward(row, offset))
    })
}

#[pyfunction]
pub fn fft_inverse<'py>(py: Python<'py>, xs: Elements, offset: &Bound<PyAny>) -> Array<'py> {
    in_field!(xs.field, T => {
        let offset = integers::element::<T>(offset)?;
        along_last_axis(py, &xs, |plan, row| plan.inverse(row, offset))
    })
}

#[pyfunction]
pub fn from_monomial<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    in_field!(xs.field, T => along_last_axis::<T>(py, &xs, |_, row| {
        fft::from_monomial(row);
        Ok(())
    }))
}

#[pyfunction]
pub fn to_monomial<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    in_field!(xs.field, T => along_last_axis::<T>(py, &xs, |_, row| {
        fft::to_monomial(row);
        Ok(())
    }))
}

#[pyfunction]
pub fn to_gf64<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    let (values, backend) = (xs.as_slice::<Nim64>()?, backend::chosen());
    changed_copy(py, xs.shape(), cast_slice(values), |out| backend.to_gf64(out, values))
}

#[pyfunction]
pub fn to_nim64<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    let (values, backend) = (xs.as_slice::<Gf64>()?, backend::chosen());
    changed_copy(py, xs.shape(), cast_slice(values), |out| backend.to_nim64(out, values))
}
