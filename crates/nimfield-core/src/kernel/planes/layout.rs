//! Elements in memory to planes in memory, and back.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::cpu::{Bytes, Cpu, Shuffle, Vector};
use crate::kernel::plane_kernels::{Direction, Row};
use crate::kernel::planes::byte_field::{ByteField, Held};
use crate::kernel::planes::tower::{Byte, Double, Level, Word};
use crate::kernel::planes::transpose::{from_planes, groupings, to_planes, zip_rounds};

pub(super) fn transpose<C: Shuffle>(cpu: C, blocks: &mut [u8], size: usize, direction: Direction) {
    match size {
        1 => {}
        2 => at_level::<Double<Byte>, C>(cpu, blocks, direction),
        4 => at_level::<Double<Double<Byte>>, C>(cpu, blocks, direction),
        8 => at_level::<Word, C>(cpu, blocks, direction),
        _ => at_level::<Double<Word>, C>(cpu, blocks, direction),
    }
}

fn at_level<L: Level, C: Shuffle>(cpu: C, blocks: &mut [u8], direction: Direction) {
    cpu.enter(
        #[inline(always)]
        move || {
            let (blocks, groupings) =
                (cast_slice_mut::<_, L::Memory<Bytes<C>>>(blocks), *groupings());
            if direction == Direction::Forward {
                for block in blocks {
                    L::store(to_planes::<L, C>(cpu, &groupings, L::load(cpu, block)), block);
                }
            } else {
                for block in blocks {
                    L::store(from_planes::<L, C>(cpu, L::load(cpu, block)), block);
                }
            }
        },
    );
}

pub(super) fn scale_row<B: ByteField, L: Level>(field: B, row: &mut Row) {
    let cpu = field.cpu();
    cpu.enter(
        #[inline(always)]
        move || {
            let Row { from, factor, change, adds, .. } = *row;
            let groupings = *groupings();
            let out = cast_slice_mut::<_, L::Memory<Bytes<B::Cpu>>>(row.out);
            let from = from.map(|from| &cast_slice(from)[..out.len()]);
            if let (Some(from), Some(change), 1, false) = (from, change, factor, adds) {
                let pairs = out.iter_mut().zip(from);
                return if change == Direction::Forward {
                    for (out, x) in pairs {
                        L::store(to_planes::<L, _>(cpu, &groupings, L::load(cpu, x)), out);
                    }
                } else {
                    for (out, x) in pairs {
                        L::store(from_planes::<L, _>(cpu, L::load(cpu, x)), out);
                    }
                };
            }
            let c = L::maps::<B, Held<B>>(B::products(row.products), &L::constant(factor.into()));
            for (index, out) in out.iter_mut().enumerate() {
                let mut x = L::load(cpu, from.map_or(&*out, |from| &from[index]));
                if change == Some(Direction::Forward) {
                    x = to_planes::<L, _>(cpu, &groupings, x);
                }
                if factor != 1 {
                    x = L::scale_planes::<B, Held<B>>(field, x, &c);
                }
                if change == Some(Direction::Inverse) {
                    x = from_planes::<L, _>(cpu, x);
                }
                L::store(if adds { x ^ L::load(cpu, out) } else { x }, out);
            }
        },
    );
}

/// A lane holds `L::BYTES` elements, so zips transpose a small square in each lane of as many rows.
pub(super) fn square<L: Level, const UNIT: usize, C: Shuffle>(
    cpu: C,
    out: &mut [[u8; 64]],
    from: &[u8],
    stride: usize,
) {
    cpu.enter(
        #[inline(always)]
        move || {
            let (side, out) = (L::BYTES, &mut out[..4 * L::BYTES]);
            for (band, start) in (0..4)
                .flat_map(|band| (0..64).step_by(C::Vector::BYTES).map(move |start| (band, start)))
            {
                let mut rows = [cpu.broadcast(&[0; 16]); 16];
                for (i, row) in rows[..side].iter_mut().enumerate() {
                    *row = cpu.load(
                        &cast_slice(
                            &from[(band * side + i) * stride + start..][..C::Vector::BYTES],
                        )[0],
                    );
                }
                L::to_slice(zip_rounds::<UNIT, L, _>(L::from_slice(&rows)), &mut rows);
                for (i, row) in rows[..side].iter().enumerate() {
                    let mut lanes = [[0; 16]; 4];
                    row.store(&mut cast_slice_mut(&mut lanes)[0]);
                    for (j, lane) in lanes[..C::Vector::BYTES / 16].iter().enumerate() {
                        out[(start / 16 + j) * side + i].as_chunks_mut().0[band] = *lane;
                    }
                }
            }
        },
    );
}

/// Reorders 16-byte lanes so that the planes come out in element order, although each lane is
/// transposed separately.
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
