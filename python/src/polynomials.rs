//! Polynomials, as vectors of coefficients in one field.

use nimfield::{Poly, PolyError};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::backend::interruptibly;
use crate::boundary::array::{self, Elements};
use crate::errors::{Exception, RangeError};
use crate::fields::{Listed, in_field};
use crate::integers::Exponent;
use crate::memory;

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

impl<R: Export> Export for Result<R, PolyError> {
    fn export(self, py: Python<'_>) -> Object<'_> {
        self.map_err(Exception::from)?.export(py)
    }
}

/// How the memory of an algorithm grows with the coefficients of its operands.
#[derive(Clone, Copy)]
enum Need {
    Copies,
    Product,
    /// Many products, in a tree or a recursion.
    Products,
    /// The search for roots evaluates at eight points for each coefficient.
    Roots,
    /// Factoring holds matrices of n by 4 √n.
    Factors,
}

impl Need {
    fn ask<T>(self, len: usize) -> PyResult<()> {
        // A transform's length is a power of two, and narrow elements are widened for it.
        let transform = len.next_power_of_two().saturating_mul(size_of::<T>().max(4));
        match self {
            Self::Copies => memory::ask::<T>(4, len),
            Self::Product => memory::ask::<u8>(8, transform),
            Self::Products => memory::ask::<u8>(48, transform),
            Self::Roots => memory::ask::<u8>(12, transform.saturating_mul(8)),
            Self::Factors => memory::ask::<u8>(24, transform.saturating_mul(4 * len.isqrt())),
        }
    }
}

fn poly<T: Listed>(coefficients: &[T]) -> Poly<T> {
    Poly::new(coefficients.to_vec())
}

/// Evaluates `$body` without the GIL, with each operand as a slice of their one field.
macro_rules! compute {
    ($py:ident, $need:ident, |$first:ident $(, $other:ident)*| $body:expr) => {
        in_field!($first.field, T => {
            let $first = $first.as_slice::<T>()?;
            $(let $other = $other.as_slice::<T>()?;)*
            Need::$need.ask::<T>($first.len() $(+ $other.len())*)?;
            interruptibly($py, || $body)?.export($py)
        })
    };
}

#[pyfunction]
pub fn poly_add<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, Copies, |a, b| poly(a) + poly(b))
}

#[pyfunction]
pub fn poly_mul<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, Product, |a, b| poly(a) * poly(b))
}

/// The product's coefficients, padded with zeros to the full length of the convolution.
#[pyfunction]
pub fn convolve<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, Product, |a, b| {
        let mut terms = vec![Default::default(); (a.len() + b.len()).saturating_sub(1)];
        let product = poly(a) * poly(b);
        terms[..product.coefficients().len()].copy_from_slice(product.coefficients());
        terms
    })
}

#[pyfunction]
pub fn div_rem<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, Products, |a, b| poly(a).div_rem(&poly(b)).map(<[_; 2]>::from))
}

#[pyfunction]
pub fn gcd<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, Products, |a, b| poly(a).gcd(&poly(b)))
}

#[pyfunction]
pub fn xgcd<'py>(py: Python<'py>, a: Elements, b: Elements) -> Object<'py> {
    compute!(py, Products, |a, b| <[_; 3]>::from(poly(a).xgcd(&poly(b))))
}

#[pyfunction]
pub fn poly_pow<'py>(py: Python<'py>, a: Elements, exponent: Exponent) -> Object<'py> {
    let degree = a.shape().iter().product::<usize>().saturating_sub(1);
    let degree = u32::try_from(&exponent.magnitude * degree).ok().filter(|_| !exponent.is_negative);
    let refuse =
        || RangeError::new_err("a power's exponent is at least 0, and its degree below 2^32");
    in_field!(a.field, T => Need::Product.ask::<T>(degree.ok_or_else(refuse)? as usize))?;
    compute!(py, Copies, |a| poly(a).pow_words(&exponent.magnitude.to_u64_digits()))
}

#[pyfunction]
pub fn pow_mod<'py>(
    py: Python<'py>,
    a: Elements,
    modulus: Elements,
    exponent: Exponent,
) -> Object<'py> {
    compute!(py, Products, |a, modulus| {
        let (a, modulus) = (poly(a), poly(modulus));
        let base = if exponent.is_negative { a.inverse_mod(&modulus)? } else { a };
        base.pow_mod_words(&exponent.magnitude.to_u64_digits(), &modulus)
    })
}

#[pyfunction]
pub fn derivative<'py>(py: Python<'py>, a: Elements) -> Object<'py> {
    compute!(py, Copies, |a| poly(a).derivative())
}

#[pyfunction]
pub fn from_roots<'py>(py: Python<'py>, roots: Elements) -> Object<'py> {
    compute!(py, Products, |roots| Poly::from_roots(roots))
}

#[pyfunction]
pub fn interpolate<'py>(py: Python<'py>, points: Elements, values: Elements) -> Object<'py> {
    compute!(py, Products, |points, values| Poly::interpolate(points, values))
}

#[pyfunction]
pub fn berlekamp_massey<'py>(py: Python<'py>, terms: Elements) -> Object<'py> {
    compute!(py, Products, |terms| Poly::berlekamp_massey(terms))
}

#[pyfunction]
pub fn evaluate<'py>(py: Python<'py>, a: Elements, points: Elements) -> Object<'py> {
    // The points are taken as many at a time as there are coefficients.
    in_field!(a.field, T => Need::Products.ask::<T>(a.as_slice::<T>()?.len()))?;
    compute!(py, Copies, |a, points| poly(a).evaluate_many(points))
}

#[pyfunction]
pub fn roots<'py>(py: Python<'py>, a: Elements) -> Object<'py> {
    compute!(py, Roots, |a| poly(a).roots())
}

#[pyfunction]
pub fn is_irreducible<'py>(py: Python<'py>, a: Elements) -> Object<'py> {
    compute!(py, Factors, |a| poly(a).is_irreducible())
}

#[pyfunction]
pub fn factor<'py>(py: Python<'py>, a: Elements) -> Object<'py> {
    compute!(py, Factors, |a| poly(a).factor())
}
