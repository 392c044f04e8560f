//! Linear maps that give a new array of the same shape: the FFT, and the changes of basis.

use bytemuck::cast_slice;
use nimfield::{Gf64, Nim64, fft};
use nimfield_core::internal::Direction;
use pyo3::prelude::*;

use crate::boundary::array::{Elements, changed_copy};
use crate::fields::{Listed, in_field};
use crate::{backend, integers};

type Array<'py> = PyResult<Bound<'py, PyAny>>;

/// The caller has checked the length of the last axis.
fn along_last_axis<'py, T: Listed>(
    py: Python<'py>,
    xs: &Elements,
    transform: impl Fn(&mut [T]) + Send,
) -> Array<'py> {
    let len = xs.shape().last().copied().unwrap_or(1);
    changed_copy(py, xs.shape(), xs.as_slice()?, move |xs| xs.chunks_mut(len).for_each(transform))
}

fn fft<'py>(xs: &Elements, offset: &Bound<'py, PyAny>, direction: Direction) -> Array<'py> {
    let backend = backend::chosen();
    in_field!(xs.field, T => {
        let (py, offset) = (offset.py(), integers::element::<T>(offset)?);
        along_last_axis(py, xs, move |row| fft::on_backend(backend, row, offset, direction))
    })
}

#[pyfunction]
pub fn fft_forward<'py>(xs: Elements, offset: &Bound<'py, PyAny>) -> Array<'py> {
    fft(&xs, offset, Direction::Forward)
}

#[pyfunction]
pub fn fft_inverse<'py>(xs: Elements, offset: &Bound<'py, PyAny>) -> Array<'py> {
    fft(&xs, offset, Direction::Inverse)
}

#[pyfunction]
pub fn from_monomial<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    in_field!(xs.field, T => along_last_axis::<T>(py, &xs, fft::from_monomial))
}

#[pyfunction]
pub fn to_monomial<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    in_field!(xs.field, T => along_last_axis::<T>(py, &xs, fft::to_monomial))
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
