//! Montgomery's trick, as a tree: 1/a = b/(ab) and 1/b = a/(ab).
//!
//! A batch costs one inverse and three products an element, all of them element-wise.

use super::Kernels;
use crate::Field;

const BATCH: usize = 256;

/// `kernels` must take any length.
pub(super) fn invert<T: Field>(kernels: &impl Kernels<T>, xs: &mut [T]) {
    // Each level of the tree may round its half up.
    let mut scratch = [T::ZERO; BATCH + BATCH.ilog2() as usize];
    for batch in xs.chunks_mut(BATCH) {
        if !invert_unless_zero(kernels, batch, &mut scratch) {
            invert_around_zeros(kernels, batch, &mut scratch);
        }
    }
}

fn invert_around_zeros<T: Field>(kernels: &impl Kernels<T>, batch: &mut [T], scratch: &mut [T]) {
    let mut patched = [T::ONE; BATCH];
    super::each::update(&mut patched, batch, |one, x| x.max(one));
    invert_unless_zero(kernels, &mut patched[..batch.len()], scratch);
    super::each::update(batch, &patched, |x, inverse| if x == T::ZERO { x } else { inverse });
}

/// Changes nothing and returns false if any element is zero.
fn invert_unless_zero<T: Field>(
    kernels: &impl Kernels<T>,
    xs: &mut [T],
    scratch: &mut [T],
) -> bool {
    if let [x] = xs {
        *x = x.inverse_or_zero();
        return *x != T::ZERO;
    }
    let half = xs.len() / 2;
    let (products, scratch) = scratch.split_at_mut(xs.len() - half);
    let (left, rest) = xs.split_at_mut(half);
    let (right, odd) = rest.split_at_mut(half);
    kernels.mul(&mut products[..half], Some(left), right);
    products[half..].copy_from_slice(odd);
    if !invert_unless_zero(kernels, products, scratch) {
        return false;
    }
    kernels.mul(left, None, &products[..half]);
    kernels.mul(right, None, &products[..half]);
    left.swap_with_slice(right);
    odd.copy_from_slice(&products[half..]);
    true
}
