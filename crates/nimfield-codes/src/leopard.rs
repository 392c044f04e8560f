//! What is peculiar to the format of reed-solomon-simd: its places, its scales and its layout.
//!
//! Each 64 bytes of a shard hold the low bytes of 32 symbols and then their high bytes, and so does a
//! shorter last block. A *shear* turns the two bytes into coordinates over the 8-bit field.

use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_core::internal::{Direction, PlaneKernels};
use nimfield_core::{Nim8, Nim16, slice};
pub(crate) use nimfield_tables::linear_maps::SHEAR_LEOPARD as SHEAR;

use crate::room::with_lists;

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

/// Fills `rows`, one for each shard, with the planes of some of their columns.
pub(crate) fn read(
    kernels: &dyn PlaneKernels,
    rows: &mut [u8],
    shards: &[&[u8]],
    columns: &Range<usize>,
) {
    let width = rows.len() / shards.len();
    let parts = shards.iter().map(|shard| &shard[columns.clone()]);
    if width == columns.len() {
        return with_lists(rows.chunks_mut(width), parts, |out, from| {
            kernels.shear_halves((out, Some(from)), SHEAR, Direction::Forward);
        });
    }
    rows.chunks_mut(width).zip(parts).for_each(|(row, part)| spread(row, part));
    kernels.shear_halves((&mut [rows], None), SHEAR, Direction::Forward);
}

/// The reverse of [`read`], which can also add to the shards. `rows` may be overwritten.
pub(crate) fn write(
    kernels: &dyn PlaneKernels,
    shards: &mut [&mut [u8]],
    columns: &Range<usize>,
    rows: &mut [u8],
    adds: bool,
) {
    let width = rows.len() / shards.len();
    let parts = shards.iter_mut().map(|shard| &mut shard[columns.clone()]);
    if width == columns.len() && !adds {
        return with_lists(parts, rows.chunks(width), |out, from| {
            kernels.shear_halves((out, Some(from)), SHEAR, Direction::Inverse);
        });
    }
    kernels.shear_halves((&mut [&mut *rows], None), SHEAR, Direction::Inverse);
    for (part, row) in parts.zip(rows.chunks_mut(width)) {
        match close_up(row, part.len()) {
            bytes if adds => slice::add_assign::<Nim8>(cast_slice_mut(part), cast_slice(bytes)),
            bytes => part.copy_from_slice(bytes),
        }
    }
}

/// Copies `bytes` to a row of whole blocks, in which the halves of a short last one lie 32 bytes apart.
fn spread(row: &mut [u8], bytes: &[u8]) {
    let (blocks, tail) = bytes.as_chunks::<64>();
    let (whole, last) = row.split_at_mut(64 * blocks.len());
    whole.as_chunks_mut().0.iter_mut().zip(blocks).for_each(|(to, from)| *to = *from);
    if let half @ 1.. = tail.len() / 2 {
        last[..half].copy_from_slice(&tail[..half]);
        last[32..][..half].copy_from_slice(&tail[half..]);
    }
}

/// Undoes [`spread`] in place, for a shard of `len` bytes.
fn close_up(row: &mut [u8], len: usize) -> &[u8] {
    if let half @ 1.. = len % 64 / 2 {
        let start = len - 2 * half;
        row.copy_within(start + 32..start + 32 + half, start + half);
    }
    &row[..len]
}
