//! The additive FFT in registers, written once for planes and for carry-less products.
//!
//! A *limb* is a part of an element that a twiddle multiplies on its own. A *place* is the position
//! of a limb in a register. The *partners* are the two inputs of a butterfly.

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use crate::kernel::cpu::{Cpu, Simd, Vector, align_spills};
use crate::kernel::passes::Layers;
use crate::kernel::plane_kernels::Direction;
use crate::kernel::tails;

/// The bytes in a lane of a register.
const LANE: usize = 16;

pub(super) type Register<L> = <<L as Limbs>::Cpu as Simd>::Vector;

/// Arithmetic on a block of limbs.
pub(super) trait Limbs: Copy {
    type Cpu: Simd;
    type Block: Copy + core::ops::BitXor<Output = Self::Block>;
    type Memory: Pod;
    type Twiddle: Copy;
    /// Whether a block may start at any element. One of several planes may not.
    const STARTS_ANYWHERE: bool;

    fn cpu(self) -> Self::Cpu;
    fn load(self, bytes: &Self::Memory) -> Self::Block;
    fn store(self, x: Self::Block, bytes: &mut Self::Memory);
    fn twiddle(self, bits: u128) -> Self::Twiddle;
    fn scale(self, x: Self::Block, twiddle: &Self::Twiddle) -> Self::Block;

    /// A register with a small twiddle at every place.
    fn splat(self, bits: u128) -> Register<Self>;
    /// Multiplies each limb of `x` by its own twiddle: `common` plus its entry in `places`.
    fn scale_by_place(self, x: Self::Block, common: u128, places: Register<Self>) -> Self::Block;
    /// Interleaves the limbs of two registers within each lane, or undoes that.
    fn zip(self, pair: [Register<Self>; 2], direction: Direction) -> [Register<Self>; 2];
    /// Applies `f` to each register of the one block, with the same register of the other.
    fn pairwise(
        pair: [Self::Block; 2],
        f: impl Fn([Register<Self>; 2]) -> [Register<Self>; 2],
    ) -> [Self::Block; 2];
}

/// Does log2(`R`) layers on each group of `R` runs of bytes, one block of each run at a time.
#[inline(always)]
pub(super) fn across_blocks<L: Limbs, const R: usize>(
    limbs: L,
    layers: &Layers,
    out: &mut [&mut [u8]],
    from: Option<&[&[u8]]>,
) {
    limbs.cpu().enter(
        #[inline(always)]
        move || match layers.direction {
            Direction::Forward => groups::<L, R, true>(limbs, layers, out, from),
            Direction::Inverse => groups::<L, R, false>(limbs, layers, out, from),
        },
    );
}

#[cfg_attr(optimised, inline(always))]
#[expect(clippy::needless_range_loop, reason = "a column or a node indexes several arrays")]
fn groups<L: Limbs, const R: usize, const IS_FORWARD: bool>(
    limbs: L,
    &Layers { ref levels, mut position, apart, twiddles, .. }: &Layers,
    out: &mut [&mut [u8]],
    from: Option<&[&[u8]]>,
) {
    align_spills();
    let (count, lowest) = (R.ilog2() as usize, levels.start);
    let (size, len) = (size_of::<L::Memory>(), apart / size_of::<L::Memory>());
    // In heap order: node 1 is the highest layer, and each node has a child in each of its halves.
    let depth = |node: usize| node.max(1).ilog2() as usize;
    let level = |depth: usize| lowest as usize + count - 1 - depth;
    // A twiddle is the sum of its group's, which follows the point's bits as they flip, and its node's.
    let tables = &twiddles.of_bits[lowest as usize..][..count];
    let (mut of_group, mut of_node, mut flipped) = ([0; R], [0; R], position);
    for node in (2..R).filter(|node| !node.is_power_of_two()) {
        let (depth, bit) = (depth(node), node.trailing_zeros() as usize);
        let of_bit = tables[count - 1 - depth][(level(depth) + 1 + bit) % 32];
        of_node[node] = of_node[node & (node - 1)] ^ of_bit;
    }
    if let Some(of_offset) = twiddles.of_offset {
        (0..count).for_each(|depth| of_group[depth] = of_offset[level(depth) % 32]);
    }
    let (mut outputs, mut output): (_, &mut [u8]) = (out.iter_mut(), &mut []);
    let (mut inputs, mut input): (_, &[L::Memory]) = (from.unwrap_or_default().iter(), &[]);
    loop {
        let mut whole_runs: [&mut [u8]; R] = core::array::from_fn(|_| Default::default());
        let mut sources: [&[L::Memory]; R] = [&[]; R];
        for run in &mut whole_runs {
            if output.is_empty() {
                let Some(next) = outputs.next() else { return };
                output = next;
            }
            (*run, output) = output.split_at_mut(apart);
        }
        if from.is_some() {
            for source in &mut sources {
                if input.is_empty() {
                    input = cast_slice(inputs.next().expect("as much to read as to write"));
                }
                (*source, input) = input.split_at(len);
            }
        }
        while flipped != 0 {
            for depth in 0..count {
                of_group[depth] ^= tables[count - 1 - depth][flipped.trailing_zeros() as usize];
            }
            flipped &= flipped - 1;
        }
        let mut constants = [limbs.twiddle(0); R];
        for node in 1..R {
            constants[node] = limbs.twiddle(of_group[depth(node)] ^ of_node[node]);
        }
        // At the point 0, the first twiddle of each layer is 0.
        let is_origin = position == 0 && twiddles.of_offset.is_none();
        let mut runs: [&mut [L::Memory]; R] = core::array::from_fn(|_| Default::default());
        for (run, whole) in runs.iter_mut().zip(&mut whole_runs) {
            *run = cast_slice_mut(&mut whole[..len * size]);
        }
        // Two separate loops, so that the in-place one can keep all its pointers in registers.
        if const { size_of::<L::Memory>() == Register::<L>::BYTES } && from.is_some() {
            for column in 0..len {
                let mut x = [limbs.load(&sources[0][column]); R];
                for i in 1..R {
                    x[i] = limbs.load(&sources[i][column]);
                }
                x = network::<L, R, IS_FORWARD>(limbs, x, &constants, is_origin);
                for i in 0..R {
                    limbs.store(x[i], &mut runs[i][column]);
                }
            }
        } else {
            assert!(from.is_none(), "only a pass of single registers copies");
            for column in 0..len {
                let mut x = [limbs.load(&runs[0][column]); R];
                for i in 1..R {
                    x[i] = limbs.load(&runs[i][column]);
                }
                x = network::<L, R, IS_FORWARD>(limbs, x, &constants, is_origin);
                for i in 0..R {
                    limbs.store(x[i], &mut runs[i][column]);
                }
            }
        }
        if const { L::STARTS_ANYWHERE } && len * size < apart {
            let (cpu, zeros, tail) = (limbs.cpu(), L::Memory::zeroed(), apart % size);
            let mut x = [limbs.load(&zeros); R];
            for i in 0..R {
                let (mut block, bytes) = (zeros, &whole_runs[i][len * size..][..tail]);
                tails::gather(cpu, [1, size], bytes_of_mut(&mut block), bytes, false);
                x[i] = limbs.load(&block);
            }
            x = network::<L, R, IS_FORWARD>(limbs, x, &constants, is_origin);
            for i in 0..R {
                let (mut block, bytes) = (zeros, &mut whole_runs[i][len * size..][..tail]);
                limbs.store(x[i], &mut block);
                tails::scatter(cpu, [1, size], bytes_of(&block), bytes);
            }
        }
        let next = position.wrapping_add((R as u32) << lowest);
        (flipped, position) = (position ^ next, next);
    }
}

#[cfg_attr(optimised, inline(always))]
fn network<L: Limbs, const R: usize, const IS_FORWARD: bool>(
    limbs: L,
    mut x: [L::Block; R],
    twiddles: &[L::Twiddle; R],
    is_origin: bool,
) -> [L::Block; R] {
    // A loop over the layers would not be unrolled.
    layer::<L, R, IS_FORWARD, 0>(limbs, &mut x, twiddles, is_origin);
    layer::<L, R, IS_FORWARD, 1>(limbs, &mut x, twiddles, is_origin);
    layer::<L, R, IS_FORWARD, 2>(limbs, &mut x, twiddles, is_origin);
    x
}

/// The layer that is done after `STEP` others, if there is one.
#[cfg_attr(optimised, inline(always))]
fn layer<L: Limbs, const R: usize, const IS_FORWARD: bool, const STEP: usize>(
    limbs: L,
    x: &mut [L::Block; R],
    twiddles: &[L::Twiddle; R],
    is_origin: bool,
) {
    if const { 1 << STEP >= R } {
        return;
    }
    let half = if IS_FORWARD { (R / 2) >> STEP } else { 1 << STEP };
    for pair in 0..R / 2 {
        let (group, low) = (pair / half, pair / half * half + pair);
        if !IS_FORWARD {
            x[low + half] = x[low + half] ^ x[low];
        }
        if group > 0 || !is_origin {
            x[low] = x[low] ^ limbs.scale(x[low + half], &twiddles[R / 2 / half + group]);
        }
        if IS_FORWARD {
            x[low + half] = x[low + half] ^ x[low];
        }
    }
}

/// Does the layers whose partners lie within one block. Before each layer two blocks trade halves,
/// so that partners lie at the same place in each.
///
/// A twiddle is then that of the pair of blocks, plus a small one that depends on the place alone.
#[inline(always)]
pub(super) fn within_blocks<L: Limbs>(limbs: L, layers: &Layers, blocks: &mut [u8]) {
    let &Layers { ref levels, mut position, apart: row, twiddles, direction, .. } = layers;
    let (count, cpu) = (levels.end, limbs.cpu());
    cpu.enter(
        #[inline(always)]
        move || {
            align_spills();
            let (mut places, mut common) = ([limbs.splat(0); 6], [0; 6]);
            for level in 0..count {
                common[level as usize] = twiddles.at(level, position);
                // Each trade moves one bit of the point's index from the block number to the place.
                let mut sum = limbs.splat(0);
                for step in (level..count).rev() {
                    let share = limbs.splat(twiddles.change(level, 2 << step));
                    sum = trade(limbs, [sum, sum ^ share], row << step, Direction::Forward)[0];
                }
                places[level as usize] = sum;
            }
            for [first, second] in cast_slice_mut::<_, L::Memory>(blocks).as_chunks_mut().0 {
                let mut x = [limbs.load(first), limbs.load(second)];
                for level in (0..count).rev() {
                    x = trade_blocks(limbs, x, row << level, Direction::Forward);
                    if direction == Direction::Forward {
                        let index = level as usize;
                        x[0] = x[0] ^ limbs.scale_by_place(x[1], common[index], places[index]);
                        x[1] = x[1] ^ x[0];
                    }
                }
                let next = position.wrapping_add(2 << count);
                for level in 0..count {
                    let index = level as usize;
                    if direction == Direction::Inverse {
                        x[1] = x[1] ^ x[0];
                        x[0] = x[0] ^ limbs.scale_by_place(x[1], common[index], places[index]);
                    }
                    x = trade_blocks(limbs, x, row << level, Direction::Inverse);
                    common[index] ^= twiddles.change(level, position ^ next);
                }
                limbs.store(x[0], first);
                limbs.store(x[1], second);
                position = next;
            }
        },
    );
}

#[cfg_attr(optimised, inline(always))]
fn trade_blocks<L: Limbs>(
    limbs: L,
    x: [L::Block; 2],
    apart: usize,
    direction: Direction,
) -> [L::Block; 2] {
    L::pairwise(
        x,
        #[cfg_attr(optimised, inline(always))]
        |pair| trade(limbs, pair, apart, direction),
    )
}

/// Moves limbs that were `apart` bytes apart in memory into different registers, or back.
#[cfg_attr(optimised, inline(always))]
fn trade<L: Limbs>(
    limbs: L,
    mut pair: [Register<L>; 2],
    apart: usize,
    direction: Direction,
) -> [Register<L>; 2] {
    if !(LANE..Register::<L>::BYTES).contains(&apart) {
        return limbs.zip(pair, direction);
    }
    // With four lanes, three zips are the identity, so two zips undo one.
    if Register::<L>::BYTES == 4 * LANE && direction == Direction::Inverse {
        pair = pair[0].zip::<LANE>(pair[1]);
    }
    pair[0].zip::<LANE>(pair[1])
}
