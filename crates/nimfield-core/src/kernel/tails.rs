//! A slice's last elements as a whole block, with no access past their end.
//!
//! A register that would reach too far is loaded from further back, and so overlaps the one before
//! it. Less than one register is loaded as two overlapping halves. Element-wise work gives equal
//! results for the copies, so they are stored back in the same way.

/// Zeros and then ones, from which a mask is cut for any overlap.
static MASKS: [[u8; 64]; 2] = [[0; 64], [0xff; 64]];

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
    halves!(32 16 8 4 2 1);
}

/// Fills a zeroed `block`. With `once`, the second copy of an element is zero, as a sum needs.
#[cfg_attr(optimised, inline(always))]
pub(super) fn gather(unit: usize, register: usize, block: &mut [u8], tail: &[u8], once: bool) {
    for_each_piece(
        [unit, register, block.len()],
        tail.len(),
        #[cfg_attr(optimised, inline(always))]
        |to, from, size| {
            let mut piece = [0; 64];
            piece[..size].copy_from_slice(&tail[from..][..size]);
            if once {
                let mask = &MASKS.as_flattened()[64 - (to - from).min(size)..][..size];
                (0..size).for_each(|i| piece[i] &= mask[i]);
            }
            block[to..][..size].copy_from_slice(&piece[..size]);
        },
    );
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn scatter(unit: usize, register: usize, block: &[u8], tail: &mut [u8]) {
    for_each_piece(
        [unit, register, block.len()],
        tail.len(),
        #[cfg_attr(optimised, inline(always))]
        |from, to, size| tail[to..][..size].copy_from_slice(&block[from..][..size]),
    );
}
