//! Leopard's symbols, which lie in blocks of 32 low bytes and 32 high bytes.
//!
//! To *shear* a symbol is to add a linear map of its high byte to its low byte. That gives its two
//! coordinates over the 8-bit field, and doing it again gives the symbol back.

use core::mem::swap;

use nimfield_tables::LinearMap;

use crate::kernel::cpu::{Cpu, Vector};
use crate::kernel::plane_kernels::{Direction, ToFrom};
use crate::kernel::planes::byte_field::{ByteField, Halves, Plane};
use crate::kernel::planes::layout::each_block;
use crate::kernel::planes::tower::{Pair, Quad};

/// From two registers of a shard to a low and a high plane, or back.
#[cfg_attr(optimised, inline(always))]
pub(super) fn pair<B: ByteField>(
    field: B,
    map: &B::Constant,
    Halves { mut low, mut high }: Halves<Plane<B>>,
    direction: Direction,
) -> Halves<Plane<B>> {
    // A 64-byte register holds both halves. One zip of lanes parts them, and two more undo that.
    let zips = Plane::<B>::BYTES == 64;
    if zips && direction == Direction::Forward {
        [low, high] = low.zip::<16>(high);
    }
    low = low ^ field.scale(field.factor(high), map);
    if zips && direction == Direction::Inverse {
        [low, high] = low.zip::<16>(high);
        [low, high] = low.zip::<16>(high);
    }
    Halves { low, high }
}

pub(super) fn rows<B: ByteField>(field: B, rows: ToFrom, map: LinearMap, direction: Direction) {
    let (cpu, map) = (field.cpu(), B::blocks(map)[0]);
    cpu.enter(
        #[inline(always)]
        move || {
            if const { Plane::<B>::BYTES > 16 } {
                return each_block::<Pair, _>(
                    cpu,
                    rows,
                    false,
                    #[inline(always)]
                    |x| pair(field, &map, x, direction),
                );
            }
            // With 16-byte registers, the high bytes are two registers after the low ones.
            each_block::<Quad, _>(
                cpu,
                rows,
                false,
                #[inline(always)]
                |mut x| {
                    if direction == Direction::Forward {
                        swap(&mut x.low.high, &mut x.high.low);
                    }
                    (x.low, x.high) =
                        (pair(field, &map, x.low, direction), pair(field, &map, x.high, direction));
                    if direction == Direction::Inverse {
                        swap(&mut x.low.high, &mut x.high.low);
                    }
                    x
                },
            );
        },
    );
}
