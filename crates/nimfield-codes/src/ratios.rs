//! A ratio of products of x + p, at every shard's point at once.
//!
//! The ratio's logarithm is an XOR convolution of the signs (+1 at a root, -1 at a pole) with the
//! logarithms, so it takes three Walsh-Hadamard transforms. With log 0 = 0, a zero factor drops
//! out.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_core::Nim16;
use nimfield_tables::{EXP16, LOG16};

/// The order of the group of `Nim16`, which holds that of `Nim8`.
const ORDER: i64 = 65_535;

pub(crate) struct Ratios {
    /// By the low bits of the place, and not yet reduced.
    logarithms: Vec<i64>,
}

impl Ratios {
    /// Places are taken modulo `size`. `difference` maps the XOR of two places to their points'
    /// sum.
    pub fn new(
        size: usize,
        difference: impl Fn(usize) -> u16,
        roots: impl Iterator<Item = u16>,
        poles: impl Iterator<Item = u16>,
    ) -> Self {
        let mut signs = vec![0; size];
        roots.for_each(|place| signs[usize::from(place) & (size - 1)] += 1);
        poles.for_each(|place| signs[usize::from(place) & (size - 1)] -= 1);
        let mut logarithms =
            Vec::from_iter((0..size).map(|low| i64::from(LOG16[usize::from(difference(low))])));
        logarithms[0] = 0;

        walsh_hadamard(&mut signs);
        walsh_hadamard(&mut logarithms);
        // Modulo 65,535, to divide by the size is to multiply by 65,536 over it.
        let scale = (1 << 16) / size as i64;
        logarithms.iter_mut().zip(signs).for_each(|(log, sign)| *log = *log * sign * scale % ORDER);
        walsh_hadamard(&mut logarithms);
        Self { logarithms }
    }

    pub fn at(&self, place: u16) -> Nim16 {
        let log = self.logarithms[usize::from(place) & (self.logarithms.len() - 1)];
        Nim16::new(EXP16[log.rem_euclid(ORDER) as usize])
    }
}

fn walsh_hadamard(values: &mut [i64]) {
    for half in (0..values.len().ilog2()).map(|level| 1 << level) {
        for group in values.chunks_exact_mut(2 * half) {
            let (low, high) = group.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
}
