//! Each slice operation as the loop that a user would write with the scalar operators.

use nimfield::{Field, Subfield};

#[inline(always)]
pub fn add<T: Field>(out: &mut [T], a: &[T], b: &[T]) {
    out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = a + b);
}

#[inline(always)]
pub fn mul<T: Field>(out: &mut [T], a: &[T], b: &[T]) {
    out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = a * b);
}

#[inline(always)]
pub fn mul_assign<T: Field>(xs: &mut [T], b: &[T]) {
    xs.iter_mut().zip(b).for_each(|(x, &b)| *x *= b);
}

#[inline(always)]
pub fn scale<T: Field>(xs: &mut [T], c: T) {
    xs.iter_mut().for_each(|x| *x *= c);
}

#[inline(always)]
pub fn add_scaled<T: Field>(acc: &mut [T], xs: &[T], c: T) {
    acc.iter_mut().zip(xs).for_each(|(sum, &x)| *sum += x * c);
}

#[inline(always)]
pub fn dot<T: Field>(a: &[T], b: &[T]) -> T {
    a.iter().zip(b).map(|(&a, &b)| a * b).sum()
}

#[inline(always)]
pub fn invert<T: Field>(xs: &mut [T]) {
    xs.iter_mut().for_each(|x| *x = x.inverse().unwrap_or(T::ZERO));
}

#[inline(always)]
pub fn add_assign<T: Field>(xs: &mut [T], b: &[T]) {
    xs.iter_mut().zip(b).for_each(|(x, &b)| *x += b);
}

#[inline(always)]
pub fn mul_add<T: Field>(acc: &mut [T], a: &[T], b: &[T]) {
    acc.iter_mut().zip(a).zip(b).for_each(|((sum, &a), &b)| *sum += a * b);
}

/// No slice operation does this.
#[inline(always)]
pub fn affine<T: Field>(out: &mut [T], a: &[T], b: &[T], c: T) {
    out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out += a * b + c);
}

#[inline(always)]
pub fn combine<T: Field>(acc: &mut [T], rows: &[&[T]], weights: &[T]) {
    rows.iter().zip(weights).for_each(|(row, &weight)| add_scaled(acc, row, weight));
}

#[inline(always)]
pub fn fold<T: Field>(low: &mut [T], high: &[T], r: T) {
    low.iter_mut().zip(high).for_each(|(low, &high)| *low += (*low + high) * r);
}

#[inline(always)]
pub fn sum<T: Field>(xs: &[T]) -> T {
    xs.iter().fold(T::ZERO, |sum, &x| sum + x)
}

#[inline(always)]
pub fn product<T: Field>(xs: &[T]) -> T {
    xs.iter().fold(T::ONE, |product, &x| product * x)
}

#[inline(always)]
pub fn square<T: Field>(xs: &mut [T]) {
    xs.iter_mut().for_each(|x| *x = x.square());
}

#[inline(always)]
pub fn sqrt<T: Field>(xs: &mut [T]) {
    xs.iter_mut().for_each(|x| *x = x.sqrt());
}

#[inline(always)]
pub fn pow<T: Field>(xs: &mut [T], exponent: u64) {
    xs.iter_mut().for_each(|x| *x = x.pow(exponent));
}

#[inline(always)]
pub fn powers<T: Field>(out: &mut [T], x: T) {
    let mut power = T::ONE;
    for out in out {
        *out = power;
        power *= x;
    }
}

#[inline(always)]
pub fn evaluate<T: Field>(xs: &[T], x: T) -> T {
    xs.iter().rfold(T::ZERO, |value, &coefficient| value * x + coefficient)
}

#[inline(always)]
pub fn evaluate_bytes<T: Field>(bytes: &[u8], x: T) -> T {
    let element = |chunk: &[u8]| {
        let mut padded = [0; 16];
        padded[..chunk.len()].copy_from_slice(chunk);
        T::from_low_bits(u128::from_le_bytes(padded))
    };
    let whole = bytes.chunks_exact(size_of::<T>());
    let last = if whole.remainder().is_empty() { T::ZERO } else { element(whole.remainder()) };
    whole.rfold(last, |value, chunk| value * x + element(chunk))
}

#[inline(always)]
pub fn dot_subfield<T: Field, S: Subfield<T>>(wide: &[T], narrow: &[S]) -> T {
    wide.iter().zip(narrow).map(|(&x, &s)| x.mul_subfield(s)).sum()
}

#[inline(always)]
pub fn add_scaled_subfield<T: Field, S: Subfield<T>>(wide: &mut [T], narrow: &[S], c: T) {
    wide.iter_mut().zip(narrow).for_each(|(sum, &s)| *sum += c.mul_subfield(s));
}
