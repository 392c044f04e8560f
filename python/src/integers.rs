//! Python's ints as nimbers of any size, as elements and as exponents.

use nimfield::{BigNimber, BigUint, Nim128};
use numpy::PyUntypedArray;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyString};

use crate::backend::interruptibly;
use crate::boundary::scalar::field_of;
use crate::errors::{Outcome, division_by_zero, mixed_bases, out_of_range};
use crate::fields::{FieldId, Listed};
use crate::{callback, memory};

/// Shorter operands are done before another thread could have started.
const LONG_BITS: u64 = 1 << 12;

/// The int that `object` stands for. An element of another basis than `field` stands for none.
fn integer<'py>(object: &Bound<'py, PyAny>, field: FieldId) -> PyResult<Bound<'py, PyAny>> {
    if object.is_exact_instance_of::<PyInt>() {
        return Ok(object.clone());
    }
    let (index, mut object) = (object.py().import("operator")?.getattr("index")?, object.clone());
    if let Some(its_field) = field_of(&object) {
        if !its_field.shares_basis_with(field) {
            return Err(mixed_bases());
        }
        // An array of no dimensions gives its element.
        object = object.get_item(())?;
    } else if object.is_instance_of::<PyUntypedArray>() {
        // An element of galois is such an array, and its index is its integer in another basis.
        let check = object.py().import("nimfield._elements")?.getattr("check_galois")?;
        callback::call(&check, (&object,))?;
    }
    callback::call(&index, (object,))
}

pub fn element<T: Listed>(object: &Bound<PyAny>) -> PyResult<T> {
    let int = integer(object, T::ID)?;
    let value = int.extract::<u64>().map(u128::from).or_else(|_| int.extract::<u128>());
    match value.ok().and_then(|value| value.try_into().ok()) {
        Some(value) => Ok(T::new(value)),
        None => Err(out_of_range(int.lt(0)?, T::BITS as usize)),
    }
}

fn magnitude(int: &Bound<PyAny>) -> PyResult<BigUint> {
    let bytes = int.call_method0("bit_length")?.extract::<usize>()?.div_ceil(8);
    // A product pads its operands to a power of two, and its recursion holds several of those.
    memory::ask::<u8>(16, bytes.next_power_of_two())?;
    Ok(BigUint::from_bytes_le(int.abs()?.call_method1("to_bytes", (bytes, "little"))?.extract()?))
}

pub struct Nimber(BigNimber);

impl FromPyObject<'_, '_> for Nimber {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let int = integer(&object, FieldId::Nim128)?;
        match int.extract::<u64>() {
            Ok(value) => Ok(Self(value.into())),
            Err(_) if int.lt(0)? => Err(out_of_range(true, 0)),
            Err(_) => Ok(Self(magnitude(&int)?.into())),
        }
    }
}

pub struct Exponent {
    pub magnitude: BigUint,
    pub is_negative: bool,
}

impl FromPyObject<'_, '_> for Exponent {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if field_of(&object).is_some() {
            let cause = "an exponent is an ordinary integer, not a field element";
            return Err(PyTypeError::new_err(cause));
        }
        let int = integer(&object, FieldId::Nim128)?;
        Ok(Self { magnitude: magnitude(&int)?, is_negative: int.lt(0)? })
    }
}

impl Exponent {
    /// A magnitude of 128 bits that gives the same powers in `T`. It is 0 only if this one is, so
    /// that the powers of zero stay right.
    pub fn within_group<T: Listed>(&self) -> u128 {
        let order = u128::MAX >> (128 - T::BITS);
        let rest = (&self.magnitude % order).try_into().unwrap_or(0);
        if rest == 0 && self.magnitude.bits() > 0 { order } else { rest }
    }
}

impl<'py> IntoPyObject<'py> for Nimber {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Ok(short) = Nim128::try_from(&self.0) {
            return Ok(short.get().into_pyobject(py)?.into_any());
        }
        let bytes = BigUint::from(self.0).to_bytes_le();
        let bytes = PyBytes::new_with(py, bytes.len(), |copy| {
            copy.copy_from_slice(&bytes);
            Ok(())
        })?;
        py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
    }
}

fn run(py: Python, bits: u64, work: impl FnOnce() -> BigNimber + Send) -> PyResult<Nimber> {
    (if bits < LONG_BITS { Ok(work()) } else { interruptibly(py, work) }).map(Nimber)
}

/// The nim sum, which is also the difference.
#[pyfunction]
pub fn add(a: Nimber, b: Nimber) -> Nimber {
    Nimber(a.0 + b.0)
}

/// The nim product.
#[pyfunction]
pub fn mul(py: Python, a: Nimber, b: Nimber) -> PyResult<Nimber> {
    run(py, a.0.bits().max(b.0.bits()), || &a.0 * &b.0)
}

/// The nim quotient.
#[pyfunction]
pub fn div(py: Python, a: Nimber, b: Nimber) -> PyResult<Nimber> {
    mul(py, a, inverse(py, b)?)
}

/// The nimber whose product with this one is 1.
#[pyfunction]
pub fn inverse(py: Python, a: Nimber) -> PyResult<Nimber> {
    if a.0.is_zero() {
        return Err(division_by_zero());
    }
    run(py, a.0.bits(), || a.0.inverse().unwrap_or_default())
}

/// The nim product of a nimber with itself.
#[pyfunction]
pub fn square(py: Python, a: Nimber) -> PyResult<Nimber> {
    run(py, a.0.bits(), || a.0.square())
}

/// The one nimber whose square this is.
#[pyfunction]
pub fn sqrt(py: Python, a: Nimber) -> PyResult<Nimber> {
    run(py, a.0.bits(), || a.0.sqrt())
}

/// A nim power. The exponent is an ordinary int, and may be negative.
#[pyfunction]
pub fn pow(py: Python, a: Nimber, exponent: Exponent) -> PyResult<Nimber> {
    let Exponent { magnitude: exponent, is_negative } = exponent;
    let base = if is_negative { inverse(py, a)? } else { a }.0;
    run(py, base.bits().saturating_mul(exponent.bits()), || base.pow_big(&exponent))
}

/// The value of one of the calculator's expressions: an int or, if it is transfinite, its text.
#[pyfunction]
pub fn eval<'py>(py: Python<'py>, expression: &str) -> Outcome<Bound<'py, PyAny>> {
    let value = interruptibly(py, || nimfield::evaluate(expression))??;
    match value.to_finite() {
        Some(finite) => Ok(Nimber(finite).into_pyobject(py)?),
        None => Ok(PyString::new(py, &value.to_string()).into_any()),
    }
}
