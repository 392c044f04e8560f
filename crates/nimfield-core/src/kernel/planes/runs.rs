//! Between the rows of a matrix and a *run* for each of its columns.
//!
//! Each lane of a register has its own place among the rows, so no data crosses lanes. A lane holds
//! part of one row, or several short rows, which a shuffle sorts by column. Zips then transpose the
//! registers, which leaves one for each column.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use crate::arch::spaced::Spaced;
use crate::kernel::cpu::{Bytes, Shuffle, Vector};
use crate::kernel::plane_kernels::{Direction, Runs};
use crate::kernel::planes::tower::{Byte, Double, Level, Pair, Quad, Word};
use crate::kernel::planes::transpose::{shuffled, zip_rounds};

pub(super) fn transpose<C: Shuffle>(cpu: C, job: &mut Runs) -> usize {
    let tiles = match job.stride.next_power_of_two().clamp(job.size, 16) >> job.size.ilog2() {
        1 => tiles::<Byte, 16, C>,
        2 => tiles::<Pair, 8, C>,
        4 => tiles::<Quad, 4, C>,
        8 => tiles::<Word, 2, C>,
        _ => tiles::<Double<Word>, 1, C>,
    };
    tiles(cpu, job)
}

/// A tile has `L::BYTES` columns, each with `UNIT` bytes in a lane. The last tiles overlap others.
fn tiles<L: Level, const UNIT: usize, C: Shuffle>(cpu: C, job: &mut Runs) -> usize {
    let &mut Runs { from, shape: [mut rows, columns], size, stride, apart, direction, .. } = job;
    let (out, shift) = (&mut *job.out, size.ilog2());
    let (height, step) = (C::Vector::BYTES >> shift, (UNIT >> shift) * stride);
    let len = if direction == Direction::Forward { from.len() } else { out.len() };
    // The last lane must lie within the matrix.
    while rows >= height && rows * stride - step + 16 > len {
        rows -= 1;
    }
    if rows < height {
        return 0;
    }
    let mut order = [0; 16];
    for sorted in 0..16 {
        let (row, byte) = ((sorted % UNIT) >> shift, sorted / UNIT * size + (sorted & (size - 1)));
        match direction {
            Direction::Forward => order[sorted] = (row * stride + byte) as u8,
            Direction::Inverse if byte < stride => order[row * stride + byte] = sorted as u8,
            Direction::Inverse => {}
        }
    }
    cpu.enter(
        #[inline(always)]
        move || {
            let of_runs = [columns.min(L::BYTES), apart];
            let of_lanes = [C::Vector::BYTES / 16 * L::BYTES, step];
            let order = cpu.broadcast(&order);
            let (mut top, mut first) = (0, 0);
            loop {
                let (row, run) = (top * stride + first * size, first * apart + top * size);
                if direction == Direction::Forward {
                    let runs = Spaced::new(&mut out[run..], of_runs);
                    to_runs::<L, UNIT, C>(cpu, order, runs, Spaced::new(&from[row..], of_lanes));
                } else {
                    let lanes = Spaced::new(&mut out[row..], of_lanes);
                    to_rows::<L, UNIT, C>(cpu, order, lanes, Spaced::new(&from[run..], of_runs));
                }
                if first + L::BYTES < columns {
                    first = (first + L::BYTES).min(columns - L::BYTES);
                } else if top + height < rows {
                    (top, first) = ((top + height).min(rows - height), 0);
                } else {
                    return rows;
                }
            }
        },
    )
}

#[cfg_attr(optimised, inline(always))]
fn to_runs<L: Level, const UNIT: usize, C: Shuffle>(
    cpu: C,
    order: C::Vector,
    mut runs: Spaced<&mut [u8], Bytes<C>>,
    lanes: Spaced<&[u8], [u8; 16]>,
) {
    let x = L::from_fn(0, |i| {
        let lane = |j: usize| lanes.get(j * L::BYTES + i);
        cpu.load(&cast_slice(&[lane(0), lane(1), lane(2), lane(3)])[0])
    });
    let x = shuffled::<L, C>(cpu, x, order);
    L::for_each(zip_rounds::<UNIT, L, _>(x), 0, &mut |i, x| {
        let mut bytes = Zeroable::zeroed();
        x.store(&mut bytes);
        runs.set(i, bytes);
    });
}

#[cfg_attr(optimised, inline(always))]
fn to_rows<L: Level, const UNIT: usize, C: Shuffle>(
    cpu: C,
    order: C::Vector,
    mut lanes: Spaced<&mut [u8], [u8; 16]>,
    runs: Spaced<&[u8], Bytes<C>>,
) {
    let x = zip_rounds::<UNIT, L, _>(L::from_fn(0, |i| cpu.load(&runs.get(i))));
    let (x, mut parts) = (shuffled::<L, C>(cpu, x, order), [[[0; 16]; 4]; 16]);
    L::for_each(x, 0, &mut |i, x| x.store(&mut cast_slice_mut(&mut parts[i])[0]));
    // In order, since a lane may run on into later rows.
    L::for_each(x, 0, &mut |i, _| lanes.set(i, parts[i][0]));
    L::for_each(x, 0, &mut |i, _| lanes.set(L::BYTES + i, parts[i][1]));
    L::for_each(x, 0, &mut |i, _| lanes.set(2 * L::BYTES + i, parts[i][2]));
    L::for_each(x, 0, &mut |i, _| lanes.set(3 * L::BYTES + i, parts[i][3]));
}
