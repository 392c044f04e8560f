//! Elements in memory to planes in memory, and back.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::cpu::{Bytes, Shuffle, Vector};
use crate::kernel::plane_kernels::Direction;
use crate::kernel::planes::tower::{Byte, Double, Level, Word};
use crate::kernel::planes::transpose::{from_planes, groupings, to_planes};

pub(super) fn transpose<C: Shuffle>(
    cpu: C,
    blocks: &mut [u8],
    from: Option<&[u8]>,
    size: usize,
    direction: Direction,
) {
    match size {
        1 => from.into_iter().for_each(|from| blocks.copy_from_slice(from)),
        2 => at_level::<Double<Byte>, C>(cpu, blocks, from, direction),
        4 => at_level::<Double<Double<Byte>>, C>(cpu, blocks, from, direction),
        8 => at_level::<Word, C>(cpu, blocks, from, direction),
        _ => at_level::<Double<Word>, C>(cpu, blocks, from, direction),
    }
}

fn at_level<L: Level, C: Shuffle>(
    cpu: C,
    blocks: &mut [u8],
    from: Option<&[u8]>,
    direction: Direction,
) {
    cpu.enter(
        #[inline(always)]
        move || {
            let (blocks, groupings) =
                (cast_slice_mut::<_, L::Memory<Bytes<C>>>(blocks), *groupings());
            let from = from.map(cast_slice);
            if direction == Direction::Forward {
                for (index, block) in blocks.iter_mut().enumerate() {
                    let elements = L::load(cpu, from.map_or(&*block, |from| &from[index]));
                    L::store(to_planes::<L, C>(cpu, &groupings, elements), block);
                }
            } else {
                for (index, block) in blocks.iter_mut().enumerate() {
                    let planes = L::load(cpu, from.map_or(&*block, |from| &from[index]));
                    L::store(from_planes::<L, C>(cpu, planes), block);
                }
            }
        },
    );
}

/// Lanes are transposed apart, so each must first be dealt its own run of a block's elements.
pub(super) fn deal_lanes(blocks: &mut [u8], register: usize, size: usize, direction: Direction) {
    fn transpose<const ROWS: usize, const COLUMNS: usize>(blocks: &mut [u8]) {
        for block in cast_slice_mut::<_, [[[u8; 16]; COLUMNS]; ROWS]>(blocks) {
            let old = *block;
            for (index, lane) in block.as_flattened_mut().iter_mut().enumerate() {
                *lane = old[index % ROWS][index / ROWS];
            }
        }
    }
    fn for_lanes<const LANES: usize>(blocks: &mut [u8], size: usize, direction: Direction) {
        let [forward, inverse]: [fn(&mut [u8]); 2] = match size {
            1 => return,
            2 => [transpose::<LANES, 2>, transpose::<2, LANES>],
            4 => [transpose::<LANES, 4>, transpose::<4, LANES>],
            8 => [transpose::<LANES, 8>, transpose::<8, LANES>],
            _ => [transpose::<LANES, 16>, transpose::<16, LANES>],
        };
        if direction == Direction::Forward { forward(blocks) } else { inverse(blocks) }
    }
    match register {
        16 => {}
        32 => for_lanes::<2>(blocks, size, direction),
        _ => for_lanes::<4>(blocks, size, direction),
    }
}

/// Copies the planes from `blocks` to their runs in `apart`, or back.
pub(super) fn move_planes<C: Shuffle>(
    cpu: C,
    blocks: &mut [u8],
    size: usize,
    apart: &mut [u8],
    direction: Direction,
) {
    cpu.enter(
        #[inline(always)]
        move || {
            let (blocks, apart) =
                (cast_slice_mut::<_, Bytes<C>>(blocks), cast_slice_mut::<_, Bytes<C>>(apart));
            for (plane, run) in apart.chunks_exact_mut(blocks.len() / size).enumerate() {
                for (block, apart) in blocks.chunks_exact_mut(size).zip(run) {
                    let (from, to) = match direction {
                        Direction::Forward => (&block[plane], apart),
                        Direction::Inverse => (&*apart, &mut block[plane]),
                    };
                    cpu.load(from).store(to);
                }
            }
        },
    );
}
