//! The butterflies of the additive FFT, on planes in memory.
//!
//! A twiddle multiplies each limb of its own subfield alone, so the kernels know nothing of the
//! elements' type: most twiddles are a byte or two.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::cpu::{Bytes, Cpu, Shuffle, Simd, Vector};
use crate::kernel::plane_kernels::{Direction, Layer};
use crate::kernel::planes::byte_field::{ByteField, Plane};
use crate::kernel::planes::shared::Shared;
use crate::kernel::planes::tower::{Byte, Double, Level, Word};

/// The bytes in a lane, across which no instruction moves data.
const LANE: usize = 16;
const LANE_LEVELS: u32 = LANE.ilog2();

pub(super) fn layer<B: ByteField>(field: B, layer: &mut Layer) {
    field.cpu().enter(
        #[inline(always)]
        move || {
            let (mut twiddle, direction) = (layer.twiddle, layer.direction);
            for (number, group) in layer.planes.chunks_exact_mut(2 * layer.half).enumerate() {
                if number > 0 {
                    let changed = &layer.steps[..=number.trailing_zeros() as usize];
                    twiddle ^= u128::from(changed.iter().fold(0, |sum, step| sum ^ step));
                }
                let (low, high) = group.split_at_mut(layer.half);
                match (twiddle >> 8, direction) {
                    (0, Direction::Forward) => {
                        run::<B, Byte>(field, low, high, twiddle, Direction::Forward)
                    }
                    (0, Direction::Inverse) => {
                        run::<B, Byte>(field, low, high, twiddle, Direction::Inverse)
                    }
                    (..256, Direction::Forward) => {
                        run::<B, Double<Byte>>(field, low, high, twiddle, Direction::Forward)
                    }
                    (..256, Direction::Inverse) => {
                        run::<B, Double<Byte>>(field, low, high, twiddle, Direction::Inverse)
                    }
                    _ => with_wide_twiddle(field, low, high, twiddle, direction),
                }
            }
        },
    );
}

#[inline(always)]
fn with_wide_twiddle<B: ByteField>(
    field: B,
    low: &mut [u8],
    high: &mut [u8],
    twiddle: u128,
    direction: Direction,
) {
    field.cpu().enter(
        #[inline(always)]
        move || match twiddle.ilog2() {
            ..32 => run::<B, Double<Double<Byte>>>(field, low, high, twiddle, direction),
            32..64 => run::<B, Shared<Word>>(field, low, high, twiddle, direction),
            64.. => run::<B, Double<Shared<Word>>>(field, low, high, twiddle, direction),
        },
    );
}

#[cfg_attr(optimised, inline(always))]
fn run<B: ByteField, L: Level>(
    field: B,
    low: &mut [u8],
    high: &mut [u8],
    twiddle: u128,
    direction: Direction,
) {
    let (cpu, twiddle) = (field.cpu(), L::maps::<B, u8>(&L::constant(twiddle)));
    let limbs = cast_slice_mut::<_, L::Memory<Bytes<B::Cpu>>>;
    for (low, high) in limbs(low).iter_mut().zip(limbs(high)) {
        let mut y = L::load(cpu, high);
        if direction == Direction::Inverse {
            y = y ^ L::load(cpu, low);
            L::store(y, high);
        }
        let x = L::scale_planes::<B, u8>(field, y, &twiddle) ^ L::load(cpu, low);
        L::store(x, low);
        if direction == Direction::Forward {
            L::store(x ^ y, high);
        }
    }
}

pub(super) fn add_scaled<B: ByteField>(field: B, out: &mut [u8], xs: &[u8], c: u16) {
    #[cfg_attr(optimised, inline(always))]
    fn at_level<B: ByteField, L: Level>(field: B, out: &mut [u8], xs: &[u8], c: u16) {
        let (cpu, c) = (field.cpu(), L::maps::<B, u8>(&L::constant(c.into())));
        for (out, x) in cast_slice_mut(out).iter_mut().zip(cast_slice(xs)) {
            L::store(L::scale_planes::<B, u8>(field, L::load(cpu, x), &c) ^ L::load(cpu, out), out);
        }
    }
    field.cpu().enter(
        #[inline(always)]
        move || match c {
            ..256 => at_level::<B, Byte>(field, out, xs, c),
            _ => at_level::<B, Double<Byte>>(field, out, xs, c),
        },
    );
}

/// The twiddles are linear in the points. So each is that of the pair of blocks, plus a byte that
/// depends only on the place in the register.
pub(super) fn inner_layer<B: ByteField>(field: B, mut outer: Layer, size: usize, level: u32) {
    let (block, direction) = (size * Plane::<B>::BYTES, outer.direction);
    if direction == Direction::Inverse {
        if level == 0 {
            restore_order(field, outer.planes, block, direction);
        }
        layer(field, &mut outer);
    }
    let trades_lanes =
        |planes: &mut [u8]| (level >= LANE_LEVELS).then(|| trade_lanes(planes, block, level));
    if direction == Direction::Forward {
        trades_lanes(outer.planes);
    }
    products_by_place(field, outer.planes, block, level, direction);
    if direction == Direction::Inverse {
        trades_lanes(outer.planes);
        return;
    }
    layer(field, &mut outer);
    if level == 0 {
        restore_order(field, outer.planes, block, direction);
    }
}

/// Adds the place's share of high * twiddle to low. Within a lane, it also trades the elements.
fn products_by_place<B: ByteField>(
    field: B,
    planes: &mut [u8],
    block: usize,
    level: u32,
    direction: Direction,
) {
    let mut places: [u8; 128] = core::array::from_fn(|place| place as u8);
    let (places, cpu) = (&mut places[..2 * Plane::<B>::BYTES], field.cpu());
    for level in (level.max(LANE_LEVELS)..Plane::<B>::BYTES.ilog2()).rev() {
        trade_lanes(places, Plane::<B>::BYTES, level);
    }
    cpu.enter(
        #[inline(always)]
        move || {
            let registers = cast_slice(places);
            let mut places = [cpu.load(&registers[0]), cpu.load(&registers[1])];
            for _ in level..LANE_LEVELS {
                places = places[0].zip::<1>(places[1]);
            }
            let mut twiddles = field.import(places[0]);
            for _ in 0..level {
                twiddles = twiddles ^ field.square(field.factor(twiddles));
            }
            let twiddles = field.factor(twiddles);
            let trade = (level < LANE_LEVELS).then_some(direction);
            update_pairs(
                cpu,
                planes,
                block,
                #[inline(always)]
                |mut pair| {
                    if trade == Some(Direction::Forward) {
                        pair = pair[0].zip::<1>(pair[1]);
                    }
                    let high = field.factor(field.import(pair[1]));
                    pair[0] = pair[0] ^ field.export(field.mul(high, twiddles));
                    if trade == Some(Direction::Inverse) { unzip(cpu, pair) } else { pair }
                },
            );
        },
    );
}

/// A zip rotates five bits, of the register and the place. The fifth one completes the turn.
fn restore_order<B: ByteField>(field: B, planes: &mut [u8], block: usize, direction: Direction) {
    let (cpu, lane_levels) = (field.cpu(), LANE_LEVELS..Plane::<B>::BYTES.ilog2());
    if direction == Direction::Inverse {
        lane_levels.clone().rev().for_each(|level| trade_lanes(planes, block, level));
    }
    cpu.enter(
        #[inline(always)]
        || {
            update_pairs(
                cpu,
                planes,
                block,
                #[inline(always)]
                |[a, b]| {
                    if direction == Direction::Forward { a.zip::<1>(b) } else { unzip(cpu, [a, b]) }
                },
            );
        },
    );
    if direction == Direction::Forward {
        lane_levels.for_each(|level| trade_lanes(planes, block, level));
    }
}

/// Applies `f` to each plane of a block together with the same plane of the next.
#[inline(always)]
fn update_pairs<C: Simd>(
    cpu: C,
    planes: &mut [u8],
    block: usize,
    f: impl Fn([C::Vector; 2]) -> [C::Vector; 2],
) {
    for pair in planes.chunks_exact_mut(2 * block) {
        let (low, high) = pair.split_at_mut(block);
        for (low, high) in cast_slice_mut(low).iter_mut().zip(cast_slice_mut(high)) {
            let [x, y] = f([cpu.load(low), cpu.load(high)]);
            x.store(low);
            y.store(high);
        }
    }
}

/// Undoes a zip of bytes.
#[cfg_attr(optimised, inline(always))]
fn unzip<C: Shuffle>(cpu: C, [a, b]: [C::Vector; 2]) -> [C::Vector; 2] {
    let evens_first = cpu.broadcast(&[0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]);
    cpu.shuffle(a, evens_first).zip::<8>(cpu.shuffle(b, evens_first))
}

/// Swaps the odd runs of 2^`level` bytes in each block with the even runs in the next.
fn trade_lanes(planes: &mut [u8], block: usize, level: u32) {
    fn trade<const RUN: usize>(planes: &mut [u8], block: usize) {
        for pair in planes.chunks_exact_mut(2 * block) {
            let (low, high) = pair.split_at_mut(block);
            let runs = cast_slice_mut::<_, [[u8; RUN]; 2]>;
            for ([_, odd], [even, _]) in runs(low).iter_mut().zip(runs(high)) {
                (*odd, *even) = (*even, *odd);
            }
        }
    }
    if level == LANE_LEVELS {
        trade::<LANE>(planes, block)
    } else {
        trade::<{ 2 * LANE }>(planes, block)
    }
}
