//! Another library's coordinates for a field. Its integers come and go as the bits of elements.

use std::any::Any;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield::Basis;
use pyo3::prelude::*;

use crate::backend;
use crate::boundary::array::{Elements, changed_copy};
use crate::errors::Outcome;
use crate::fields::{Listed, in_field};

/// The [`Basis`] of one of the fields.
#[pyclass(frozen)]
#[derive(Debug)]
pub struct Isomorphism(Box<dyn Any + Send + Sync>);

#[pymethods]
impl Isomorphism {
    /// For the field of `example`. Without a modulus, it is Wiedemann's tower.
    #[new]
    fn new(example: Elements, modulus: Option<u128>) -> Outcome<Self> {
        in_field!(example.field, T => Ok(Self(Box::new(match modulus {
            Some(modulus) => Basis::<T>::polynomial(modulus)?,
            None => Basis::wiedemann(),
        }))))
    }

    fn convert<'py>(
        &self,
        py: Python<'py>,
        xs: Elements,
        into_nimbers: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        in_field!(xs.field, T => {
            let (basis, values, backend) = (self.basis::<T>(), xs.as_slice::<T>()?, backend::chosen());
            changed_copy(py, xs.shape(), values, |out| match into_nimbers {
                true => backend.to_nimbers(basis, out, cast_slice(values)),
                false => backend.from_nimbers(basis, cast_slice_mut(out), values),
            })
        })
    }
}

impl Isomorphism {
    fn basis<T: Listed>(&self) -> &Basis<T> {
        self.0.downcast_ref().expect("the caller converts to the basis's field")
    }
}
