//! Matrices, polynomials and transforms on borrowed arrays, with statuses where Rust would panic.

use std::hint::black_box;
use std::mem::MaybeUninit;

use nimfield::fft::{FftError, Plan};
use nimfield::{Field, Matrix, Poly};

use crate::backend::in_context;
use crate::status::{Outcome, Status};
use crate::uninitialised::zeroed;

/// An estimate of a product's or an elimination's memory, as a multiple of its operands and result.
const WORKING_COPIES: usize = 6;

/// Asks for the working memory and gives it back, since a later failure to allocate would abort.
pub fn check_memory<T>(lens: &[usize]) -> Outcome {
    let len = lens.iter().copied().fold(0, usize::saturating_add);
    let mut room = Vec::<T>::new();
    room.try_reserve_exact(len.saturating_mul(WORKING_COPIES))?;
    // An unused allocation may be optimised into one that always succeeds.
    black_box(room);
    Ok(())
}

pub fn matrix_len(rows: usize, columns: usize) -> Outcome<usize> {
    rows.checked_mul(columns).ok_or(Status::TooLong)
}

pub fn matrix_mul<T: Field>(a: &[T], b: &[T], shape: [usize; 3]) -> Outcome<Vec<T>> {
    let [rows, inner, columns] = shape;
    check_memory::<T>(&[a.len(), b.len(), matrix_len(rows, columns)?])?;
    in_context(|| {
        Ok(Matrix::new(rows, inner, a)?.try_mul(&Matrix::new(inner, columns, b)?)?.into_vec())
    })
}

pub fn matrix_inverse<T: Field>(a: &[T], size: usize) -> Outcome<Vec<T>> {
    check_memory::<T>(&[a.len(), a.len()])?;
    in_context(|| Ok(Matrix::new(size, size, a)?.inverse()?.into_vec()))
}

pub fn matrix_solve<T: Field>(a: &[T], b: &[T]) -> Outcome<Vec<T>> {
    check_memory::<T>(&[a.len(), b.len(), b.len()])?;
    in_context(|| Ok(Matrix::new(b.len(), b.len(), a)?.solve(b)?))
}

pub fn matrix_rank<T: Field>(a: &[T], rows: usize, columns: usize) -> Outcome<usize> {
    check_memory::<T>(&[a.len()])?;
    in_context(|| Ok(Matrix::new(rows, columns, a)?.rank()))
}

pub fn matrix_determinant<T: Field>(a: &[T], size: usize) -> Outcome<[T; 1]> {
    check_memory::<T>(&[a.len()])?;
    in_context(|| Ok([Matrix::new(size, size, a)?.determinant()?]))
}

pub fn poly_roots<T: Field>(a: &[T]) -> Outcome<Vec<T>> {
    // The search evaluates at up to sixteen points for each coefficient.
    check_memory::<T>(&[a.len().saturating_mul(16)])?;
    in_context(|| Poly::new(a.to_vec()).roots().map_err(|_| Status::ZeroPolynomial))
}

pub fn product_len(a_len: usize, b_len: usize) -> usize {
    if a_len == 0 || b_len == 0 { 0 } else { a_len.saturating_add(b_len - 1) }
}

pub fn poly_mul<T: Field>(a: &[T], b: &[T]) -> Outcome<Vec<T>> {
    let len = product_len(a.len(), b.len());
    check_memory::<T>(&[a.len(), b.len(), len])?;
    let mut product =
        in_context(|| Poly::new(a.to_vec()) * Poly::new(b.to_vec())).coefficients().to_vec();
    // A `Poly` drops its leading zeros.
    product.resize(len, T::ZERO);
    Ok(product)
}

/// Calls `work` with the plan for so many rows.
pub fn transform<T: Field>(
    rows: usize,
    work: impl FnOnce(Plan<T>) -> Result<(), FftError>,
) -> Outcome {
    Ok(in_context(|| work(Plan::new(rows)?))?)
}

/// Runs a change of a polynomial's basis, which takes the same lengths as a transform.
pub fn rewrite<T: Field>(xs: &mut [T], change: fn(&mut [T])) -> Outcome {
    Plan::<T>::new(xs.len())?;
    in_context(|| change(xs));
    Ok(())
}

/// `out` has `out_rows` rows, which is a multiple of the `rows` of `coefficients`.
pub fn extend<T: Field>(
    out: &mut [MaybeUninit<T>],
    coefficients: &[T],
    out_rows: usize,
    rows: usize,
) -> Outcome {
    // Bad counts must be refused before `out` is zeroed.
    Plan::<T>::new(out_rows)?;
    transform(rows, |plan| plan.extend(zeroed(out), coefficients))
}
