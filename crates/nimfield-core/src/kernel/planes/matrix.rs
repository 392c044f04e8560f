//! The product of byte matrices. A *tile* is a rectangle of the output, summed in registers.
//!
//! For a few rows of output, the input is read in place. For more, a *panel* of the input is packed
//! as factors and stays in the first-level cache while every row of weights is applied to it.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_tables::LinearMap;

use crate::kernel::cpu::{Arithmetic, Cpu, Simd, Vector};
use crate::kernel::plane_kernels::{ByteProduct, Direction};
use crate::kernel::planes::byte_field::{ByteField, Plane};
use crate::kernel::planes::nibbles::Nibbles;
use crate::kernel::planes::shear;
use crate::kernel::planes::tiles::{Tiles, sums};
use crate::kernel::sums::add_assign;
#[cfg(target_arch = "x86_64")]
use crate::kernel::{cpu::Gfni, planes::aes::Aes};

/// The output rows in a tile of the unpacked product.
const HEIGHT: usize = 4;
/// Packing does not pay if the output or the input has at most this many rows.
const MAX_UNPACKED: usize = 2 * HEIGHT;
/// The bytes of each row done at a time, so that the input is still cached for the next band of
/// rows.
const STRIP: usize = 1024;

/// The tile shapes for a byte field, chosen so that its sums and factors just fit in the registers.
pub(crate) trait Shapes: ByteField {
    /// The bytes in a row of the widest tile.
    const TILE_WIDTH: usize;
    /// Whether a product takes several times as long as a sum.
    const HAS_DEAR_PRODUCTS: bool;

    fn multiply(self, product: ByteProduct);
}

impl<S: Arithmetic> Shapes for Nibbles<S> {
    const TILE_WIDTH: usize = 4 * S::Vector::BYTES;
    const HAS_DEAR_PRODUCTS: bool = true;

    fn multiply(self, product: ByteProduct) {
        match S::Vector::BYTES {
            64 => in_tiles::<_, 4, false>(self, product, packed_or_narrow::<_, 2, 32>),
            _ => in_tiles::<_, 2, false>(self, product, packed::<_, 2, 4, 64>),
        }
    }
}

#[cfg(target_arch = "x86_64")]
impl<G: Gfni> Shapes for Aes<G> {
    const TILE_WIDTH: usize = if G::Vector::BYTES == 64 { 256 } else { 64 };
    const HAS_DEAR_PRODUCTS: bool = false;

    fn multiply(self, product: ByteProduct) {
        match (G::Vector::BYTES, product.shear) {
            (64, None) => in_tiles::<_, 4, false>(self, product, packed_or_narrow::<_, 4, 64>),
            (64, Some(_)) => in_tiles::<_, 4, true>(self, product, packed_or_narrow::<_, 4, 64>),
            (_, None) => in_tiles::<_, 2, false>(self, product, packed::<_, 4, 2, 128>),
            (_, Some(_)) => in_tiles::<_, 2, true>(self, product, packed::<_, 4, 2, 128>),
        }
    }
}

fn in_tiles<B: ByteField, const W: usize, const SHEARS: bool>(
    field: B,
    mut product: ByteProduct,
    packed: impl Fn(B, &mut ByteProduct, [usize; 2]),
) {
    assert_eq!(product.shear.is_some(), SHEARS, "this back end shears in a buffer");
    // A single row leaves registers for a wider tile.
    let tile = if product.out.len() == 1 { 4 } else { W } * Plane::<B>::BYTES;
    let len = product.out.first().map_or(0, |row| row.len());
    let is_low = product.out.len() <= MAX_UNPACKED || product.rows.len() <= MAX_UNPACKED;
    // Packed tiles may use the tower rule, which holds only in Conway's basis.
    let whole = if is_low || product.products.is_some() { len - len % tile } else { 0 };
    let strip = if product.out.len() <= HEIGHT { whole.max(1) } else { STRIP };
    for start in (0..whole).step_by(strip) {
        for (index, band) in product.out.chunks_mut(HEIGHT).enumerate() {
            let weights = (&product.weights[index * HEIGHT * product.stride..], product.stride);
            let columns = [start, whole.min(start + strip)];
            let run = match band.len() {
                1 if tile == 4 * Plane::<B>::BYTES => unpacked::<B, 1, 4, SHEARS>,
                1 => unpacked::<B, 1, W, SHEARS>,
                2 => unpacked::<B, 2, W, SHEARS>,
                3 => unpacked::<B, 3, W, SHEARS>,
                _ => unpacked::<B, HEIGHT, W, SHEARS>,
            };
            run(
                field,
                (B::products(product.products), product.shear),
                band,
                weights,
                product.rows,
                columns,
                product.adds,
            );
        }
    }
    if whole < len {
        packed(field, &mut product, [whole, len]);
    }
}

fn unpacked<B: ByteField, const H: usize, const W: usize, const SHEARS: bool>(
    field: B,
    (products, shear): (&[B::Constant; 256], Option<LinearMap>),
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
            let shear = SHEARS.then(|| B::blocks(shear.expect("the caller has checked"))[0]);
            for column in (start..end).step_by(tile) {
                let sums = sums::<B, H, W>(
                    field,
                    products,
                    weights,
                    rows.len(),
                    #[inline(always)]
                    |row| factors(field, &rows[row][column..column + tile], shear.as_ref()),
                );
                for i in 0..H {
                    let sums = sheared(field, sums[i], shear.as_ref(), Direction::Inverse);
                    store(field, &mut band[i][column..column + tile], sums, adds);
                }
            }
        },
    );
}

/// How many of the last columns take tiles of one register. In a tile of four 64-byte registers they
/// would be mostly padding.
pub(super) fn narrow_columns<B: ByteField>(columns: usize) -> usize {
    match (Plane::<B>::BYTES, columns % 256) {
        (64, rest @ ..=128) => rest,
        _ => 0,
    }
}

fn packed_or_narrow<B: Tiles<H, 4> + Tiles<H, 1>, const H: usize, const DEPTH: usize>(
    field: B,
    product: &mut ByteProduct,
    [start, end]: [usize; 2],
) {
    let split = end - narrow_columns::<B>(end - start);
    if start < split {
        packed::<B, H, 4, DEPTH>(field, product, [start, split]);
    }
    if split < end {
        packed::<B, H, 1, DEPTH>(field, product, [split, end]);
    }
}

/// A panel of `DEPTH` rows fills up to 24 KiB.
fn packed<B: Tiles<H, W>, const H: usize, const W: usize, const DEPTH: usize>(
    field: B,
    product: &mut ByteProduct,
    [start, end]: [usize; 2],
) {
    field.cpu().enter(
        #[inline(always)]
        move || {
            let tile = W * Plane::<B>::BYTES;
            let mut padded = [0; 256];
            let mut panel = [[field.pack(field.cpu().broadcast(&[0; 16])); W]; DEPTH];
            for column in (start..end).step_by(tile) {
                let columns = column..end.min(column + tile);
                for (index, rows) in product.rows.chunks(DEPTH).enumerate() {
                    for (packed, row) in panel.iter_mut().zip(rows) {
                        let mut bytes = &row[columns.clone()];
                        if bytes.len() < tile {
                            padded[..bytes.len()].copy_from_slice(bytes);
                            bytes = &padded;
                        }
                        let registers = cast_slice(&bytes[..tile]);
                        for j in 0..W {
                            packed[j] = field.pack(field.cpu().load(&registers[j]));
                        }
                    }
                    let (panel, adds) = (&panel[..rows.len()], product.adds || index > 0);
                    for (number, band) in product.out.chunks_mut(H).enumerate() {
                        // A short band repeats its last row.
                        let row = |i: usize| (number * H + i.min(band.len() - 1)) * product.stride;
                        let weights = |i| &product.weights[row(i) + index * DEPTH..][..panel.len()];
                        let sums = field.tile(core::array::from_fn(weights), panel);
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

#[cfg_attr(optimised, inline(always))]
fn factors<B: ByteField, const W: usize>(
    field: B,
    bytes: &[u8],
    shear: Option<&B::Constant>,
) -> [B::Factor; W] {
    let registers = cast_slice(&bytes[..W * Plane::<B>::BYTES]);
    let mut planes = [field.cpu().load(&registers[0]); W];
    for j in 1..W {
        planes[j] = field.cpu().load(&registers[j]);
    }
    let planes = sheared(field, planes, shear, Direction::Forward);
    let mut factors = [field.factor(planes[0]); W];
    for j in 1..W {
        factors[j] = field.factor(planes[j]);
    }
    factors
}

#[cfg_attr(optimised, inline(always))]
fn sheared<B: ByteField, const W: usize>(
    field: B,
    mut planes: [Plane<B>; W],
    shear: Option<&B::Constant>,
    direction: Direction,
) -> [Plane<B>; W] {
    if let Some(map) = shear {
        for pair in planes.as_chunks_mut().0 {
            *pair = shear::pair(field, map, *pair, direction);
        }
    }
    planes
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
