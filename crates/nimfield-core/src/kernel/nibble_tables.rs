//! A GF(2)-linear map as one small table for each nibble of its input.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use crate::Field;

#[derive(Clone)]
pub(crate) struct NibbleTables<T: Field>(T::NibbleRows);

impl<T: Field> NibbleTables<T> {
    const NIBBLES: usize = T::BITS as usize / 4;

    /// Tabulates a linear `map` from its values at the single bits.
    #[inline]
    pub(crate) fn new(map: impl Fn(T) -> T) -> Self {
        let mut tables = T::NibbleRows::zeroed();
        let rows: &mut [[T; 16]] = cast_slice_mut(core::slice::from_mut(&mut tables));
        for (nibble, table) in rows.iter_mut().enumerate() {
            for bit in 0..4 {
                let image = map(T::from_low_bits(1 << (4 * nibble + bit)));
                for lower in 0..1 << bit {
                    table[1 << bit | lower] = table[lower] + image;
                }
            }
        }
        Self(tables)
    }

    #[inline]
    pub(crate) fn apply(&self, x: T) -> T {
        let bits: u128 = x.get().into();
        let rows: &[[T; 16]] = cast_slice(core::slice::from_ref(&self.0));
        (0..Self::NIBBLES).map(|i| rows[i][(bits >> (4 * i)) as usize % 16]).sum()
    }
}
