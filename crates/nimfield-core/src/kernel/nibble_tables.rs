//! A GF(2)-linear map as one small table for each nibble of its input.

use crate::Field;

#[derive(Clone)]
pub(crate) struct NibbleTables<T>([[T; 16]; 16]);

impl<T: Field> NibbleTables<T> {
    const NIBBLES: usize = T::BITS as usize / 4;

    /// Tabulates a linear `map` from its values at the single bits.
    #[inline]
    pub(crate) fn new(map: impl Fn(T) -> T) -> Self {
        let mut tables = [[T::ZERO; 16]; 16];
        for (nibble, table) in tables[..Self::NIBBLES].iter_mut().enumerate() {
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
        (0..Self::NIBBLES).map(|i| self.0[i][(bits >> (4 * i)) as usize % 16]).sum()
    }
}
