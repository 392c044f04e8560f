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

/// Fills a zeroed `block`. With `once`, the second copy of an element is zero, as a sum needs.
#[cfg_attr(optimised, inline(always))]
pub(super) fn gather(
    cpu: impl Cpu,
    [unit, register]: [usize; 2],
    block: &mut [u8],
    tail: &[u8],
    once: bool,
) {
    if copy_masked(cpu, [register, block.len(), tail.len()], block, tail) {
        return;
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
pub(super) fn scatter(cpu: impl Cpu, [unit, register]: [usize; 2], block: &[u8], tail: &mut [u8]) {
    if copy_masked(cpu, [register, block.len(), tail.len()], tail, block) {
        return;
    }
    for_each_piece(
        [unit, register, block.len()],
        tail.len(),
        #[cfg_attr(optimised, inline(always))]
        |from, to, size| tail[to..][..size].copy_from_slice(&block[from..][..size]),
    );
}

/// Whole registers get constant masks, which vanish: a load must wait for a masked store to finish.
#[cfg_attr(optimised, inline(always))]
fn copy_masked(cpu: impl Cpu, sizes: [usize; 3], to: &mut [u8], from: &[u8]) -> bool {
    let ([register, block, tail], mut start) = (sizes, 0);
    while start + register < block && start + register <= tail {
        cpu.copy_masked(&mut to[start..][..register], &from[start..][..register]);
        start += register;
    }
    cpu.copy_masked(&mut to[start..], &from[start..])
}
