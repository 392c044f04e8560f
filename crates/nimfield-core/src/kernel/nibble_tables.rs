//! A GF(2)-linear map as one small table for each nibble of its input.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use crate::element::Element;

/// Tabulates a linear `map` from its values at the single bits.
#[inline(always)]
pub(crate) fn tabulate<T: Element>(map: impl Fn(T) -> T) -> T::NibbleRows {
    let mut tables = T::NibbleRows::zeroed();
    let rows: &mut [[T; 16]] = cast_slice_mut(core::slice::from_mut(&mut tables));
    for (nibble, table) in rows.iter_mut().enumerate() {
        for bit in 0..4 {
            let image = map(T::from_raw_bits(1 << (4 * nibble + bit)));
            for lower in 0..1 << bit {
                table[1 << bit | lower] = table[lower] + image;
            }
        }
    }
    tables
}

#[inline(always)]
pub(crate) fn look_up<T: Element>(tables: &T::NibbleRows, x: T) -> T {
    let rows: &[[T; 16]] = cast_slice(core::slice::from_ref(tables));
    let entry = |i: usize| rows[i][(x.raw_bits() >> (4 * i)) as usize % 16];
    (0..2 * size_of::<T>()).map(entry).fold(T::NIL, T::add)
}
