//! Between rows of whole elements and byte planes, within each 16-byte lane.
//!
//! Number a byte by its register and then its position. A round of zips rotates those bits: the
//! top bit of the position moves into the register number. Which element stands where in a plane
//! does not matter, so long as the way back undoes it.

use super::tower::Level;
use crate::kernel::vector::{Shuffle, Vector};

/// The most planes of any element.
const MAX_PLANES: usize = 8;

#[inline(always)]
pub(super) fn load<L: Level, S: Shuffle>(cpu: S, bytes: &[u8]) -> L::Each<S::Vector> {
    let grouping = cpu.broadcast(&const { grouping(L::BYTES) });
    let mut rows = [grouping; MAX_PLANES];
    for i in 0..L::BYTES {
        let row = cpu.load(&bytes[i * S::Vector::BYTES..]);
        rows[i] = if L::BYTES == 1 { row } else { cpu.shuffle(row, grouping) };
    }
    let planes = match L::BYTES {
        2 => zip_rounds::<8, _>(rows, 2),
        4 => zip_rounds::<4, _>(rows, 4),
        8 => zip_rounds::<2, _>(rows, 8),
        _ => rows,
    };
    L::from_slice(&planes)
}

/// The first `L::BYTES` registers hold the elements, in the order that they were loaded in.
#[inline(always)]
pub(super) fn rows<L: Level, V: Vector>(planes: L::Each<V>) -> [V; MAX_PLANES] {
    let mut rows = [L::first(planes); MAX_PLANES];
    L::to_slice(planes, &mut rows);
    zip_rounds::<1, _>(rows, L::BYTES)
}

#[inline(always)]
fn zip_rounds<const UNIT: usize, V: Vector>(
    mut rows: [V; MAX_PLANES],
    count: usize,
) -> [V; MAX_PLANES] {
    for _ in 0..count.ilog2() {
        let old = rows;
        for i in 0..count / 2 {
            [rows[2 * i], rows[2 * i + 1]] = old[i].zip::<UNIT>(old[i + count / 2]);
        }
    }
    rows
}

/// The shuffle that brings together the first bytes of a lane's elements, then the second, ...
const fn grouping(element_bytes: usize) -> [u8; 16] {
    let elements = 16 / element_bytes;
    let (mut order, mut i) = ([0; 16], 0);
    while i < 16 {
        order[i] = (i % elements * element_bytes + i / elements) as u8;
        i += 1;
    }
    order
}
