//! From power sums to ids, which are the roots of the sums' least recurrence.

use alloc::borrow::ToOwned;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use nimfield_bulk::threads;
use nimfield_core::{Backend, Gf64};

use super::SketchId;
use crate::Poly;
use crate::working::{from_gf64, to_gf64};

/// Past this degree, Euclid's algorithm by transforms is faster than single steps.
const MOST_BY_STEPS: usize = 4096;

/// The ids in ascending order, if at most `most` have these sums of odd powers.
pub(super) fn ids<I: SketchId>(odd_sums: &[Gf64], most: usize) -> Option<Vec<I>> {
    let backend = threads::backend_for(odd_sums.len().saturating_mul(most));
    // Squaring is additive, so the sum of the 2k-th powers is the square of that of the k-th.
    let mut sums: Vec<Gf64> = Vec::with_capacity(2 * odd_sums.len());
    for (k, &odd) in odd_sums.iter().enumerate() {
        sums.push(odd);
        sums.push(sums[k].square());
    }
    let limit = if most <= 2 * MOST_BY_STEPS { most } else { MOST_BY_STEPS };
    let locator = match by_steps(backend, &sums, limit) {
        None if limit < most => Poly::berlekamp_massey(&sums).coefficients().to_vec(),
        locator => locator?,
    };
    let count = locator.len() - 1;
    if count > most || locator[0] == Gf64::ZERO {
        return None;
    }
    let roots = Poly::<I::ForRoots>::new(from_gf64(backend, &locator)).roots().ok()?;
    let mut ids = Vec::from_iter(to_gf64(backend, &roots).into_iter().map(I::extract));
    ids.sort_unstable();
    (ids.len() == count).then_some(ids)
}

/// The least monic polynomial that annihilates the sums, unless its degree is above `most`. This is
/// Berlekamp and Massey's method, whose time is that degree times the count of sums. As each second
/// sum is a square, each second step has nothing to mend.
#[inline]
fn by_steps(backend: Backend, sums: &[Gf64], most: usize) -> Option<Vec<Gf64>> {
    // Both polynomials end with their highest term, so that a longer recurrence grows to the front.
    let (mut current, mut previous, mut spare) =
        (vec![Gf64::ZERO; most + 1], vec![Gf64::ONE], Vec::new());
    let (mut degree, mut gap, mut divisor, mut inverse) = (0, 1, Gf64::ONE, Some(Gf64::ONE));
    current[most] = Gf64::ONE;
    for step in (0..sums.len()).step_by(2) {
        if step % 512 == 510 {
            threads::count_products::<Gf64>(512 * (degree + 16));
        }
        let error = backend.dot(&current[most - degree..], &sums[step - degree..=step]);
        if error != Gf64::ZERO {
            let weight = error * *inverse.get_or_insert_with(|| Gf64::ONE / divisor);
            let (grows, end) = (2 * degree <= step, (most + 1).checked_sub(gap)?);
            let start = end.checked_sub(previous.len())?;
            if grows {
                current[most - degree..].clone_into(&mut spare);
            }
            backend.add_scaled(&mut current[start..end], &previous, weight);
            if grows {
                mem::swap(&mut previous, &mut spare);
                (degree, gap, divisor, inverse) = (step + 1 - degree, 0, error, None);
            }
        }
        gap += 2;
    }
    current.drain(..most - degree);
    Some(current)
}
