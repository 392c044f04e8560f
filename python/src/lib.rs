//! `nimfield._native`: the fields as NumPy dtypes, and the calls into the library.

mod backend;
mod basis;
#[expect(unsafe_code, reason = "NumPy's C API is a foreign boundary")]
mod boundary;
#[expect(unsafe_code, reason = "Python's C API is a foreign boundary")]
mod callback;
mod code;
mod errors;
mod fields;
mod games;
mod group;
mod integers;
mod matrices;
mod memory;
mod need;
mod operations;
mod own_rules;
mod polynomials;
mod sketch;
mod transforms;

// Short calls read and write arrays in place, and rely on the GIL to keep other threads out.
#[pyo3::pymodule(name = "_native", gil_used = true)]
mod native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::backend::{backends, choose_backend};
    #[pymodule_export]
    use super::basis::Isomorphism;
    #[pymodule_export]
    use super::boundary::array::{adopt, quick_add, quick_multiply};
    #[pymodule_export]
    use super::code::Code;
    #[pymodule_export]
    use super::games::{Game, Sequence, mex};
    #[pymodule_export]
    use super::group::{element_polynomial, generator, log, order, trace};
    #[pymodule_export]
    use super::integers::{add, div, eval, inverse, mul, pow, sqrt, square};
    #[pymodule_export]
    use super::matrices::{
        determinant, echelon_form, matrix_inverse, matrix_polynomial, matrix_power, null_space,
        rank, solve, solve_any,
    };
    #[pymodule_export]
    use super::own_rules::grundy;
    #[pymodule_export]
    use super::polynomials::{
        berlekamp_massey, convolve, derivative, div_rem, evaluate, factor, from_roots, gcd,
        interpolate, is_irreducible, poly_add, poly_mul, poly_pow, pow_mod, roots, xgcd,
    };
    #[pymodule_export]
    use super::sketch::{Sums, capacity_for};
    #[pymodule_export]
    use super::transforms::{
        fft_extend, fft_forward, fft_inverse, from_monomial, to_monomial, to_other_basis,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn register_fields(module: &Bound<PyModule>) -> PyResult<()> {
        super::boundary::register(module)
    }
}
