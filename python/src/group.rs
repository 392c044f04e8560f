//! What each element is in its field: its logarithm, order, trace and minimal polynomial.
//!
//! A logarithm or an order is less than the field's size, so it comes back as an element's bits.

use nimfield::Field;
use nimfield::bulk::threads;
use pyo3::exceptions::PyArithmeticError;
use pyo3::prelude::*;

use crate::backend::interruptibly;
use crate::boundary::array::{self, Elements, changed_copy};
use crate::fields::{Listed, in_field};
use crate::memory;

type Array<'py> = PyResult<Bound<'py, PyAny>>;

/// `bases` has the shape of `xs`.
#[pyfunction]
pub fn log<'py>(py: Python<'py>, xs: Elements, bases: Elements) -> Array<'py> {
    in_field!(xs.field, T => array::copy(py, xs.shape(), &logs::<T>(py, xs.as_slice()?, bases.as_slice()?)?))
}

/// The library holds up to 2^22 powers for the largest prime that the logarithms involve.
fn bytes_for_logarithms<T: Listed>(xs: &[T], base: T) -> usize {
    const BYTES_FOR_EACH_LOGARITHM: usize = 64;
    const LARGE_PRIMES: [u128; 3] = [67_280_421_310_721, 6_700_417, 274_177];
    let order = base.order().map_or(1, Into::<u128>::into);
    let involves = |x: &T, prime: u128| {
        threads::checkpoint(threads::of_products::<T>(1000));
        x.pow_u128(order / prime) != T::ONE
    };
    let is_needed =
        |&prime: &u128| order.is_multiple_of(prime) && xs.iter().any(|x| involves(x, prime));
    let prime = LARGE_PRIMES.into_iter().find(is_needed);
    let prime = prime.unwrap_or(order.min(65_537));
    let powers = (prime * xs.len() as u128).isqrt().min(prime).min(1 << 22) as usize;
    (size_of::<T>() + 24) * powers.next_power_of_two() + xs.len() * BYTES_FOR_EACH_LOGARITHM
}

fn logs<T: Listed>(py: Python, xs: &[T], bases: &[T]) -> PyResult<Vec<T>> {
    memory::ask::<T>(1, xs.len())?;
    interruptibly(py, || {
        let mut results = Vec::with_capacity(xs.len());
        for run in bases.chunk_by(T::eq) {
            let (xs, base) = (&xs[results.len()..][..run.len()], run[0]);
            memory::ask::<u8>(1, bytes_for_logarithms(xs, base))?;
            for (x, log) in xs.iter().zip(nimfield::logarithms(xs, base)) {
                let none = || PyArithmeticError::new_err(format!("{x} is no power of {base}"));
                results.push(T::from_low_bits(log.ok_or_else(none)?));
            }
        }
        Ok(results)
    })?
}

#[pyfunction]
pub fn order<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    in_field!(xs.field, T => {
        let values = xs.as_slice::<T>()?;
        memory::ask::<T>(3, values.len())?;
        let order = |x: &T| {
            threads::checkpoint(threads::of_products::<T>(4000));
            x.order().map(T::new)
        };
        let orders = interruptibly(py, || values.iter().map(order).collect::<Option<Vec<_>>>())?;
        let none = || PyArithmeticError::new_err("0 has no multiplicative order");
        array::copy(py, xs.shape(), &orders.ok_or_else(none)?)
    })
}

#[pyfunction]
pub fn trace<'py>(py: Python<'py>, xs: Elements) -> Array<'py> {
    in_field!(xs.field, T => changed_copy::<T>(py, xs.shape(), xs.as_slice()?, |xs| {
        xs.iter_mut().for_each(|x| *x = T::from_low_bits(x.trace().into()));
    }))
}

/// The coefficients over GF(2), of an array that has one element.
#[pyfunction]
pub fn element_polynomial(x: Elements) -> PyResult<Vec<bool>> {
    let polynomial = in_field!(x.field, T => x.as_slice::<T>()?[0].minimal_polynomial());
    Ok((0..=polynomial.degree()).map(|power| polynomial.coefficient(power)).collect())
}

/// That of the field of `example`, in an array of no dimensions.
#[pyfunction]
pub fn generator<'py>(py: Python<'py>, example: Elements) -> Array<'py> {
    in_field!(example.field, T => array::copy(py, &[], &[T::GENERATOR]))
}
