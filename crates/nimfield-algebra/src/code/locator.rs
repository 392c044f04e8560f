//! A ratio of products of x + p, at every shard's point at once.
//!
//! Its logarithm is a convolution over XOR of the signs with the logarithms, which three
//! Walsh-Hadamard transforms give. With log 0 taken as 0, a factor that vanishes drops out.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_tables::{EXP16, LOG16};

use super::Shape;

/// The order of the group of `Nim16`, which holds that of `Nim8`.
const ORDER: i64 = 65_535;

pub(super) struct Locator {
    /// By the low bits of the point, and not yet reduced.
    logarithms: Vec<i64>,
}

impl Locator {
    pub fn new(
        shape: Shape,
        roots: impl Iterator<Item = u16>,
        poles: impl Iterator<Item = u16>,
    ) -> Self {
        // The points lie at the two ends of the field, so their high bits are all alike.
        let field = if shape.is_wide() { 1 << 16 } else { 1 << 8 };
        let size = field.min(2 * shape.data.max(shape.parity).next_power_of_two());
        let mut signs = vec![0; size];
        roots.for_each(|point| signs[usize::from(point) % size] += 1);
        poles.for_each(|point| signs[usize::from(point) % size] -= 1);
        let difference = |low: usize| if low < size / 2 { low } else { low + field - size };
        let mut logarithms = Vec::from_iter((0..size).map(|low| i64::from(LOG16[difference(low)])));
        logarithms[0] = 0;

        walsh_hadamard(&mut signs);
        walsh_hadamard(&mut logarithms);
        // Modulo 65,535, to divide by the size is to multiply by 65,536 over it.
        let scale = (1 << 16) / size as i64;
        logarithms.iter_mut().zip(signs).for_each(|(log, sign)| *log = *log * sign * scale % ORDER);
        walsh_hadamard(&mut logarithms);
        Self { logarithms }
    }

    pub fn at(&self, point: u16, is_inverted: bool) -> u16 {
        let log = self.logarithms[usize::from(point) & (self.logarithms.len() - 1)];
        EXP16[(if is_inverted { -log } else { log }).rem_euclid(ORDER) as usize]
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
