//! What a transform asks of a back end: passes over memory, each of several layers of butterflies.
//!
//! A butterfly is low += high * twiddle, and then high += low; low and high are its *partners*. An
//! element is a vector of *limbs* over a subfield that holds the twiddle. The twiddle multiplies
//! each limb separately, so a kernel need not know the elements' type.

use core::ops::Range;

use nimfield_tables::LinearMap;

use crate::field::Field;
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
    /// The twiddle of `level` at the offset plus point number `position`.
    #[inline(always)]
    pub fn at(self, level: u32, position: u32) -> u128 {
        let of_offset = self.of_offset.map_or(0, |values| values[level as usize]);
        of_offset ^ self.change(level, position)
    }

    /// What is added to the twiddle of `level` when these `bits` of the point's number flip.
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
    /// The bytes in a limb, enough for every twiddle. Wider limbs than a byte are stored as planes.
    pub limb: usize,
    /// Multiplication by each `Nim8`, if the bytes are in another basis than Conway's.
    pub products: Option<LinearMap<'a>>,
    /// The twiddles of every level.
    pub twiddles: Twiddles<'a>,
    /// The inverse goes from the lowest level up, and undoes each butterfly.
    pub direction: Direction,
}

/// How many layers fit in a pass. Eight registers of data leave the other eight for a product.
pub const fn most_layers<T: Field>(limb: usize) -> u32 {
    match limb {
        1 if T::IS_NIMBER => 3,
        1 | 2 => 2,
        _ => 1,
    }
}

/// The transform's kernels.
pub trait Passes: Sync {
    /// The bytes in a block, for limbs of the given number of bytes.
    fn block(&self, limb: usize) -> usize;

    /// Does layers whose partners are whole blocks apart or, for limbs of one byte, any distance.
    /// The slices of `out` form one sequence, which may be split at any multiple of `layers.apart`.
    /// The work is in place, except that whole blocks of one-byte limbs may be read from `from`.
    fn across_blocks(&self, layers: &Layers, out: &mut [&mut [u8]], from: Option<&[&[u8]]>);

    /// Does all the layers whose partners lie in one block. The number of blocks must be even.
    fn within_blocks(&self, layers: &Layers, blocks: &mut [u8]);
}
