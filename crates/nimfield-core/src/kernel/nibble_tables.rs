//! A GF(2)-linear map as one small table for each nibble of its input.

use bytemuck::Zeroable;

use crate::element::Element;

/// Tabulates a linear `map` from its values at the single bits.
#[inline(always)]
pub(crate) fn tabulate<T: Element>(map: impl Fn(T) -> T) -> T::NibbleTables {
    let mut tables = T::NibbleTables::zeroed();
    for (nibble, table) in tables.as_mut().as_chunks_mut::<16>().0.iter_mut().enumerate() {
        for bit in 0..4 {
            let image = map(T::from_raw_bits(1 << (4 * nibble + bit)));
            for lower in 0..1 << bit {
                table[1 << bit | lower] = table[lower] + image;
            }
        }
    }
    tables
}

/// Applies a map that has a table for each piece of `BITS` bits.
#[inline(always)]
pub(crate) fn look_up<T: Element, const BITS: usize>(tables: &[T], x: T) -> T {
    let pieces = 8 * size_of::<T>() / BITS;
    let piece = |i: usize| (x.raw_bits() >> (BITS * i)) as usize % (1 << BITS);
    let tables = &tables[..pieces << BITS];
    (0..pieces).map(|i| tables[(i << BITS) + piece(i)]).fold(T::NIL, T::add)
}
