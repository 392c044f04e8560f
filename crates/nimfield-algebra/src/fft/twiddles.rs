//! The constant of each butterfly: W_level at the first point of its group.
//!
//! W is linear, so that is a sum over the bits of the point.

use alloc::vec::Vec;
use core::iter::successors;

use nimfield_core::Field;
use nimfield_core::internal::is_nimber;
use nimfield_tables::TWIDDLES;

pub(super) struct Twiddles<T> {
    /// For each level, the value at the offset; none if that is zero.
    of_offset: Vec<T>,
    /// In `Gf64`, the values at 1, 2, 4, ... for each level. The nimbers have theirs in a table.
    of_bits: Vec<Vec<T>>,
}

impl<T: Field> Twiddles<T> {
    pub(super) const OF_NIMBERS: Self = Self { of_offset: Vec::new(), of_bits: Vec::new() };

    pub(super) fn new(levels: usize, offset: T) -> Self {
        if is_nimber::<T>() {
            let chain = successors(Some(offset), |&x| Some(x.square() + x));
            let levels = if offset == T::ZERO { 0 } else { levels };
            return Self { of_offset: chain.take(levels).collect(), ..Self::OF_NIMBERS };
        }
        let mut values =
            Vec::from_iter((0..levels).map(|bit| T::from_low_bits(1 << bit)).chain([offset]));
        let mut twiddles = Self::OF_NIMBERS;
        for level in 0..levels {
            let scale = T::ONE / values[level];
            values.iter_mut().for_each(|value| *value *= scale);
            twiddles.of_offset.push(values[levels]);
            twiddles.of_bits.push(values.clone());
            values.iter_mut().for_each(|value| *value += value.square());
        }
        twiddles
    }

    /// At `offset + position`.
    pub(super) fn at(&self, level: u32, position: usize) -> T {
        let level = level as usize;
        let (mut sum, mut bits) = (self.of_offset.get(level).copied().unwrap_or(T::ZERO), position);
        while bits != 0 {
            let bit = bits.trailing_zeros() as usize;
            sum += if !is_nimber::<T>() {
                self.of_bits[level][bit]
            } else {
                T::from_low_bits(TWIDDLES[level][bit].into())
            };
            bits &= bits - 1;
        }
        sum
    }
}
