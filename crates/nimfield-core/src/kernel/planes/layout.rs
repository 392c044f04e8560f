//! Elements in memory to planes in memory, and back.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::cpu::{Bytes, Cpu, Shuffle, Vector};
use crate::kernel::plane_kernels::{Direction, Row};
use crate::kernel::planes::byte_field::{ByteField, Held};
use crate::kernel::planes::tower::{Byte, Double, Level, Word};
use crate::kernel::planes::transpose::{from_planes, groupings, to_planes, unzip, zip_rounds};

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

pub(super) fn transpose_rows<L: Level, C: Shuffle>(
    cpu: C,
    out: &mut [&mut [u8]],
    from: &[&[u8]],
    direction: Direction,
) {
    cpu.enter(
        #[inline(always)]
        move || {
            let groupings = *groupings();
            for (out, from) in out.iter_mut().zip(from) {
                let pairs =
                    cast_slice_mut::<_, L::Memory<Bytes<C>>>(out).iter_mut().zip(cast_slice(from));
                if direction == Direction::Forward {
                    for (out, x) in pairs {
                        L::store(to_planes::<L, _>(cpu, &groupings, L::load(cpu, x)), out);
                    }
                } else {
                    for (out, x) in pairs {
                        L::store(from_planes::<L, _>(cpu, L::load(cpu, x)), out);
                    }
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
                    let bytes = &from[(band * side + i) * stride + start..][..C::Vector::BYTES];
                    *row = cpu.load(&cast_slice(bytes)[0]);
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

/// Riffles each group of `count` registers once for each of `units`: interleaves the units of that
/// many bytes in its two halves. k riffles transpose 2^k rows of any length. The inverse undoes them all.
pub(super) fn riffle<C: Shuffle>(
    cpu: C,
    [mut from, mut to]: [&mut [u8]; 2],
    count: usize,
    units: &[usize],
    direction: Direction,
) {
    if units.len() % 2 == 1 {
        to.copy_from_slice(from);
        (from, to) = (to, from);
    }
    for round in 0..units.len() {
        let index = if direction == Direction::Forward { round } else { units.len() - 1 - round };
        let rounds = [once::<1, C>, once::<2, C>, once::<4, C>, once::<8, C>, once::<16, C>];
        let once = rounds[units[index].ilog2() as usize];
        once(cpu, cast_slice_mut(to), cast_slice(from), count, direction);
        (from, to) = (to, from);
    }
}

fn once<const UNIT: usize, C: Shuffle>(
    cpu: C,
    to: &mut [Bytes<C>],
    from: &[Bytes<C>],
    count: usize,
    direction: Direction,
) {
    cpu.enter(
        #[inline(always)]
        move || {
            // A group is short, so the inner loop goes across the groups.
            for pair in 0..count / 2 {
                let groups = to.chunks_exact_mut(count).zip(from.chunks_exact(count));
                let [apart, beside] = [[pair, count / 2 + pair], [2 * pair, 2 * pair + 1]];
                for (to, from) in groups {
                    if direction == Direction::Forward {
                        let [x, y] =
                            cpu.load(&from[apart[0]]).zip::<UNIT>(cpu.load(&from[apart[1]]));
                        x.store(&mut to[beside[0]]);
                        y.store(&mut to[beside[1]]);
                    } else {
                        let [x, y] = unzip::<UNIT, C>(
                            cpu,
                            [cpu.load(&from[beside[0]]), cpu.load(&from[beside[1]])],
                        );
                        x.store(&mut to[apart[0]]);
                        y.store(&mut to[apart[1]]);
                    }
                }
            }
        },
    );
}

/// Copies the planes from `blocks` to their runs in `apart`, or back. If a plane has two registers,
/// their lanes are interleaved on the way.
pub(super) fn move_planes<C: Shuffle, const N: usize>(
    cpu: C,
    blocks: &mut [u8],
    size: usize,
    apart: &mut [u8],
    direction: Direction,
) {
    cpu.enter(
        #[inline(always)]
        move || {
            let [blocks, apart] = [blocks, apart].map(cast_slice_mut::<_, [Bytes<C>; N]>);
            for (plane, run) in apart.chunks_exact_mut(blocks.len() / size).enumerate() {
                for (block, apart) in blocks.chunks_exact_mut(size).zip(run) {
                    let (from, to) = match direction {
                        Direction::Forward => (&block[plane], apart),
                        Direction::Inverse => (&*apart, &mut block[plane]),
                    };
                    let pair = [cpu.load(&from[0]), cpu.load(&from[N - 1])];
                    let pair = match direction {
                        _ if N == 1 || C::Vector::BYTES == 16 => pair,
                        Direction::Forward => pair[0].zip::<16>(pair[1]),
                        Direction::Inverse => unzip::<16, C>(cpu, pair),
                    };
                    (0..N).for_each(|i| pair[i].store(&mut to[i]));
                }
            }
        },
    );
}
