//! A slice's last elements as a whole block, with no access past their end.
//!
//! A register that would reach too far is loaded from further back, and so overlaps the one before
//! it. Less than one register is loaded as two overlapping halves. Element-wise work gives equal
//! results for the copies, so they are stored back in the same way. A CPU with masks needs neither.

use crate::kernel::cpu::Cpu;

/// `size` bytes of ones, but for the first `overlap`.
#[inline(always)]
pub(super) fn mask(overlap: usize, size: usize) -> &'static [u8] {
    static MASKS: [[u8; 64]; 2] = [[0; 64], [0xff; 64]];
    &MASKS.as_flattened()[64 - overlap.min(size)..][..size]
}

/// Calls `copy(place in the block, place in the tail, bytes)` for each load. A piece is never less
/// than `unit`. Once inlined, every size is a constant.
#[cfg_attr(optimised, inline(always))]
fn for_each_piece(
    [unit, register, block]: [usize; 3],
    tail: usize,
    mut copy: impl FnMut(usize, usize, usize),
) {
    if block > register && tail >= register {
        for row in 0..block / register {
            copy(row * register, (row * register).min(tail - register), register);
        }
        return;
    }
    macro_rules! halves {
        ($($half:literal)+) => {$(
            if $half < register && $half >= unit && tail >= $half {
                copy(0, 0, $half);
                return copy($half, tail - $half, $half);
            }
        )+};
    }
    halves!(16 8 4 2 1);
}

/// Calls `copy(place, bytes)` for each register that the tail reaches. The whole ones get constant
/// masks, which vanish: a load must wait for a masked store to finish.
#[cfg_attr(optimised, inline(always))]
fn for_each_masked([register, block]: [usize; 2], tail: usize, mut copy: impl FnMut(usize, usize)) {
    for start in (0..block / register).map(|row| row * register) {
        if start + register < block && start + register <= tail {
            copy(start, register);
        } else if start < tail {
            copy(start, tail % register);
        }
    }
}

/// Fills a zeroed `block`. With `once`, the second copy of an element is zero, as a sum needs.
#[cfg_attr(optimised, inline(always))]
pub(super) fn gather<C: Cpu>(
    cpu: C,
    [unit, register]: [usize; 2],
    block: &mut [u8],
    tail: &[u8],
    once: bool,
) {
    if C::HAS_MASKS {
        return for_each_masked(
            [register, block.len()],
            tail.len(),
            #[cfg_attr(optimised, inline(always))]
            |start, size| cpu.copy_masked(&mut block[start..][..register], &tail[start..][..size]),
        );
    }
    for_each_piece(
        [unit, register, block.len()],
        tail.len(),
        #[cfg_attr(optimised, inline(always))]
        |to, from, size| {
            let mut piece = [0; 64];
            piece[..size].copy_from_slice(&tail[from..][..size]);
            if once {
                let mask = mask(to - from, size);
                (0..size).for_each(|i| piece[i] &= mask[i]);
            }
            block[to..][..size].copy_from_slice(&piece[..size]);
        },
    );
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn scatter<C: Cpu>(cpu: C, [unit, register]: [usize; 2], block: &[u8], tail: &mut [u8]) {
    if C::HAS_MASKS {
        return for_each_masked(
            [register, block.len()],
            tail.len(),
            #[cfg_attr(optimised, inline(always))]
            |start, size| cpu.copy_masked(&mut tail[start..][..size], &block[start..][..register]),
        );
    }
    for_each_piece(
        [unit, register, block.len()],
        tail.len(),
        #[cfg_attr(optimised, inline(always))]
        |from, to, size| tail[to..][..size].copy_from_slice(&block[from..][..size]),
    );
}
