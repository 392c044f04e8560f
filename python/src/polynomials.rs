//! Polynomials, as vectors of coefficients in one field.

use nimfield::Poly;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::backend::interruptibly;
use crate::boundary::array::{self, Elements};
use crate::errors::{Exception, RangeError};
use crate::fields::{Listed, in_field};
use crate::integers::Exponent;
use crate::need::Need;

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// A result on its way to Python.
trait Export: Send {
    fn export(self, py: Python<'_>) -> Object<'_>;
}

impl<T: Listed> Export for Vec<T> {
    fn export(self, py: Python<'_>) -> Object<'_> {
        array::copy(py, &[self.len()], &self)
    }
}

impl<T: Listed> Export for Poly<T> {
    fn export(self, py: Python<'_>) -> Object<'_> {
        array::copy(py, &[self.coefficients().len()], self.coefficients())
    }
}

impl<T: Listed, const N: usize> Export for [Poly<T>; N] {
    fn export(self, py: Python<'_>) -> Object<'_> {
        self.into_iter()
            .map(|poly| poly.export(py))
            .collect::<PyResult<Vec<_>>>()?
            .into_bound_py_any(py)
    }
}

impl<T: Listed> Export for Vec<(Poly<T>, usize)> {
    fn export(self, py: Python<'_>) -> Object<'_> {
        let pairs = self.into_iter().map(|(poly, count)| Ok((poly.export(py)?, count)));
        pairs.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
    }
}

impl Export for bool {
    fn export(self, py: Python<'_>) -> Object<'_> {
        self.into_bound_py_any(py)
    }
}

impl<R: Export, E: Into<Exception> + Send> Export for Result<R, E> {
    fn export(self, py: Python<'_>) -> Object<'_> {
        self.map_err(E::into)?.export(py)
    }
}

fn poly<T: Listed>(coefficients: &[T]) -> Poly<T> {
    Poly::new(coefficients.to_vec())
}

/// Evaluates `$body` without the GIL, with each operand as a slice of their one field.
/// `$bytes` is the memory that it needs beside copies of those.
macro_rules! compute {
    ($py:ident, $need:ident => $bytes:expr, |$first:ident $(, $other:ident)*| $body:expr) => {
        in_field!($first.field, T => {
            let $first = $first.as_slice::<T>()?;
            $(let $other = $other.as_slice::<T>()?;)*
            let $need = Need { width: size_of::<T>() };
            $need.ask($first.len() $(+ $other.len())*, $bytes)?;
            interruptibly($py, || $body)?.export($py)
        })
    };
}

#[pyfunction]
pub fn poly_add<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, need => 0, |a, b| poly(a) + poly(b))
}

#[pyfunction]
pub fn poly_mul<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, need => need.product(a.len(), b.len()), |a, b| poly(a) * poly(b))
}

/// The product's coefficients, padded with zeros to the full length of the convolution.
#[pyfunction]
pub fn convolve<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, need => need.product(a.len(), b.len()), |a, b| {
        let mut terms = vec![Default::default(); (a.len() + b.len()).saturating_sub(1)];
        let product = poly(a) * poly(b);
        terms[..product.coefficients().len()].copy_from_slice(product.coefficients());
        terms
    })
}

#[pyfunction]
pub fn div_rem<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, need => need.division(a.len(), b.len()), |a, b| poly(a).div_rem(&poly(b)).map(<[_; 2]>::from))
}

#[pyfunction]
pub fn gcd<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, need => need.euclid(a.len(), b.len()), |a, b| poly(a).gcd(&poly(b)))
}

#[pyfunction]
pub fn xgcd<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, need => need.extended_euclid(a.len(), b.len()), |a, b| <[_; 3]>::from(poly(a).xgcd(&poly(b))))
}

#[pyfunction]
pub fn poly_pow<'py>(py: Python<'py>, a: Elements, exponent: Exponent) -> Object<'py> {
    let degree = a.shape().iter().product::<usize>().saturating_sub(1);
    let degree = u32::try_from(&exponent.magnitude * degree).ok().filter(|_| !exponent.is_negative);
    let refuse =
        || RangeError::new_err("a power's exponent is at least 0, and its degree below 2^32");
    let degree = degree.ok_or_else(refuse)? as usize;
    compute!(py, need => need.power(a.len(), degree), |a| poly(a).pow_words(&exponent.magnitude.to_u64_digits()))
}

#[pyfunction]
pub fn pow_mod<'py>(
    py: Python<'py>,
    a: Elements,
    modulus: Elements,
    exponent: Exponent,
) -> Object<'py> {
    compute!(py, need => need.division(a.len(), modulus.len()).max(need.products(modulus.len())), |a, modulus| {
        let (a, modulus) = (poly(a), poly(modulus));
        let base = if exponent.is_negative { a.inverse_mod(&modulus)? } else { a };
        base.pow_mod_words(&exponent.magnitude.to_u64_digits(), &modulus)
    })
}

#[pyfunction]
pub fn derivative<'py>(py: Python<'py>, a: Elements) -> Object<'py> {
    compute!(py, need => 0, |a| poly(a).derivative())
}

#[pyfunction]
pub fn from_roots<'py>(py: Python<'py>, roots: Elements) -> Object<'py> {
    compute!(py, need => need.tree(roots.len()), |roots| Poly::from_roots(roots))
}

#[pyfunction]
pub fn interpolate<'py>(py: Python<'py>, points: Elements, values: Elements) -> Object<'py> {
    compute!(py, need => need.tree(points.len()), |points, values| Poly::interpolate(points, values))
}

#[pyfunction]
pub fn berlekamp_massey<'py>(py: Python<'py>, terms: Elements) -> Object<'py> {
    compute!(py, need => need.products(terms.len()), |terms| Poly::berlekamp_massey(terms))
}

#[pyfunction]
pub fn evaluate<'py>(py: Python<'py>, a: Elements, points: Elements) -> Object<'py> {
    compute!(py, need => need.evaluation(a.len(), points.len()), |a, points| poly(a).evaluate_many(points))
}

#[pyfunction]
pub fn roots<'py>(py: Python<'py>, a: Elements) -> Object<'py> {
    compute!(py, need => need.roots(a.len()), |a| poly(a).roots())
}

#[pyfunction]
pub fn is_irreducible<'py>(py: Python<'py>, a: Elements) -> Object<'py> {
    compute!(py, need => need.search_by_degree(a.len()), |a| poly(a).is_irreducible())
}

#[pyfunction]
pub fn factor<'py>(py: Python<'py>, a: Elements) -> Object<'py> {
    compute!(py, need => need.roots(a.len()).max(need.products(a.len())), |a| {
     poly(a).factor_with(|len| Ok::<_, Exception>(need.ask(len, need.search_by_degree(len))?))
    })
}
