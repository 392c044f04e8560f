//! What a transform asks of a back end: passes over memory, each of several layers of butterflies.
//!
//! A butterfly is low += high * twiddle, and then high += low. A twiddle multiplies each *limb* of
//! its own subfield alone, so a kernel knows nothing of the elements' type.

use core::ops::Range;

use nimfield_tables::LinearMap;

use crate::kernel::plane_kernels::Direction;

/// The twiddles of a level are a linear function of the point.
#[derive(Clone, Copy, Debug)]
pub struct Twiddles<'a> {
    /// For each level, the values at 1, 2, 4, ...
    pub of_bits: &'a [[u128; 32]],
    /// For each level, the value at the transform's offset.
    pub of_offset: Option<&'a [u128; 32]>,
}

impl Twiddles<'_> {
    /// At the offset plus the point of this number.
    #[inline(always)]
    pub fn at(self, level: u32, position: u32) -> u128 {
        let of_offset = self.of_offset.map_or(0, |values| values[level as usize]);
        of_offset ^ self.change(level, position)
    }

    /// What the change of these bits of the point adds.
    #[inline(always)]
    pub(crate) fn change(self, level: u32, mut bits: u32) -> u128 {
        let (values, mut sum) = (&self.of_bits[level as usize], 0);
        while bits != 0 {
            sum ^= values[bits.trailing_zeros() as usize];
            bits &= bits - 1;
        }
        sum
    }
}

/// Some neighbouring layers of a transform.
#[derive(Clone, Debug)]
pub struct Layers<'a> {
    /// The partners of level k are 2^k points apart.
    pub levels: Range<u32>,
    /// The first point.
    pub position: u32,
    /// The bytes between the partners of the lowest level.
    pub apart: usize,
    /// The bytes in a limb, which holds every twiddle. Limbs wider than a byte lie as planes.
    pub limb: usize,
    /// The product by each `Nim8` in the basis that the bytes have, unless that is Conway's.
    pub products: Option<LinearMap<'a>>,
    /// Those of every level.
    pub twiddles: Twiddles<'a>,
    /// The inverse goes from the lowest level up, and undoes each butterfly.
    pub direction: Direction,
}

/// The transform's kernels.
pub trait Passes: Sync {
    /// The bytes that are taken at once, where a limb has so many.
    fn block(&self, limb: usize) -> usize;

    /// How many layers fit in the registers.
    fn most_layers(&self, limb: usize) -> u32;

    /// Layers whose partners are whole blocks apart. The slices follow one another, and may be cut
    /// at any multiple of the least such distance. It works in place, but limbs of one byte
    /// may be read `from` elsewhere.
    fn across_blocks(&self, layers: &Layers, out: &mut [&mut [u8]], from: Option<&[&[u8]]>);

    /// All the layers whose partners lie in one block. `blocks` holds an even number.
    fn within_blocks(&self, layers: &Layers, blocks: &mut [u8]);
}
