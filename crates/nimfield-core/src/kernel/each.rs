//! The four shapes of an element-by-element loop.

use crate::Field;

#[inline(always)]
pub(crate) fn map<T: Copy>(xs: &mut [T], f: impl Fn(T) -> T) {
    for x in xs {
        *x = f(*x);
    }
}

#[inline(always)]
pub(crate) fn update<T: Copy, U: Copy>(xs: &mut [T], b: &[U], f: impl Fn(T, U) -> T) {
    for (x, &b) in xs.iter_mut().zip(b) {
        *x = f(*x, b);
    }
}

#[inline(always)]
pub(crate) fn combine<T: Copy>(out: &mut [T], a: &[T], b: &[T], f: impl Fn(T, T) -> T) {
    for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
        *out = f(a, b);
    }
}

#[inline(always)]
pub(crate) fn sum<T: Copy, S: Field>(a: &[T], b: &[T], f: impl Fn(T, T) -> S) -> S {
    let mut sum = S::ZERO;
    for (&a, &b) in a.iter().zip(b) {
        sum += f(a, b);
    }
    sum
}
