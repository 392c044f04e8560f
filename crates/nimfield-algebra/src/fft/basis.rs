//! The change from powers of x to the basis of Lin, Chung and Han, in additions alone.
//!
//! Let W_k be x² + x composed with itself k times. Basis polynomial j is the product of the W_k
//! over the set bits k of j. When k is a power of two, W_k = x^(2^k) + x, and W_(k+i) is W_i of
//! W_k. So a polynomial is expanded in powers of that binomial, and then the inner and the outer
//! variable are converted in the same way: O(n log n log log n) additions.

use arrayvec::ArrayVec;
use nimfield_bulk::threads;
use nimfield_core::{Backend, Field};

use crate::rows::add;

/// Cache sizes in coefficients. Consecutive steps that fit in one are done a block at a time.
const CACHES: [usize; 2] = [1 << 16, 1 << 12];

/// Rewrites a power-of-two count of coefficients in the transform's basis.
pub(super) fn from_monomials<F: Field>(coefficients: &mut [F]) {
    convert::<F, false>(coefficients);
}

/// Undoes [`from_monomials`].
pub(super) fn to_monomials<F: Field>(coefficients: &mut [F]) {
    convert::<F, true>(coefficients);
}

fn convert<F: Field, const UNDO: bool>(coefficients: &mut [F]) {
    let mut steps = Steps::new();
    plan(&mut steps, 0, coefficients.len().ilog2());
    if UNDO {
        steps.reverse();
    }
    let caches = if coefficients.len() > CACHES[1] { &CACHES[..] } else { &[] };
    run::<F, UNDO>(threads::backend_for(coefficients.len()), coefficients, &steps, caches);
}

/// The division of every block of `2 * high` coefficients by x^high + x^low, which leaves the
/// remainder in the block's lower half and the quotient in its upper half.
#[derive(Clone, Copy)]
struct Step {
    high: usize,
    low: usize,
}

/// Enough for 2^64 coefficients.
type Steps = ArrayVec<Step, 192>;

/// Adds the steps that convert the variable whose exponent is bits `start..end` of the index.
fn plan(steps: &mut Steps, start: u32, end: u32) {
    if end - start >= 2 {
        let k = 1 << (end - start - 1).ilog2();
        steps
            .extend((start + k..end).rev().map(|bit| Step { high: 1 << bit, low: 1 << (bit - k) }));
        plan(steps, start + k, end);
        plan(steps, start, start + k);
    }
}

fn run<F: Field, const UNDO: bool>(
    backend: Backend,
    coefficients: &mut [F],
    steps: &[Step],
    caches: &[usize],
) {
    if let Some((&cache, smaller)) = caches.split_first() {
        for group in steps.chunk_by(|a, b| a.high.max(b.high) < cache) {
            for block in coefficients.chunks_mut(cache.max(2 * group[0].high)) {
                run::<F, UNDO>(backend, block, group, smaller);
            }
        }
        return;
    }
    for step in steps {
        // Constant sizes unroll the shortest loops, which are otherwise all overhead.
        match (step.high, step.low) {
            (2, 1) => divide::<F, UNDO>(backend, coefficients, 2, 1),
            (4, 1) => divide::<F, UNDO>(backend, coefficients, 4, 1),
            (8, 2) => divide::<F, UNDO>(backend, coefficients, 8, 2),
            (8, 4) => divide::<F, UNDO>(backend, coefficients, 8, 4),
            (16, 1) => divide::<F, UNDO>(backend, coefficients, 16, 1),
            (32, 2) => divide::<F, UNDO>(backend, coefficients, 32, 2),
            (32, 16) => divide::<F, UNDO>(backend, coefficients, 32, 16),
            (high, low) => divide::<F, UNDO>(backend, coefficients, high, low),
        }
    }
}

#[inline(always)]
fn divide<F: Field, const UNDO: bool>(
    backend: Backend,
    coefficients: &mut [F],
    high: usize,
    low: usize,
) {
    for block in coefficients.chunks_exact_mut(2 * high) {
        let (remainder, quotient) = block.split_at_mut(high);
        let (quotient, top) = quotient.split_at_mut(high - low);
        if UNDO {
            add(backend, &mut remainder[low..], quotient);
            add(backend, &mut quotient[..low], top);
        } else {
            add(backend, &mut quotient[..low], top);
            add(backend, &mut remainder[low..], quotient);
        }
    }
}
