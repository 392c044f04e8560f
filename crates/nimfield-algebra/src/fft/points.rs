//! The twiddles for points other than the nimbers in order.
//!
//! W_0 is x over the first basis point, and each next W is W² + W over its value at its own basis point.

use alloc::vec::Vec;

use nimfield_core::Field;

/// The twiddles and scales of one basis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Points<T> {
    /// For each level, the values of its W at the basis points.
    pub of_bits: Vec<[u128; 32]>,
    /// What each level is multiplied by.
    pub scales: Vec<T>,
}

impl<T: Field> Points<T> {
    /// # Errors
    /// The number of a point that is a sum of earlier ones.
    pub fn new(basis: impl Iterator<Item = T>, levels: usize) -> Result<Self, usize> {
        let mut values = Vec::from_iter(basis.take(32));
        let mut points =
            Self { of_bits: Vec::with_capacity(levels), scales: Vec::with_capacity(levels) };
        for level in 0..levels {
            let (scale, mut row) = (values[level].inverse().ok_or(level)?, [0; 32]);
            for (value, twiddle) in values.iter_mut().zip(&mut row).skip(level) {
                *value *= scale;
                *twiddle = value.get().into();
                *value += value.square();
            }
            points.of_bits.push(row);
            points.scales.push(scale);
        }
        Ok(points)
    }
}
