//! Leopard's symbols, which lie in blocks of 32 low bytes and 32 high bytes.
//!
//! To *shear* a symbol is to add a linear map of its high byte to its low byte. That gives its two
//! coordinates over the 8-bit field, and doing it again gives the symbol back.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_tables::LinearMap;

use crate::kernel::cpu::{Bytes, Cpu, Simd, Vector};
use crate::kernel::plane_kernels::{Direction, ToFrom};
use crate::kernel::planes::byte_field::{ByteField, Plane};

/// From two registers of a shard to a low and a high plane, or back.
#[cfg_attr(optimised, inline(always))]
pub(super) fn pair<B: ByteField>(
    field: B,
    map: &B::Constant,
    [mut low, mut high]: [Plane<B>; 2],
    direction: Direction,
) -> [Plane<B>; 2] {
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
    [low, high]
}

pub(super) fn rows<B: ByteField>(field: B, (out, from): ToFrom, map: LinearMap, way: Direction) {
    field.cpu().enter(
        #[inline(always)]
        move || {
            let map = B::blocks(map)[0];
            for (index, row) in out.iter_mut().enumerate() {
                let blocks = row.as_chunks_mut().0;
                if let Some(from) = from {
                    for (out, bytes) in blocks.iter_mut().zip(from[index].as_chunks().0) {
                        block(field, &map, out, *bytes, way);
                    }
                } else {
                    for out in blocks {
                        block(field, &map, out, *out, way);
                    }
                }
            }
        },
    );
}

#[cfg_attr(optimised, inline(always))]
fn block<B: ByteField>(
    field: B,
    map: &B::Constant,
    out: &mut [u8; 128],
    from: [u8; 128],
    direction: Direction,
) {
    let (out, from) = (cast_slice_mut::<_, Bytes<B::Cpu>>(out), cast_slice(&from));
    for index in 0..64 / Plane::<B>::BYTES {
        let planes = [2 * index, 2 * index + 1];
        // With 16-byte registers, the high bytes are two registers after the low ones.
        let low = index / 2 * 4 + index % 2;
        let halves = if Plane::<B>::BYTES == 16 { [low, low + 2] } else { planes };
        let ([a, b], [c, d]) =
            if direction == Direction::Forward { (halves, planes) } else { (planes, halves) };
        let loaded = [field.cpu().load(&from[a]), field.cpu().load(&from[b])];
        let [low, high] = pair(field, map, loaded, direction);
        low.store(&mut out[c]);
        high.store(&mut out[d]);
    }
}
