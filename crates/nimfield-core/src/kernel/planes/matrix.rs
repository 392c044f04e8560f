//! The product of byte matrices. A *tile* is a rectangle of the output, summed in registers.
//!
//! For a few rows of output, the input is read in place. For more, a *panel* of the input is packed
//! as factors and stays in the first-level cache while every row of weights is applied to it. The last
//! columns take the narrowest tile that holds them, whose registers may overlap.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::cpu::{Arithmetic, Cpu, Simd, Vector};
use crate::kernel::plane_kernels::{ByteProduct, Direction};
use crate::kernel::planes::byte_field::{ByteField, Plane};
use crate::kernel::planes::nibbles::Nibbles;
use crate::kernel::planes::shear;
use crate::kernel::planes::tiles::{Tiles, sums};
use crate::kernel::tails;
#[cfg(target_arch = "x86_64")]
use crate::kernel::{cpu::Gfni, planes::aes::Aes};

/// The output rows in a tile of the unpacked product.
const HEIGHT: usize = 4;
/// Packing does not pay if the output or the input has at most this many rows.
const MAX_UNPACKED: usize = 2 * HEIGHT;
/// The bytes of each row done at a time, so that the input is still cached for the next band.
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
            64 => in_tiles::<_, 4, false>(self, product, in_panels::<_, 2, 4, 32>),
            _ => in_tiles::<_, 2, false>(self, product, in_panels::<_, 2, 4, 64>),
        }
    }
}

#[cfg(target_arch = "x86_64")]
impl<G: Gfni> Shapes for Aes<G> {
    const TILE_WIDTH: usize = if G::Vector::BYTES == 64 { 256 } else { 64 };
    const HAS_DEAR_PRODUCTS: bool = false;

    fn multiply(self, product: ByteProduct) {
        match (G::Vector::BYTES, product.shear) {
            (64, None) => in_tiles::<_, 4, false>(self, product, in_panels::<_, 4, 4, 64>),
            (64, Some(_)) => in_tiles::<_, 4, true>(self, product, in_panels::<_, 4, 4, 64>),
            (_, None) => in_tiles::<_, 2, false>(self, product, in_panels::<_, 4, 2, 128>),
            (_, Some(_)) => in_tiles::<_, 2, true>(self, product, in_panels::<_, 4, 2, 128>),
        }
    }
}

fn in_tiles<B: Shapes, const W: usize, const SHEARS: bool>(
    field: B,
    mut product: ByteProduct,
    in_panels: impl Fn(B, &mut ByteProduct, usize),
) {
    assert_eq!(product.shear.is_some(), SHEARS, "this back end shears in a buffer");
    let (len, height) = (product.out.first().map_or(0, |row| row.len()), product.out.len());
    // Packed tiles may use the tower rule, which holds only in Conway's basis.
    if height.min(product.rows.len()) > MAX_UNPACKED && product.products.is_none() {
        return in_panels(field, &mut product, len);
    }
    let mut start = 0;
    while start < len {
        // A single row leaves registers for a wider tile.
        let width = (len - start)
            .div_ceil(Plane::<B>::BYTES)
            .next_power_of_two()
            .min(if height == 1 { 4 } else { W });
        let rest = (len - start) & (width * Plane::<B>::BYTES - 1);
        let end = if width > 1 && 2 * rest <= width * Plane::<B>::BYTES { len - rest } else { len };
        let end = if height > HEIGHT { end.min(start + STRIP) } else { end };
        for first in (0..height).step_by(HEIGHT) {
            let run = match height - first {
                1 if width == 4 => unpacked::<B, 1, 4, SHEARS>,
                1 => of_width::<B, 1, W, SHEARS>(width),
                2 => of_width::<B, 2, W, SHEARS>(width),
                3 => of_width::<B, 3, W, SHEARS>(width),
                _ => of_width::<B, HEIGHT, W, SHEARS>(width),
            };
            run(field, &mut product, first, (start, end));
        }
        start = end;
    }
}

/// Sheared rows are whole tiles.
fn of_width<B: ByteField, const H: usize, const W: usize, const SHEARS: bool>(
    width: usize,
) -> fn(B, &mut ByteProduct, usize, (usize, usize)) {
    match width {
        1 => unpacked::<B, H, 1, false>,
        2 if const { W > 2 } => unpacked::<B, H, 2, false>,
        _ => unpacked::<B, H, W, SHEARS>,
    }
}

/// The `H` rows from `first`, in the columns from `start` to `end`.
fn unpacked<B: ByteField, const H: usize, const W: usize, const SHEARS: bool>(
    field: B,
    product: &mut ByteProduct,
    first: usize,
    (start, end): (usize, usize),
) {
    field.cpu().enter(
        #[inline(always)]
        move || {
            let rows = product.rows;
            let weights: [_; H] = core::array::from_fn(|i| {
                &product.weights[(first + i) * product.stride..][..rows.len()]
            });
            let shear =
                SHEARS.then(|| B::blocks(product.shear.expect("the caller has checked"))[0]);
            let (products, band) =
                (B::products(product.products), &mut product.out[first..first + H]);
            for column in (start..end).step_by(W * Plane::<B>::BYTES) {
                let places = places::<B, W>(column, end);
                let sums = sums::<B, H, W>(
                    field,
                    products,
                    weights,
                    rows.len(),
                    #[inline(always)]
                    |row| factors(field, &rows[row][..end], places, shear.as_ref()),
                );
                for i in 0..H {
                    let sums = sheared(field, sums[i], shear.as_ref(), Direction::Inverse);
                    store(field, &mut band[i][..end], column, sums, product.adds);
                }
            }
        },
    );
}

fn in_panels<B: Tiles<H, W> + Tiles<H, 1>, const H: usize, const W: usize, const DEPTH: usize>(
    field: B,
    product: &mut ByteProduct,
    len: usize,
) {
    let (tile, rest) = (W * Plane::<B>::BYTES, len % (W * Plane::<B>::BYTES));
    let split = if 2 * rest > tile { len } else { len - rest };
    (split > 0).then(|| packed::<B, H, W, DEPTH>(field, product, (0, split)));
    (split < len).then(|| packed::<B, H, 1, DEPTH>(field, product, (split, len)));
}

/// A panel of `DEPTH` rows fills up to 24 KiB.
fn packed<B: Tiles<H, W>, const H: usize, const W: usize, const DEPTH: usize>(
    field: B,
    product: &mut ByteProduct,
    (start, end): (usize, usize),
) {
    field.cpu().enter(
        #[inline(always)]
        move || {
            let mut panel = [[field.pack(field.cpu().broadcast(&[0; 16])); W]; DEPTH];
            for column in (start..end).step_by(W * Plane::<B>::BYTES) {
                let places = places::<B, W>(column, end);
                for (index, rows) in product.rows.chunks(DEPTH).enumerate() {
                    for (packed, row) in panel.iter_mut().zip(rows) {
                        for j in 0..W {
                            packed[j] = field.pack(load::<B, W>(field, &row[..end], places[j]));
                        }
                    }
                    let (panel, adds) = (&panel[..rows.len()], product.adds || index > 0);
                    for (number, band) in product.out.chunks_mut(H).enumerate() {
                        // A short band repeats its last row.
                        let row = |i: usize| (number * H + i.min(band.len() - 1)) * product.stride;
                        let weights = |i| &product.weights[row(i) + index * DEPTH..][..panel.len()];
                        let sums = field.tile(core::array::from_fn(weights), panel);
                        for (out, sums) in band.iter_mut().zip(sums) {
                            store(field, &mut out[..end], column, sums, adds);
                        }
                    }
                }
            }
        },
    );
}

/// Where the registers of the tile at `column` start. None reaches past `end`.
#[inline(always)]
fn places<B: ByteField, const W: usize>(column: usize, end: usize) -> [usize; W] {
    core::array::from_fn(|j| {
        (column + j * Plane::<B>::BYTES).min(end.saturating_sub(Plane::<B>::BYTES))
    })
}

/// All of a tile's registers are loaded before any is stored, so they may overlap one another.
#[cfg_attr(optimised, inline(always))]
fn store<B: ByteField, const W: usize>(
    field: B,
    row: &mut [u8],
    column: usize,
    mut sums: [Plane<B>; W],
    adds: bool,
) {
    let (register, places) = (Plane::<B>::BYTES, places::<B, W>(column, row.len()));
    for j in 0..W {
        sums[j] = if adds { sums[j] ^ load::<B, W>(field, row, places[j]) } else { sums[j] };
    }
    if W == 1 && row.len() < register {
        let mut bytes = [0; 64];
        sums[0].store(&mut cast_slice_mut(&mut bytes)[0]);
        return tails::scatter(field.cpu(), [1, register], &bytes[..register], row);
    } else if W == 1 && places[0] < column {
        // The narrowest tile can overlap the one before it, whose bytes must stay.
        let (old, fresh) =
            (load::<B, W>(field, row, places[0]), tails::mask(column - places[0], register));
        sums[0] = old ^ ((sums[0] ^ old) & field.cpu().load(&cast_slice(fresh)[0]));
    }
    for j in 0..W {
        sums[j].store(&mut cast_slice_mut(&mut row[places[j]..][..register])[0]);
    }
}

/// The register at `place`. Only for the narrowest tile may the row be shorter than that.
#[cfg_attr(optimised, inline(always))]
fn load<B: ByteField, const W: usize>(field: B, row: &[u8], place: usize) -> Plane<B> {
    let (register, mut bytes) = (Plane::<B>::BYTES, [0; 64]);
    if W == 1 && row.len() < register {
        tails::gather(field.cpu(), [1, register], &mut bytes[..register], row, false);
        return field.cpu().load(&cast_slice(&bytes)[0]);
    }
    field.cpu().load(&cast_slice(&row[place..][..register])[0])
}

#[cfg_attr(optimised, inline(always))]
fn factors<B: ByteField, const W: usize>(
    field: B,
    row: &[u8],
    places: [usize; W],
    shear: Option<&B::Constant>,
) -> [B::Factor; W] {
    let mut planes = [load::<B, W>(field, row, places[0]); W];
    for j in 1..W {
        planes[j] = load::<B, W>(field, row, places[j]);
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
