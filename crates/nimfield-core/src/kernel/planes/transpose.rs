//! Between blocks of elements in memory and byte planes in registers.
//!
//! Number a byte by its register and its place in a lane. A round of zips rotates those bits: the
//! top bit of the place moves into the register number. Which element stands where in a plane
//! does not matter, so long as the way back undoes it.

use crate::kernel::cpu::{Shuffle, Vector};
use crate::kernel::planes::tower::Level;

/// The shuffles that start a transposition, for elements of 2, 4 and 8 bytes.
pub(super) type Groupings = [[u8; 16]; 3];

/// Hidden from the compiler, which would rewrite the shuffles into longer ones.
#[inline(always)]
pub(super) fn groupings() -> &'static Groupings {
    core::hint::black_box(&const { [grouping(2), grouping(4), grouping(8)] })
}

/// From registers of whole elements to planes.
#[cfg_attr(optimised, inline(always))]
pub(super) fn to_planes<L: Level, C: Shuffle>(
    cpu: C,
    groupings: &Groupings,
    block: L::Each<C::Vector>,
) -> L::Each<C::Vector> {
    cpu.compile_once(
        #[cfg_attr(optimised, inline(always))]
        move || {
            let grouping = cpu.broadcast(&groupings[L::BYTES / 4 % 4]);
            match L::BYTES {
                2 => zip_rounds::<8, L, _>(shuffled::<L, C>(cpu, block, grouping)),
                4 => zip_rounds::<4, L, _>(shuffled::<L, C>(cpu, block, grouping)),
                8 => zip_rounds::<2, L, _>(shuffled::<L, C>(cpu, block, grouping)),
                _ => zip_rounds::<1, L, _>(block),
            }
        },
    )
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn from_planes<L: Level, C: Shuffle>(
    cpu: C,
    planes: L::Each<C::Vector>,
) -> L::Each<C::Vector> {
    cpu.compile_once(
        #[cfg_attr(optimised, inline(always))]
        move || zip_rounds::<1, L, _>(planes),
    )
}

/// Reorders the bytes of every lane. With 16 registers, they are in order already.
#[cfg_attr(optimised, inline(always))]
pub(super) fn shuffled<L: Level, C: Shuffle>(
    cpu: C,
    rows: L::Each<C::Vector>,
    order: C::Vector,
) -> L::Each<C::Vector> {
    L::map(
        rows,
        #[cfg_attr(optimised, inline(always))]
        |row| if L::BYTES < 16 { cpu.shuffle(row, order) } else { row },
    )
}

/// One round for each halving. A loop would take far longer to compile.
#[cfg_attr(optimised, inline(always))]
pub(super) fn zip_rounds<const UNIT: usize, L: Level, V: Vector>(
    mut rows: L::Each<V>,
) -> L::Each<V> {
    // A function, so that the rounds share one stack frame in unoptimised builds.
    #[cfg_attr(optimised, inline(always))]
    fn round<const UNIT: usize, L: Level, V: Vector>(rows: &mut L::Each<V>) {
        let mut all = [L::sum(*rows); 16];
        L::for_each(*rows, 0, &mut |i, row| all[i] = row);
        *rows = L::from_fn(
            0,
            #[cfg_attr(optimised, inline(always))]
            |i| all[i / 2].zip::<UNIT>(all[i / 2 + L::BYTES / 2])[i % 2],
        );
    }
    if const { L::BYTES >= 2 } {
        round::<UNIT, L, V>(&mut rows);
    }
    if const { L::BYTES >= 4 } {
        round::<UNIT, L, V>(&mut rows);
    }
    if const { L::BYTES >= 8 } {
        round::<UNIT, L, V>(&mut rows);
    }
    if const { L::BYTES >= 16 } {
        round::<UNIT, L, V>(&mut rows);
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
