//! The change from powers of x to the transform's basis in a polynomial basis, whose points are no Cantor basis.
//!
//! Each block is divided by the polynomial that vanishes on half as many points. That has terms
//! only at x, x², x⁴, ..., so the division is a few scaled sums.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_bulk as bulk;
use nimfield_core::Field;
use nimfield_core::internal::Direction;

pub(super) fn change<T: Field>(coefficients: &mut [T], direction: Direction) {
    let mut divisors = vanishing_polynomials::<T>(coefficients.len().ilog2());
    if direction == Direction::Forward {
        divisors.reverse();
    }
    for (lower_terms, norm) in divisors {
        let half = 1 << lower_terms.len();
        let scale = if direction == Direction::Forward { norm } else { T::ONE / norm };
        for block in coefficients.chunks_exact_mut(2 * half) {
            // The divisor's lower terms lie a quarter block or more below its highest, so a quarter
            // block of the quotient is eliminated at once.
            let eliminate = |block: &mut [T], start: usize| {
                let (below, quotient) = block[..start + half / 2].split_at_mut(start);
                for (power, &term) in lower_terms.iter().enumerate() {
                    let target = &mut below[start - half + (1 << power)..][..half / 2];
                    bulk::add_scaled(target, quotient, term);
                }
            };
            if direction == Direction::Forward {
                eliminate(block, half + half / 2);
                eliminate(block, half);
            }
            bulk::scale(&mut block[half..], scale);
            if direction == Direction::Inverse {
                eliminate(block, half);
                eliminate(block, half + half / 2);
            }
        }
    }
}

/// For each level from 1, the monic polynomial without its highest term, and its value at 2^level.
fn vanishing_polynomials<T: Field>(levels: u32) -> Vec<(Vec<T>, T)> {
    let (mut terms, mut norm, mut all) = (vec![T::ONE], T::ONE, Vec::new());
    for level in 1..levels {
        // The next one is W (W + norm).
        let squared = [T::ZERO].into_iter().chain(terms.iter().map(|term| term.square()));
        let scaled = terms.iter().map(|&term| term * norm).chain([T::ZERO]);
        terms = squared.zip(scaled).map(|(a, b)| a + b).collect();
        let point = T::from_low_bits(1 << level);
        norm = (0..).zip(&terms).map(|(power, &term)| term * point.frobenius(power)).sum();
        all.push((terms[..level as usize].to_vec(), norm));
    }
    all
}
