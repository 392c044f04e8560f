//! The product of byte matrices: a tile of registers gathers its sums over the rows.
//!
//! For a few rows of output, the input is read where it lies. For more, a panel of it is packed as
//! factors and stays in the first-level cache while all the weights pass.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::cpu::{Cpu, Simd, Vector};
use crate::kernel::plane_kernels::ByteProduct;
use crate::kernel::planes::byte_field::{ByteField, Plane};
use crate::kernel::sums::add_assign;

/// The rows of a tile.
const HEIGHT: usize = 4;
/// The rows of a panel.
const DEPTH: usize = 64;
/// With no more rows of output than this, packing does not pay.
const MAX_UNPACKED: usize = 2 * HEIGHT;
/// The bytes of each row that are still cached when the second band of an unpacked product comes.
const STRIP: usize = 1024;

/// The registers in a row of a tile: as many as leave room for the factors.
pub(super) const fn width<B: ByteField>() -> usize {
    if Plane::<B>::BYTES == 64 { 4 } else { 2 }
}

pub(super) fn multiply<B: ByteField>(field: B, product: ByteProduct) {
    if const { width::<B>() == 4 } {
        in_tiles::<B, 4>(field, product)
    } else {
        in_tiles::<B, 2>(field, product)
    }
}

fn in_tiles<B: ByteField, const W: usize>(field: B, mut product: ByteProduct) {
    let (len, tile) = (product.out.first().map_or(0, |row| row.len()), W * Plane::<B>::BYTES);
    let is_low = product.out.len() <= MAX_UNPACKED;
    let whole = if is_low { len - len % tile } else { 0 };
    let strip = if product.out.len() <= HEIGHT { whole.max(1) } else { STRIP };
    for start in (0..whole).step_by(strip) {
        for (index, band) in product.out.chunks_mut(HEIGHT).enumerate() {
            let weights = (&product.weights[index * HEIGHT * product.stride..], product.stride);
            let columns = [start, whole.min(start + strip)];
            let run = match band.len() {
                1 => unpacked::<B, 1, W>,
                2 => unpacked::<B, 2, W>,
                3 => unpacked::<B, 3, W>,
                _ => unpacked::<B, HEIGHT, W>,
            };
            run(field, band, weights, product.rows, columns, product.adds);
        }
    }
    if whole < len {
        packed::<B, W>(field, &mut product, [whole, len]);
    }
}

fn unpacked<B: ByteField, const H: usize, const W: usize>(
    field: B,
    band: &mut [&mut [u8]],
    (weights, stride): (&[u8], usize),
    rows: &[&[u8]],
    [start, end]: [usize; 2],
    adds: bool,
) {
    let weights: [_; H] = core::array::from_fn(|i| &weights[i * stride..][..rows.len()]);
    field.cpu().enter(
        #[inline(always)]
        move || {
            let tile = W * Plane::<B>::BYTES;
            for column in (start..end).step_by(tile) {
                let sums = sums::<B, H, W>(
                    field,
                    weights,
                    rows.len(),
                    #[inline(always)]
                    |row| factors(field, &rows[row][column..column + tile]),
                );
                for i in 0..H {
                    store(field, &mut band[i][column..column + tile], sums[i], adds);
                }
            }
        },
    );
}

fn packed<B: ByteField, const W: usize>(
    field: B,
    product: &mut ByteProduct,
    [start, end]: [usize; 2],
) {
    field.cpu().enter(
        #[inline(always)]
        move || {
            let tile = W * Plane::<B>::BYTES;
            let mut padded = [0; 256];
            let mut panel = [factors::<B, W>(field, &padded); DEPTH];
            for column in (start..end).step_by(tile) {
                let columns = column..end.min(column + tile);
                for (index, rows) in product.rows.chunks(DEPTH).enumerate() {
                    for (packed, row) in panel.iter_mut().zip(rows) {
                        let mut bytes = &row[columns.clone()];
                        if bytes.len() < tile {
                            padded[..bytes.len()].copy_from_slice(bytes);
                            bytes = &padded;
                        }
                        *packed = factors(field, bytes);
                    }
                    let (panel, adds) = (&panel[..rows.len()], product.adds || index > 0);
                    for (number, band) in product.out.chunks_mut(HEIGHT).enumerate() {
                        // A short band repeats its last row.
                        let row =
                            |i: usize| (number * HEIGHT + i.min(band.len() - 1)) * product.stride;
                        let weights = |i| &product.weights[row(i) + index * DEPTH..][..panel.len()];
                        let sums = sums::<B, HEIGHT, W>(
                            field,
                            [weights(0), weights(1), weights(2), weights(3)],
                            panel.len(),
                            #[inline(always)]
                            |row| panel[row],
                        );
                        for (out, sums) in band.iter_mut().zip(sums) {
                            let out = &mut out[columns.clone()];
                            if out.len() == tile {
                                store(field, out, sums, adds);
                            } else {
                                store(field, &mut padded, sums, false);
                                write_part(out, &padded, adds);
                            }
                        }
                    }
                }
            }
        },
    );
}

/// Two rows a step, so that a CPU with three-input XOR adds both products at once.
#[cfg_attr(optimised, inline(always))]
fn sums<B: ByteField, const H: usize, const W: usize>(
    field: B,
    weights: [&[u8]; H],
    depth: usize,
    row: impl Fn(usize) -> [B::Factor; W],
) -> [[Plane<B>; W]; H] {
    let mut sums = [[field.cpu().broadcast(&[0; 16]); W]; H];
    let map = |i: usize, row: usize| &B::SCALES[usize::from(weights[i][row])];
    // A pair of nibble factors already has two products, and fills the registers.
    let paired = if const { size_of::<B::Factor>() == 64 && W == 4 } { depth & !1 } else { 0 };
    for index in (0..paired / 2).map(|pair| 2 * pair) {
        let (x, y) = (row(index), row(index + 1));
        for i in 0..H {
            let (c, d) = (map(i, index), map(i, index + 1));
            for j in 0..W {
                sums[i][j] = sums[i][j] ^ field.scale(x[j], c) ^ field.scale(y[j], d);
            }
        }
    }
    for index in paired..depth {
        let x = row(index);
        for i in 0..H {
            let c = map(i, index);
            for j in 0..W {
                sums[i][j] = sums[i][j] ^ field.scale(x[j], c);
            }
        }
    }
    sums
}

#[cfg_attr(optimised, inline(always))]
fn factors<B: ByteField, const W: usize>(field: B, bytes: &[u8]) -> [B::Factor; W] {
    let registers = cast_slice(&bytes[..W * Plane::<B>::BYTES]);
    let mut factors = [field.factor(field.cpu().load(&registers[0])); W];
    for j in 1..W {
        factors[j] = field.factor(field.cpu().load(&registers[j]));
    }
    factors
}

#[cfg_attr(optimised, inline(always))]
fn store<B: ByteField, const W: usize>(field: B, out: &mut [u8], sums: [Plane<B>; W], adds: bool) {
    let registers = cast_slice_mut(&mut out[..W * Plane::<B>::BYTES]);
    for j in 0..W {
        let sum = if adds { sums[j] ^ field.cpu().load(&registers[j]) } else { sums[j] };
        sum.store(&mut registers[j]);
    }
}

#[inline(never)]
fn write_part(out: &mut [u8], sums: &[u8], adds: bool) {
    if adds {
        add_assign(out, sums);
    } else {
        out.copy_from_slice(&sums[..out.len()]);
    }
}
