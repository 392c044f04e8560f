//! The walk over blocks and tails, under every formula but the sum of two slices.
//!
//! A large formula is compiled once: its form is a branch inside the loop, and so is the padding of
//! a short last block. Those branches would slow a formula of few registers, which is therefore
//! compiled again for the tail, and if it is *light*, for each form.

use core::slice::{from_mut, from_ref};

use bytemuck::{Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use crate::arch::output::Output;
use crate::arch::prefetch::prefetch;
use crate::element::Element;
use crate::kernel::cpu::align_spills;
use crate::kernel::lanes::Lanes;
use crate::kernel::tails;

/// How many bytes ahead of its work a kernel asks for its operands.
const AHEAD: usize = 2048;

/// One of up to three variants of a formula.
pub(crate) trait Form: Copy + PartialEq + 'static {
    const ALL: &[Self];

    /// A form that reads its output is never given an uninitialised one.
    #[inline(always)]
    fn reads_output(self) -> bool {
        true
    }
}

impl Form for () {
    const ALL: &[Self] = &[()];
}

/// Where a formula finds its operands.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a, T, const N: usize> {
    slices: [&'a [T]; N],
    /// The place and the length of a step of the loop. Its bounds are checked once for all its blocks.
    step: [usize; 2],
    /// Likewise, of the block within the step.
    block: [usize; 2],
}

impl<'a, T, const N: usize> Inputs<'a, T, N> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn block(self, input: usize) -> &'a [T] {
        let Self { slices, step: [place, room], block: [start, len] } = self;
        &slices[input][place..place + room][start..start + len]
    }
}

/// How a formula is compiled, by the number of registers in its block.
trait Shape<T: Element>: Lanes<T> {
    const REGISTERS: usize = size_of::<Self::Memory>() / Self::REGISTER;
    const IS_LIGHT: bool = Self::REGISTERS <= 2 && (Self::IS_VECTOR || size_of::<T>() <= 2);
    const SPILLS: bool = Self::REGISTERS >= 4;
    /// V8 spills far more of a formula that has those branches.
    const HAS_OWN_TAIL: bool =
        Self::REGISTERS <= if cfg!(target_family = "wasm") && T::IS_NIMBER { 8 } else { 4 };
    /// The elements in a step of an unrolled loop. Loop overhead would dominate a step of one register.
    const RUN: usize = Self::LEN * if size_of::<T>() == 1 { 4 } else { 2 };
    /// Whether a short block is padded in registers. A larger one goes through memory, since whole
    /// blocks would otherwise be loaded all at once too, and spilled.
    const PADS_IN_REGISTERS: bool =
        Self::HAS_OWN_TAIL || Self::REGISTERS == 8 && Self::REGISTER == 64;
}

impl<T: Element, L: Lanes<T>> Shape<T> for L {}

/// Calls `formula` on each block of `out`. The last may be short.
#[cfg_attr(optimised, inline(always))]
pub(super) fn update<T: Element, L: Lanes<T>, F: Form, const N: usize>(
    mut out: Output<T>,
    inputs: [Option<&[T]>; N],
    form: F,
    formula: impl Fn(F, &mut [T], Inputs<T, N>),
) {
    // The formula reads only the inputs that its form has.
    let slices = inputs.map(Option::unwrap_or_default);
    if const { L::SPILLS } {
        align_spills();
    }
    if const { !L::HAS_OWN_TAIL } {
        return each_block::<T, L, F, N>(out, slices, form, &formula);
    }
    let (start, len) = (out.len() - out.len() % L::LEN, out.len() % L::LEN);
    let whole = out.split_off(start);
    if const { L::IS_LIGHT && F::ALL.len() == 3 } {
        match F::ALL.iter().position(|&known| known == form) {
            _ if start == 0 => {}
            Some(0) => each_block::<T, L, F, N>(whole, slices, F::ALL[0], &formula),
            Some(1) => each_block::<T, L, F, N>(whole, slices, F::ALL[1], &formula),
            _ => each_block::<T, L, F, N>(whole, slices, F::ALL[2], &formula),
        }
    } else {
        each_block::<T, L, F, N>(whole, slices, form, &formula);
    }
    if const { L::LEN > 1 } && len > 0 {
        formula(form, out.take(len), Inputs { slices, step: [start, len], block: [0, len] });
    }
}

#[cfg_attr(optimised, inline(always))]
fn each_block<T: Element, L: Lanes<T>, F: Form, const N: usize>(
    mut out: Output<T>,
    slices: [&[T]; N],
    form: F,
    formula: &impl Fn(F, &mut [T], Inputs<T, N>),
) {
    let mut done = 0;
    if const { L::IS_LIGHT || F::ALL.len() == 1 } && form.reads_output() {
        // The output is taken whole, which spares the loop a test of whether to zero each block.
        out = out.take(out.len()).into();
    }
    while const { L::IS_LIGHT && L::REGISTERS == 1 } && out.len() >= L::RUN {
        look_ahead(&out, slices, done, L::RUN);
        let run = out.take(L::RUN);
        for start in (0..L::RUN / L::LEN).map(|block| block * L::LEN) {
            let inputs = Inputs { slices, step: [done, L::RUN], block: [start, L::LEN] };
            formula(form, &mut run[start..][..L::LEN], inputs);
        }
        done += L::RUN;
    }
    while out.len() >= if L::HAS_OWN_TAIL { L::LEN } else { 1 } {
        look_ahead(&out, slices, done, L::LEN);
        let block = if out.len() >= L::LEN { out.take(L::LEN) } else { out.take(out.len()) };
        let len = block.len();
        formula(form, block, Inputs { slices, step: [done, len], block: [0, len] });
        done += L::LEN;
    }
}

/// Prefetches for a step of `len` elements, since a long step leaves the CPU no room to look ahead by
/// itself. Within the cache, asking costs up to a tenth. Steps on bytes are too quick to need it.
#[cfg_attr(optimised, inline(always))]
fn look_ahead<T: Element, const N: usize>(
    out: &Output<T>,
    slices: [&[T]; N],
    done: usize,
    len: usize,
) {
    let bytes = size_of::<T>() * len;
    if size_of::<T>() > 1 && bytes >= 128 && size_of::<T>() * out.len() > 4 << 20 {
        for line in (AHEAD..AHEAD + bytes).step_by(64) {
            prefetch(out.start(), line);
            slices.iter().filter_map(|it| it.get(done)).for_each(|start| prefetch(start, line));
        }
    }
}

/// Calls `formula` on each block of `a` and `b`. In the padding, `a` is zero.
#[cfg_attr(optimised, inline(always))]
pub(super) fn reduce<T: Element, L: Lanes<T>>(
    lanes: L,
    [a, b]: [&[T]; 2],
    mut formula: impl FnMut(L::Block, L::Block),
) {
    let (mut a, mut b) = (a, &b[..a.len()]);
    if const { L::IS_LIGHT } {
        (a, b) = each_run(lanes, [a, b], 4, &mut formula);
    } else if const { L::SPILLS } {
        align_spills();
    }
    if const { L::HAS_OWN_TAIL } {
        (a, b) = each_run(lanes, [a, b], 1, &mut formula);
        if const { L::LEN > 1 } && !a.is_empty() {
            let len = a.len() % L::LEN;
            formula(padded::<T, L, true>(lanes, &a[..len]), load(lanes, &b[..len]));
        }
        return;
    }
    for (a, b) in a.chunks(L::LEN).zip(b.chunks(L::LEN)) {
        formula(padded::<T, L, true>(lanes, a), load(lanes, &b[..a.len()]));
    }
}

/// Takes `count` blocks at a step, and returns what is left.
#[cfg_attr(optimised, inline(always))]
fn each_run<'a, T: Element, L: Lanes<T>>(
    lanes: L,
    [a, b]: [&'a [T]; 2],
    count: usize,
    formula: &mut impl FnMut(L::Block, L::Block),
) -> (&'a [T], &'a [T]) {
    let (a_runs, b_runs) = (a.chunks_exact(count * L::LEN), b.chunks_exact(count * L::LEN));
    let rest = (a_runs.remainder(), b_runs.remainder());
    for (a, b) in a_runs.zip(b_runs) {
        for start in (0..count).map(|block| block * L::LEN) {
            formula(lanes.load(&a[start..][..L::LEN]), lanes.load(&b[start..][..L::LEN]));
        }
    }
    rest
}

/// Loads a block, which may be short.
#[cfg_attr(optimised, inline(always))]
pub(super) fn load<T: Element, L: Lanes<T>>(lanes: L, block: &[T]) -> L::Block {
    padded::<T, L, false>(lanes, block)
}

#[cfg_attr(optimised, inline(always))]
fn padded<T: Element, L: Lanes<T>, const ONCE: bool>(lanes: L, block: &[T]) -> L::Block {
    let room;
    let mut block = block;
    if const { L::LEN > 1 } && block.len() < L::LEN {
        let (mut copy, sizes) = (L::Memory::zeroed(), [size_of::<T>(), L::REGISTER]);
        let tail = cast_slice(&block[..short_len::<T, L>(block)]);
        tails::gather(lanes.cpu(), sizes, bytes_of_mut(&mut copy), tail, ONCE);
        if const { L::PADS_IN_REGISTERS } {
            return lanes.load(cast_slice(from_ref(&copy)));
        }
        room = copy;
        block = cast_slice(from_ref(&room));
    }
    lanes.load(&block[..L::LEN])
}

/// Stores a block, which may be short.
#[cfg_attr(optimised, inline(always))]
pub(super) fn store<T: Element, L: Lanes<T>>(lanes: L, block: &mut [T], x: L::Block) {
    if const { L::LEN == 1 } || block.len() >= L::LEN {
        return lanes.store(&mut block[..L::LEN], x);
    }
    let (mut copy, sizes) = (L::Memory::zeroed(), [size_of::<T>(), L::REGISTER]);
    lanes.store(cast_slice_mut(from_mut(&mut copy)), x);
    let len = short_len::<T, L>(block);
    tails::scatter(lanes.cpu(), sizes, bytes_of(&copy), cast_slice_mut(&mut block[..len]));
}

/// The length of a short block, hidden from the optimiser. It would otherwise work out the offsets of
/// the overlapping loads for every whole block too.
#[inline(always)]
fn short_len<T: Element, L: Lanes<T>>(block: &[T]) -> usize {
    #[cold]
    #[inline]
    fn seldom() {}

    if const { L::HAS_OWN_TAIL } {
        return block.len();
    }
    seldom();
    core::hint::black_box(block.len())
}
