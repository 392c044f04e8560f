//! The library's errors as Python's exceptions.

use nimfield::fft::FftError;
use nimfield::games::GameError;
use nimfield::{
    BasisError, ExpressionError, MatrixError, NimberErrorKind, ParseBackendError, PolyError,
    ReedSolomonError, SketchError,
};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError, PyZeroDivisionError};

pyo3::import_exception!(numpy.linalg, LinAlgError);
pyo3::import_exception!(nimfield._elements, RangeError);
pyo3::import_exception!(nimfield._records, BudgetError);

/// `?` turns any of the library's errors into this, and this into a `PyErr`.
#[derive(Debug)]
pub struct Exception(PyErr);

pub type Outcome<T> = Result<T, Exception>;

impl From<PyErr> for Exception {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Exception> for PyErr {
    fn from(Exception(error): Exception) -> Self {
        error
    }
}

impl From<MatrixError> for Exception {
    fn from(error: MatrixError) -> Self {
        let message = error.to_string();
        Self(match error {
            MatrixError::Singular | MatrixError::NotSquare { .. } => LinAlgError::new_err(message),
            MatrixError::TooLarge { .. } => PyMemoryError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}

impl From<GameError> for Exception {
    fn from(error: GameError) -> Self {
        let over_budget = |name: &str, limit: u64| {
            BudgetError::new_err(format!("the search stopped at {name}={limit}; pass a larger one"))
        };
        Self(match error {
            GameError::OutOfMemory(bytes) => over_budget("memory", bytes as u64),
            GameError::OutOfPositions(count) => over_budget("positions", count),
            GameError::MemoryRefused => PyMemoryError::new_err(error.to_string()),
            _ => PyValueError::new_err(error.to_string()),
        })
    }
}

macro_rules! by_kind {
    ($($error:ty),+) => {$(
        impl From<$error> for Exception {
            fn from(error: $error) -> Self {
                Self(match error.kind() {
                    NimberErrorKind::DivisionByZero => PyZeroDivisionError::new_err(error.to_string()),
                    _ => PyValueError::new_err(error.to_string()),
                })
            }
        }
    )+};
}

by_kind!(
    BasisError,
    ExpressionError,
    FftError,
    ParseBackendError,
    PolyError,
    ReedSolomonError,
    SketchError
);

pub fn division_by_zero() -> PyErr {
    PyZeroDivisionError::new_err("division by zero")
}

pub fn mixed_bases() -> PyErr {
    PyTypeError::new_err(
        "these fields have different bases: use to_gf64(), to_gf128(), to_nim64() or to_nim128()",
    )
}

pub fn out_of_range(is_negative: bool, bits: usize) -> PyErr {
    RangeError::new_err(match is_negative {
        true => "a field element cannot be negative".into(),
        false => format!("the integer does not fit in {bits} bits"),
    })
}
