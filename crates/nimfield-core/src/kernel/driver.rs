//! The one walk over blocks and tails.
//!
//! A large formula is compiled once: its form is a branch inside the loop, and the padded tail is a
//! second pass of that loop. Both would slow a *light* formula, whose block is one or two
//! registers, so a light formula is compiled again for each form and for the tail.

use core::slice;

use bytemuck::{Zeroable, bytes_of_mut, cast_slice, cast_slice_mut};

use crate::arch::output::Output;
use crate::arch::prefetch::prefetch;
use crate::element::Element;
use crate::kernel::cpu::Cpu;
use crate::kernel::lanes::Lanes;
use crate::kernel::tails;

/// How many bytes ahead of its work a kernel asks for its operands.
const AHEAD: usize = 2048;

/// One of up to three variants of a formula.
pub(crate) trait Form: Copy + PartialEq + 'static {
    const ALL: &[Self];
}

impl Form for () {
    const ALL: &[Self] = &[()];
}

/// Where a formula finds its operands.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a, T, const N: usize> {
    slices: [&'a [T]; N],
    start: usize,
    len: usize,
}

impl<'a, T, const N: usize> Inputs<'a, T, N> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn block(self, input: usize) -> &'a [T] {
        &self.slices[input][self.start..self.start + self.len]
    }
}

const fn is_light<T: Element, L: Lanes<T>>() -> bool {
    size_of::<L::Memory>() <= 2 * L::REGISTER && L::LEN > 1
}

/// Calls `formula` on each block of `out`.
#[cfg_attr(optimised, inline(always))]
pub(super) fn update<T: Element, L: Lanes<T>, F: Form, const N: usize>(
    lanes: L,
    mut output: Output<T>,
    inputs: [Option<&[T]>; N],
    form: F,
    formula: impl Fn(F, &mut [T], Inputs<T, N>),
) {
    let whole = output.len() - output.len() % L::LEN;
    let (mut out, tail) = (output.split_off(whole), output.take(output.len()));
    // The formula reads only the inputs that its form has.
    let (mut slices, mut is_tail) = (inputs.map(Option::unwrap_or_default), false);
    let mut padded_out: L::Memory;
    let mut padded_inputs: [L::Memory; N];
    loop {
        let last = if const { is_light::<T, L>() && F::ALL.len() == 3 } {
            match F::ALL.iter().position(|&known| known == form) {
                Some(0) => each_block::<T, L, F, N>(out, slices, F::ALL[0], &formula),
                Some(1) => each_block::<T, L, F, N>(out, slices, F::ALL[1], &formula),
                _ => each_block::<T, L, F, N>(out, slices, F::ALL[2], &formula),
            }
        } else {
            each_block::<T, L, F, N>(out, slices, form, &formula)
        };
        if const { L::LEN == 1 } || tail.is_empty() {
            return;
        } else if is_tail {
            return unpad(lanes, last, tail);
        }
        padded_out = Zeroable::zeroed();
        padded_inputs = Zeroable::zeroed();
        pad::<T, L, false>(lanes, &mut padded_out, tail);
        for i in 0..N {
            if let Some(input) = inputs[i] {
                pad::<T, L, false>(lanes, &mut padded_inputs[i], &input[whole..][..tail.len()]);
            }
        }
        let block = cast_slice_mut(slice::from_mut(&mut padded_out));
        slices = core::array::from_fn(|i| cast_slice(&padded_inputs[i..=i]));
        if const { is_light::<T, L>() } {
            formula(form, block, Inputs { slices, start: 0, len: L::LEN });
            return unpad(lanes, block, tail);
        }
        (out, is_tail) = (block.into(), true);
    }
}

/// Calls `formula` on each whole block of `out`, and returns the last block.
#[cfg_attr(optimised, inline(always))]
fn each_block<'a, T: Element, L: Lanes<T>, F: Form, const N: usize>(
    mut out: Output<'a, T>,
    slices: [&[T]; N],
    form: F,
    formula: &impl Fn(F, &mut [T], Inputs<T, N>),
) -> &'a [T] {
    let (mut done, mut last) = (0, &mut [][..]);
    if const { size_of::<L::Memory>() == L::REGISTER && L::LEN > 1 } {
        // Unrolled four times, since loop overhead would dominate a block of one register.
        while out.len() >= 4 * L::LEN {
            let run = out.take(4 * L::LEN);
            let slices = slices.map(|input| input.get(done..done + 4 * L::LEN).unwrap_or_default());
            for start in (0..4).map(|block| block * L::LEN) {
                formula(form, &mut run[start..][..L::LEN], Inputs { slices, start, len: L::LEN });
            }
            done += 4 * L::LEN;
        }
    }
    while out.len() >= L::LEN {
        // A long block leaves the CPU no room to look ahead. Within the cache, asking costs up to a tenth.
        let least = if size_of::<L::Memory>() >= 256 { 512 << 10 } else { 4 << 20 };
        if size_of::<L::Memory>() >= 128 && size_of::<T>() * out.len() > least {
            for line in (AHEAD..AHEAD + size_of::<L::Memory>()).step_by(64) {
                prefetch(out.start(), line);
                slices.iter().filter_map(|it| it.get(done)).for_each(|start| prefetch(start, line));
            }
        }
        last = out.take(L::LEN);
        formula(form, last, Inputs { slices, start: done, len: L::LEN });
        done += L::LEN;
    }
    last
}

/// Calls `formula` on each block of `a` and `b`. In the padding, `a` is zero.
#[cfg_attr(optimised, inline(always))]
pub(super) fn reduce<T: Element, L: Lanes<T>>(
    lanes: L,
    [a, b]: [&[T]; 2],
    mut formula: impl FnMut(&[T], &[T]),
) {
    let mut padded;
    let (mut a, mut b) = (a, &b[..a.len()]);
    if const { is_light::<T, L>() } {
        let (a_runs, b_runs) = (a.chunks_exact(4 * L::LEN), b.chunks_exact(4 * L::LEN));
        (a, b) = (a_runs.remainder(), b_runs.remainder());
        for (a, b) in a_runs.zip(b_runs) {
            for start in (0..4).map(|block| block * L::LEN) {
                formula(&a[start..][..L::LEN], &b[start..][..L::LEN]);
            }
        }
    }
    loop {
        let (a_blocks, b_blocks) = (a.chunks_exact(L::LEN), b.chunks_exact(L::LEN));
        let (a_tail, b_tail) = (a_blocks.remainder(), b_blocks.remainder());
        for (a, b) in a_blocks.zip(b_blocks) {
            formula(a, b);
        }
        if const { L::LEN == 1 } || a_tail.is_empty() {
            return;
        }
        let mut blocks = <[L::Memory; 2]>::zeroed();
        pad::<T, L, true>(lanes, &mut blocks[0], a_tail);
        pad::<T, L, false>(lanes, &mut blocks[1], &b_tail[..a_tail.len()]);
        padded = blocks;
        (a, b) = (cast_slice(&padded[..1]), cast_slice(&padded[1..]));
        if const { is_light::<T, L>() } {
            return formula(a, b);
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn pad<T: Element, L: Lanes<T>, const ONCE: bool>(lanes: L, block: &mut L::Memory, tail: &[T]) {
    let (cpu, tail) = (lanes.cpu(), cast_slice(tail));
    shared_unless_light::<T, L>(
        lanes,
        #[cfg_attr(optimised, inline(always))]
        move || tails::gather(cpu, [size_of::<T>(), L::REGISTER], bytes_of_mut(block), tail, ONCE),
    );
}

#[cfg_attr(optimised, inline(always))]
fn unpad<T: Element, L: Lanes<T>>(lanes: L, block: &[T], tail: &mut [T]) {
    shared_unless_light::<T, L>(
        lanes,
        #[cfg_attr(optimised, inline(always))]
        move || {
            let block = cast_slice(&block[..L::LEN]);
            tails::scatter(lanes.cpu(), [size_of::<T>(), L::REGISTER], block, cast_slice_mut(tail));
        },
    );
}

#[cfg_attr(optimised, inline(always))]
fn shared_unless_light<T: Element, L: Lanes<T>>(lanes: L, work: impl FnOnce()) {
    if const { is_light::<T, L>() } { work() } else { lanes.cpu().enter(work) }
}
