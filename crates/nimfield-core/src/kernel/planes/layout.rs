//! Elements in memory to planes in memory, and back.

use core::slice::from_ref;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::cpu::{Bytes, Cpu, Shuffle, Simd};
use crate::kernel::plane_kernels::{Direction, Row, ToFrom};
use crate::kernel::planes::byte_field::{ByteField, Held};
use crate::kernel::planes::tower::Level;
use crate::kernel::planes::transpose::{from_planes, groupings, to_planes};

/// Writes or adds `formula` of each block of the rows.
#[cfg_attr(optimised, inline(always))]
pub(super) fn each_block<L: Level, C: Simd>(
    cpu: C,
    (out, from): ToFrom,
    adds: bool,
    formula: impl Fn(L::Each<C::Vector>) -> L::Each<C::Vector>,
) {
    for (index, out) in out.iter_mut().enumerate() {
        let out = cast_slice_mut::<_, L::Memory<Bytes<C>>>(out);
        let from = from.map(|from| &cast_slice(from[index])[..out.len()]);
        for (index, out) in out.iter_mut().enumerate() {
            let x = formula(L::load(cpu, from.map_or(&*out, |from| &from[index])));
            L::store(if adds { x ^ L::load(cpu, out) } else { x }, out);
        }
    }
}

pub(super) fn transpose<L: Level, C: Shuffle>(cpu: C, rows: ToFrom, direction: Direction) {
    cpu.enter(
        #[inline(always)]
        move || {
            let groupings = *groupings();
            each_block::<L, C>(
                cpu,
                rows,
                false,
                #[inline(always)]
                |x| match direction {
                    Direction::Forward => to_planes::<L, C>(cpu, &groupings, x),
                    Direction::Inverse => from_planes::<L, C>(cpu, x),
                },
            );
        },
    );
}

pub(super) fn scale_row<B: ByteField, L: Level>(field: B, row: &mut Row) {
    let cpu = field.cpu();
    cpu.enter(
        #[inline(always)]
        move || {
            let (&mut Row { factor, change, adds, .. }, groupings) = (&mut *row, *groupings());
            let c = L::maps::<B, Held<B>>(B::products(row.products), &L::constant(factor.into()));
            each_block::<L, _>(
                cpu,
                (&mut [row.out], row.from.as_ref().map(from_ref)),
                adds,
                #[inline(always)]
                |mut x| {
                    if change == Some(Direction::Forward) {
                        x = to_planes::<L, _>(cpu, &groupings, x);
                    }
                    if factor != 1 {
                        x = L::scale_planes::<B, Held<B>>(field, x, &c);
                    }
                    if change == Some(Direction::Inverse) { from_planes::<L, _>(cpu, x) } else { x }
                },
            );
        },
    );
}
