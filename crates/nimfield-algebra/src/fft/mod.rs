//! The additive FFT of Lin, Chung and Han, on the points 0, 1, 2, ... in order.
//!
//! Let W_k be the polynomial that vanishes on the elements whose integers are below 2^k, and is 1
//! at 2^k. Basis polynomial j is the product of the W_k over the set bits k of j, and has degree j.
//! Among nimbers W_k is x² + x composed with itself k times. For `Gf64` and `Gf128` the points are the elements
//! with those bits, and so not the images of the nimbers.
//!
//! ```
//! use nimfield::{Nim64, fft, slice};
//!
//! let coefficients = [3, 1, 4, 1].map(Nim64::new);
//! let mut xs = coefficients;
//! fft::from_monomial(&mut xs);
//! fft::forward(&mut xs, Nim64::new(8));
//! assert_eq!(xs[2], slice::evaluate(&coefficients, Nim64::new(10)));
//! ```

mod basis;
mod error;
mod padding;
mod plan;
pub(crate) mod points;
mod polynomial_basis;
pub(crate) mod transform;

use nimfield_bulk::threads;
use nimfield_core::Field;
use nimfield_core::internal::{Direction, is_nimber};

pub use error::FftError;
pub use plan::Plan;

/// From coefficients in the transform's basis to the values at `offset + i`.
///
/// ```
/// # use nimfield::{Nim8, fft};
/// // Basis polynomial 2 is x² + x.
/// let mut xs = [0, 0, 1, 0].map(Nim8::new);
/// fft::forward(&mut xs, Nim8::ZERO);
/// assert_eq!(xs, [0, 0, 1, 1].map(Nim8::new));
/// ```
///
/// # Panics
///
/// Unless the length is a power of two, at most 2^32 and the size of the field, and the integer of
/// `offset` is a multiple of it.
#[track_caller]
pub fn forward<T: Field>(xs: &mut [T], offset: T) {
    or_panic(
        or_panic(Plan::with_backend(threads::backend_for(4 * xs.len()), xs.len()))
            .forward(xs, offset),
    );
}

/// Undoes [`forward`]: from the values at `offset + i` to coefficients in the transform's basis.
///
/// ```
/// # use nimfield::{Nim8, fft};
/// let mut xs = [4, 5, 6, 7].map(Nim8::new);
/// fft::inverse(&mut xs, Nim8::new(4));
/// assert_eq!(xs, [0, 1, 0, 0].map(Nim8::new));
/// ```
///
/// # Panics
///
/// As [`forward`] does.
#[track_caller]
pub fn inverse<T: Field>(xs: &mut [T], offset: T) {
    or_panic(
        or_panic(Plan::with_backend(threads::backend_for(4 * xs.len()), xs.len()))
            .inverse(xs, offset),
    );
}

/// From the coefficients of 1, x, x², ... to those in the transform's basis.
///
/// On nimbers it takes only XORs. In `Gf64` it takes about n log² n / 4 products.
///
/// ```
/// # use nimfield::{Nim8, fft};
/// let mut square = [0, 0, 1, 0].map(Nim8::new);
/// fft::from_monomial(&mut square);
/// assert_eq!(square, [0, 1, 1, 0].map(Nim8::new));
/// ```
///
/// # Panics
///
/// Unless the length is a power of two, at most 2^32 and the size of the field.
#[track_caller]
pub fn from_monomial<T: Field>(xs: &mut [T]) {
    change_basis(xs, Direction::Forward);
}

/// Undoes [`from_monomial`].
///
/// ```
/// # use nimfield::{Nim8, fft};
/// let mut xs = [0, 0, 1, 0].map(Nim8::new);
/// fft::to_monomial(&mut xs);
/// assert_eq!(xs, [0, 1, 1, 0].map(Nim8::new));
/// ```
///
/// # Panics
///
/// As [`from_monomial`] does.
#[track_caller]
pub fn to_monomial<T: Field>(xs: &mut [T]) {
    change_basis(xs, Direction::Inverse);
}

#[track_caller]
fn change_basis<T: Field>(xs: &mut [T], direction: Direction) {
    or_panic(plan::check_rows(xs.len(), T::BITS.min(32)));
    match direction {
        _ if const { !is_nimber::<T>() } => polynomial_basis::change(xs, direction),
        Direction::Forward => basis::from_monomials(xs),
        Direction::Inverse => basis::to_monomials(xs),
    }
}

#[track_caller]
fn or_panic<R>(result: Result<R, FftError>) -> R {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
