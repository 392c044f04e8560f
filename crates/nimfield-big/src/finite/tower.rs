//! Field operations on one nimber, held as a power of two of `Gf64` limbs.
//!
//! The nimbers of any such width are a vector space over the 64-bit ones, with the limbs as
//! coordinates, so each limb may change basis alone. The notation is that of [`batch`].

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_bulk::threads;
use nimfield_core::{Field, Gf64, slice};
use num_bigint::BigUint;

use super::BigNimber;
use super::batch::{self, WIDE};

/// The limbs of `x` in the polynomial basis, padded with zeros to `length`.
pub fn enter(x: &BigNimber, length: usize) -> Vec<Gf64> {
    let mut limbs = vec![Gf64::ZERO; length];
    threads::backend().to_gf64(&mut limbs[..x.limbs().len()], cast_slice(x.limbs()));
    limbs
}

pub fn leave(x: &[Gf64]) -> BigNimber {
    let mut limbs = vec![0_u64; x.len()];
    threads::backend().to_nim64(cast_slice_mut(&mut limbs), x);
    BigNimber::from_limbs(limbs)
}

/// Multiplies `long` by an element of a subfield, which acts on each chunk of its own width.
pub fn scale(long: &mut [Gf64], short: &[Gf64]) {
    let width = short.len();
    if long.len() == width {
        return batch::mul_assign(long, short, 1);
    }
    let (mut chunks, mut copies) = (Vec::new(), Vec::new());
    for group in long.chunks_mut(WIDE * width) {
        let lanes = group.len() / width;
        chunks.clear();
        copies.clear();
        for (limb, &factor) in short.iter().enumerate() {
            chunks.extend(group[limb..].iter().step_by(width));
            copies.resize(chunks.len(), factor);
        }
        batch::mul_assign(&mut chunks, &copies, lanes);
        for (limb, row) in chunks.chunks_exact(lanes).enumerate() {
            group[limb..].iter_mut().step_by(width).zip(row).for_each(|(out, &x)| *out = x);
        }
    }
}

/// x^2 = (x0^2 + t x1^2) + x1^2 X.
pub fn square(x: &mut [Gf64]) {
    if let [limb] = x {
        return *limb = limb.square();
    }
    let (low, high) = x.split_at_mut(x.len() / 2);
    square(low);
    square(high);
    add_times_top(low, high.to_vec());
}

/// Undoes the steps of [`square`].
pub fn sqrt(x: &mut [Gf64]) {
    if let [limb] = x {
        return *limb = limb.sqrt();
    }
    let (low, high) = x.split_at_mut(x.len() / 2);
    add_times_top(low, high.to_vec());
    sqrt(low);
    sqrt(high);
}

/// Divides the conjugate (x0 + x1) + x1 X by the norm x0 (x0 + x1) + t x1^2. `x` is not zero.
pub fn invert(x: &mut [Gf64]) {
    if let [limb] = x {
        return *limb = Gf64::ONE / *limb;
    }
    let (low, high) = x.split_at_mut(x.len() / 2);
    let mut norm = low.to_vec();
    slice::add(low, &norm, high);
    scale(&mut norm, low);
    add_times_top(&mut norm, squared(high));
    invert(&mut norm);
    scale(x, &norm);
}

/// Raises `x` to a power other than zero.
pub fn pow(x: &mut [Gf64], exponent: &BigUint) {
    let base = x.to_vec();
    for bit in (0..exponent.bits() - 1).rev() {
        threads::checkpoint(threads::of_products::<Gf64>(64 * x.len() as u64));
        square(x);
        if exponent.bit(bit) {
            scale(x, &base);
        }
    }
}

/// Replaces c, whose trace is zero, by a root of y^2 + y = c.
///
/// The halves obey y1^2 + y1 = c1 and y0^2 + y0 = c0 + t y1^2. The trace of t is one, so just one
/// of the two choices of y1 makes the second equation soluble.
pub fn solve_quadratic(c: &mut [Gf64]) {
    if let [limb] = c {
        return *limb = Gf64::quadratic_roots(Gf64::ONE, *limb).expect("the trace is zero")[0];
    }
    let (low, high) = c.split_at_mut(c.len() / 2);
    solve_quadratic(high);
    add_times_top(low, squared(high));
    // The trace is the highest bit, and t is that bit alone.
    if let Some(last) = low.last_mut().filter(|last| last.trace()) {
        *last += batch::limb_top();
        high[0] += Gf64::ONE;
    }
    solve_quadratic(low);
}

fn squared(x: &[Gf64]) -> Vec<Gf64> {
    let mut result = x.to_vec();
    square(&mut result);
    result
}

fn add_times_top(sum: &mut [Gf64], mut x: Vec<Gf64>) {
    batch::mul_by_top(&mut x, 1);
    sum.iter_mut().zip(x).for_each(|(sum, x)| *sum += x);
}
