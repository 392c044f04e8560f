//! Linear maps that give a new array of the same shape: the FFT, and the changes of basis.

use bytemuck::cast_slice;
use nimfield::bulk::Context;
use nimfield::{Gf64, Nim64, fft};
use pyo3::prelude::*;

use crate::boundary::array::{Elements, changed_copy};
use crate::fields::in_field;
use crate::{backend, integers};

type Array<'py> = PyResult<Bound<'py, PyAny>>;

/// Applies `$transform` to each run along the last axis, whose length the caller has checked.
macro_rules! along_last_axis {
    ($py:ident, $xs:ident, $transform:path $(, $offset:ident)?) => {
        in_field!($xs.field, T => {
            $(let $offset = integers::element::<T>($offset)?;)?
            let (len, context) = ($xs.shape().last().copied().unwrap_or(1), Context::new(backend::chosen()));
            changed_copy::<T>($py, $xs.shape(), $xs.as_slice()?, |xs| {
                context.run(|| xs.chunks_mut(len).for_each(|row| $transform(row $(, $offset)?)));
            })
        })
    };
}

#[pyfunction]
pub fn fft_forward<'py>(py: Python<'py>, xs: Elements, offset: &Bound<PyAny>) -> Array<'py> {
    along_last_axis!(py, xs, fft::forward, offset)
}

#[pyfunction]
pub fn fft_inverse<'py>(py: Python<'py>, xs: Elements, offset: &Bound<PyAny>) -> Array<'py> {
    along_last_axis!(py, xs, fft::inverse, offset)
}

#[pyfunction]
pub fn from_monomial<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    along_last_axis!(py, xs, fft::from_monomial)
}

#[pyfunction]
pub fn to_monomial<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    along_last_axis!(py, xs, fft::to_monomial)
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
