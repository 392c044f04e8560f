//! What is peculiar to the format of reed-solomon-simd: its places, its scales and its layout.
//!
//! Each 64 bytes of a shard hold the low bytes of 32 symbols and then their high bytes, and so does a
//! shorter last block. A *shear* turns the two bytes into coordinates over the 8-bit field.

use nimfield_algebra::internal::with_list;
use nimfield_core::Nim16;
use nimfield_core::internal::{Direction, PlaneKernels};
pub(crate) use nimfield_tables::linear_maps::SHEAR_LEOPARD as SHEAR;

/// The lesser count rounded up to a power of two. The other kind of shard starts at that place.
pub(crate) fn gap(data: usize, parity: usize) -> usize {
    data.min(parity).next_power_of_two()
}

pub(crate) fn place(data: usize, parity: usize, shard: usize) -> usize {
    let (gap, of_parity) = (gap(data, parity), shard.checked_sub(data));
    if parity <= gap {
        of_parity.unwrap_or(gap + shard)
    } else {
        of_parity.map_or(shard, |i| gap + i)
    }
}

/// A data shard's scale: the polynomial that vanishes below the gap, past it. A parity shard has
/// the inverse.
pub(crate) fn scale(gap: usize, place: u16, point: Nim16) -> Nim16 {
    let vanishing = || (0..gap.ilog2()).fold(point, |x, _| x.square() + x);
    if usize::from(place) < gap { Nim16::ONE } else { vanishing() }
}

/// Where the low and the high byte of a symbol lie, in a shard of `len` bytes.
pub(crate) fn offsets(symbol: usize, len: usize) -> [usize; 2] {
    let (block, within) = (symbol / 32 * 64, symbol % 32);
    [block + within, block + within + (len - block).min(64) / 2]
}

/// Fills `row` with the planes of `bytes`, which may be shorter.
pub(crate) fn read(kernels: &dyn PlaneKernels, row: &mut [u8], bytes: &[u8]) {
    let is_whole = bytes.len() == row.len();
    if !is_whole {
        let (blocks, tail) = bytes.split_at(bytes.len() & !63);
        row[..blocks.len()].copy_from_slice(blocks);
        for (half, part) in
            row[blocks.len()..].chunks_mut(32).zip(tail.chunks(tail.len().max(2) / 2))
        {
            half[..part.len()].copy_from_slice(part);
        }
    }
    kernels.shear_halves(&mut [row], is_whole.then_some(&[bytes]), SHEAR, Direction::Forward);
}

/// Undoes [`read`] in place, for a shard of `len` bytes.
pub(crate) fn restore(kernels: &dyn PlaneKernels, row: &mut [u8], len: usize) {
    kernels.shear_halves(&mut [row], None, SHEAR, Direction::Inverse);
    if let half @ 1.. = len % 64 / 2 {
        let start = len - 2 * half;
        row.copy_within(start + 32..start + 32 + half, start + half);
    }
}

/// Converts many whole rows in one call.
pub(crate) fn convert<'a>(
    kernels: &dyn PlaneKernels,
    out: impl ExactSizeIterator<Item = &'a mut [u8]>,
    from: impl Iterator<Item = &'a [u8]>,
    direction: Direction,
) {
    with_list(out.len(), out, |out| {
        with_list(out.len(), from, |from| kernels.shear_halves(out, Some(from), SHEAR, direction));
    });
}
