//! The change from powers of x to the basis of Lin, Chung and Han, in additions alone.
//!
//! Let W_k be x² + x composed with itself k times. Basis polynomial j is the product of the W_k
//! over the set bits k of j. When k is a power of two, W_k = x^(2^k) + x, and W_(k+i) is W_i of
//! W_k. So a polynomial is expanded in powers of that binomial, and then the inner and the outer
//! variable are converted in the same way: O(n log n log log n) additions.

use alloc::vec::Vec;

use nimfield_bulk as bulk;
use nimfield_core::Field;

/// Cache sizes in coefficients. Consecutive steps that fit in one are done a block at a time.
const CACHES: [usize; 2] = [1 << 16, 1 << 12];

/// Rewrites a power-of-two count of coefficients in the transform's basis.
pub(super) fn from_monomials<F: Field>(coefficients: &mut [F]) {
    let steps = plan(0, coefficients.len().ilog2());
    run::<F, false>(coefficients, &steps, &CACHES);
}

/// Undoes [`from_monomials`].
pub(super) fn to_monomials<F: Field>(coefficients: &mut [F]) {
    let mut steps = plan(0, coefficients.len().ilog2());
    steps.reverse();
    run::<F, true>(coefficients, &steps, &CACHES);
}

/// The division of every block of `2 * high` coefficients by x^high + x^low, which leaves the
/// remainder in the block's lower half and the quotient in its upper half.
#[derive(Clone, Copy)]
struct Step {
    high: usize,
    low: usize,
}

/// The steps that convert the variable whose exponent is bits `start..end` of the index.
fn plan(start: u32, end: u32) -> Vec<Step> {
    if end - start < 2 {
        return Vec::new();
    }
    let k = 1 << (end - start - 1).ilog2();
    let expansion = (start + k..end).rev().map(|bit| Step { high: 1 << bit, low: 1 << (bit - k) });
    expansion.chain(plan(start + k, end)).chain(plan(start, start + k)).collect()
}

fn run<F: Field, const UNDO: bool>(coefficients: &mut [F], steps: &[Step], caches: &[usize]) {
    if let Some((&cache, smaller)) = caches.split_first() {
        for group in steps.chunk_by(|a, b| a.high.max(b.high) < cache) {
            for block in coefficients.chunks_mut(cache.max(2 * group[0].high)) {
                run::<F, UNDO>(block, group, smaller);
            }
        }
        return;
    }
    for step in steps {
        // Constant sizes unroll the shortest loops, which are otherwise all overhead.
        match (step.high, step.low) {
            (2, 1) => divide::<F, UNDO>(coefficients, 2, 1),
            (4, 1) => divide::<F, UNDO>(coefficients, 4, 1),
            (8, 2) => divide::<F, UNDO>(coefficients, 8, 2),
            (8, 4) => divide::<F, UNDO>(coefficients, 8, 4),
            (16, 1) => divide::<F, UNDO>(coefficients, 16, 1),
            (high, low) => divide::<F, UNDO>(coefficients, high, low),
        }
    }
}

#[inline(always)]
fn divide<F: Field, const UNDO: bool>(coefficients: &mut [F], high: usize, low: usize) {
    for block in coefficients.chunks_exact_mut(2 * high) {
        let (remainder, quotient) = block.split_at_mut(high);
        let (quotient, top) = quotient.split_at_mut(high - low);
        if UNDO {
            bulk::add_assign(&mut remainder[low..], quotient);
            bulk::add_assign(&mut quotient[..low], top);
        } else {
            bulk::add_assign(&mut quotient[..low], top);
            bulk::add_assign(&mut remainder[low..], quotient);
        }
    }
}
