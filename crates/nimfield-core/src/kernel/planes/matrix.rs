//! The product of byte matrices. A *tile* is a rectangle of the output, summed in registers.
//!
//! For a few rows of output, the input is read in place. For more, a *panel* of the input is packed
//! as factors and stays in the first-level cache while every row of weights is applied to it. The last
//! columns take the narrowest tile that holds them, whose registers may overlap.

use core::{array::from_fn, ops::Range};

use bytemuck::{cast_slice, cast_slice_mut};

use crate::arch::maker::is_intel;
use crate::arch::prefetch::prefetch;
use crate::kernel::cpu::{Arithmetic, Cpu, Simd, Vector, align_spills};
use crate::kernel::plane_kernels::{ByteProduct, Direction};
use crate::kernel::planes::byte_field::{ByteField, Halves, Plane};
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

    fn multiply(self, product: &mut ByteProduct);
}

impl<S: Arithmetic> Shapes for Nibbles<S> {
    const TILE_WIDTH: usize = 4 * S::Vector::BYTES;

    #[inline(always)]
    fn multiply(self, product: &mut ByteProduct) {
        assert!(product.shear.is_none(), "this back end shears in a buffer");
        match S::Vector::BYTES {
            64 => in_tiles::<_, 4, false>(self, product, in_panels::<_, 2, 4, 32>),
            _ => in_tiles::<_, 2, false>(self, product, in_panels::<_, 2, 4, 64>),
        }
    }
}

#[cfg(target_arch = "x86_64")]
impl<G: Gfni> Shapes for Aes<G> {
    const TILE_WIDTH: usize = if G::Vector::BYTES == 64 { 256 } else { 64 };

    #[inline(always)]
    fn multiply(self, product: &mut ByteProduct) {
        match (G::Vector::BYTES, product.shear) {
            (64, None) => in_tiles::<_, 4, false>(self, product, in_panels::<_, 4, 4, 64>),
            (64, Some(_)) => in_tiles::<_, 4, true>(self, product, in_panels::<_, 4, 4, 64>),
            (_, None) => in_tiles::<_, 2, false>(self, product, in_panels::<_, 4, 2, 128>),
            (_, Some(_)) => in_tiles::<_, 2, true>(self, product, in_panels::<_, 4, 2, 128>),
        }
    }
}

#[inline(always)]
fn in_tiles<B: Shapes, const W: usize, const SHEARS: bool>(
    field: B,
    product: &mut ByteProduct,
    in_panels: impl Fn(B, &mut ByteProduct, usize),
) {
    // A single row leaves registers for a wider tile.
    let bands = &const {
        [
            band::<B, 1, 4, SHEARS>,
            band::<B, 2, W, SHEARS>,
            band::<B, 3, W, SHEARS>,
            band::<B, 4, W, SHEARS>,
        ]
    };
    let (len, height) = (product.out[0].len(), product.out.len());
    if let Some(band) = bands.get(height - 1) {
        return band(field, product, 0, (0, len));
    }
    field.cpu().enter(move || {
        // Packed tiles may use the tower rule, which holds only in Conway's basis.
        if height.min(product.rows.len()) > MAX_UNPACKED && product.products.is_none() {
            return in_panels(field, product, len);
        }
        for start in (0..len).step_by(STRIP) {
            for first in (0..height).step_by(HEIGHT) {
                let band = bands[HEIGHT.min(height - first) - 1];
                band(field, product, first, (start, len.min(start + STRIP)));
            }
        }
    });
}

/// The `H` rows from `first`, in the columns from `column` to `end`.
fn band<B: ByteField, const H: usize, const W: usize, const SHEARS: bool>(
    field: B,
    product: &mut ByteProduct,
    first: usize,
    (mut column, end): (usize, usize),
) {
    field.cpu().enter(
        #[inline(always)]
        move || {
            if const { H > 2 } {
                align_spills();
            }
            let sizes = [product.rows.len(), end];
            let mut band = Band::<B, H>::new(field, product, first, sizes);
            while column + W / 2 * Plane::<B>::BYTES < end {
                band.tile::<W, SHEARS>(column, end);
                column += W * Plane::<B>::BYTES;
            }
            if const { W > 2 } && column + Plane::<B>::BYTES < end {
                band.tile::<2, SHEARS>(column, end);
            } else if const { !SHEARS } && column < end {
                band.tile::<1, false>(column, end);
            }
        },
    );
}

/// Adds the sum of one or two rows, times the first column of weights, to `H` rows from `first`.
pub(super) fn shares<B: ByteField, const H: usize>(field: B, job: &mut ByteProduct, first: usize) {
    field.cpu().enter(
        #[inline(always)]
        move || {
            let (len, register) = (job.rows[0].len(), Plane::<B>::BYTES);
            let rows = (job.rows[0], job.rows.get(1).map(|other| &other[..len]));
            let mut band = Band::<B, H>::new(field, job, first, [1, len]);
            let mut maps = [band.products[0]; H];
            (0..H).for_each(|i| maps[i] = band.products[usize::from(band.weights[i][0])]);
            // A store across two cache lines takes twice as long.
            let mut column = band.out[0].as_ptr().addr().wrapping_neg() % register;
            match column {
                1.. if len >= STRIP => band.add_share(&maps, rows, 0..column),
                _ => column = 0,
            }
            let whole = column..len - (len - column) % register;
            let first = cast_slice(&rows.0[whole.clone()]);
            match rows.1.map(|other| cast_slice(&other[whole.clone()])) {
                None => band.add_whole_shares(&maps, [first], column),
                Some(other) => band.add_whole_shares(&maps, [first, other], column),
            }
            if whole.end < len {
                band.add_share(&maps, rows, whole.end..len);
            }
        },
    );
}

/// `H` rows of a product, cut to size so that the loops need few checks.
struct Band<'a, B: ByteField, const H: usize> {
    field: B,
    products: &'a [B::Constant; 256],
    shear: Option<B::Constant>,
    weights: [&'a [u8]; H],
    rows: &'a [&'a [u8]],
    out: [&'a mut [u8]; H],
    adds: bool,
    /// How many bytes ahead of a tile the rows are prefetched.
    ahead: usize,
}

impl<'a, B: ByteField, const H: usize> Band<'a, B, H> {
    #[inline(always)]
    fn new(field: B, job: &'a mut ByteProduct, first: usize, [depth, end]: [usize; 2]) -> Self {
        let &mut ByteProduct { weights, stride, products, shear, rows, adds, .. } = job;
        // The array functions would not be inlined, which hides the lengths.
        let (mut band, mut out) = ([&weights[..0]; H], [(); H].map(|()| &mut [][..]));
        for (i, row) in job.out[first..][..H].iter_mut().enumerate() {
            (band[i], out[i]) = (&weights[(first + i) * stride..][..depth], &mut row[..end]);
        }
        let weights = band;
        // Many rows from the second-level cache are more than the CPU's prefetchers follow. AMD's
        // keep up with a dozen or so, and are then only disturbed.
        let ahead = match end * depth > 64 << 10 {
            true if is_intel() && depth >= 4 => 512,
            true if depth > if H > 1 { 12 } else { 16 } => 256,
            _ => 0,
        };
        let products = B::products(products.copied());
        let shear = shear.map(|map| B::blocks(*map)[0]);
        Self { field, products, shear, weights, rows, out, adds, ahead }
    }

    #[cfg_attr(optimised, inline(always))]
    fn tile<const W: usize, const SHEARS: bool>(&mut self, column: usize, end: usize) {
        let (field, rows, places) = (self.field, self.rows, places::<B, W>(column, end));
        let shear = SHEARS.then(|| self.shear.expect("the caller has checked"));
        let shear = shear.as_ref();
        let ahead = self.ahead;
        // A taller tile has loads to spare, and no registers for a branch.
        let fetches = W * Plane::<B>::BYTES == 256 && (H > 1 || ahead > 0);
        let mut sums = sums::<B, _, H, W>(
            field,
            (self.products, self.weights, rows),
            #[inline(always)]
            |row| {
                (0..if fetches { W } else { 0 })
                    .for_each(|j| prefetch(row.as_ptr(), column + ahead + 64 * j));
                let mut planes = [field.cpu().broadcast(&[0; 16]); W];
                for j in 0..W {
                    planes[j] = load::<B, W>(field, &row[..end], places[j]);
                }
                sheared(field, planes, shear, Direction::Forward)
            },
        );
        // Short rows share a register's span, where a load would wait for the store before it.
        for (sums, out) in sums.iter_mut().zip(&self.out) {
            *sums = sheared(field, *sums, shear, Direction::Inverse);
            if W == 1 && self.adds {
                sums[0] = sums[0] ^ load::<B, W>(field, &out[..end], places[0]);
            }
        }
        // What is only written may overlap the tile before it.
        let column = if W > 1 || self.adds { column } else { places[0] };
        for (sums, out) in sums.iter().zip(&mut self.out) {
            store(field, &mut out[..end], column, *sums, W > 1 && self.adds);
        }
    }

    /// Whole registers, from `column` on. With one length for all rows, the loop checks no bounds.
    #[cfg_attr(optimised, inline(always))]
    fn add_whole_shares<const N: usize>(
        &mut self,
        maps: &[B::Constant; H],
        rows: [&[<Plane<B> as Vector>::Bytes]; N],
        column: usize,
    ) {
        let (field, cpu, count) = (self.field, self.field.cpu(), rows[0].len());
        let (last, mut out) = (&rows[N - 1][..count], [(); H].map(|()| &mut [][..]));
        for (registers, row) in out.iter_mut().zip(&mut self.out) {
            *registers = &mut cast_slice_mut(&mut row[column..][..size_of_val(last)])[..count];
        }
        for at in 0..count {
            let x = cpu.load(&rows[0][at]);
            let x = field.factor(if N > 1 { x ^ cpu.load(&last[at]) } else { x });
            for i in 0..H {
                (cpu.load(&out[i][at]) ^ field.scale(x, &maps[i])).store(&mut out[i][at]);
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn add_share(&mut self, maps: &[B::Constant; H], rows: Versions, columns: Range<usize>) {
        let (field, [place]) = (self.field, places::<B, 1>(columns.start, columns.end));
        let mut x = load::<B, 1>(field, &rows.0[..columns.end], place);
        if let Some(other) = rows.1 {
            x = x ^ load::<B, 1>(field, &other[..columns.end], place);
        }
        for (out, map) in self.out.iter_mut().zip(maps) {
            let share = [field.scale(field.factor(x), map)];
            store(field, &mut out[..columns.end], columns.start, share, true);
        }
    }
}

type Versions<'a> = (&'a [u8], Option<&'a [u8]>);

fn in_panels<B, const H: usize, const W: usize, const DEPTH: usize>(
    field: B,
    product: &mut ByteProduct,
    len: usize,
) where
    B: Shapes + Tiles<H, W> + Tiles<H, 1>,
{
    let (tile, rest) = (W * Plane::<B>::BYTES, len % (W * Plane::<B>::BYTES));
    // The tower rule prepares its weights for each tile, so two narrow ones cost more than a wide one.
    let narrow = if B::HAS_DEAR_PRODUCTS { Plane::<B>::BYTES } else { tile / 2 };
    let split = if rest > narrow { len } else { len - rest };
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
            align_spills();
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
                        let sums = field.tile(from_fn(weights), panel);
                        for (out, sums) in band.iter_mut().zip(sums) {
                            store(field, &mut out[..end], column, sums, adds);
                        }
                    }
                }
            }
        },
    );
}

/// Where the registers of the tile at `column` start. None reaches past `end`, but for a lone one that
/// has a mask, as those of 64 bytes do.
#[inline(always)]
fn places<B: ByteField, const W: usize>(column: usize, end: usize) -> [usize; W] {
    let register = Plane::<B>::BYTES;
    if W == 1 {
        return [if register == 64 { column } else { column.min(end.saturating_sub(register)) }; W];
    }
    let last = end.checked_sub(register).expect("a wide tile is more than half full");
    from_fn(|j| (column + j * register).min(last))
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
    if W == 1 && row[places[0]..].len() < register {
        let mut bytes = [0; 64];
        sums[0].store(&mut cast_slice_mut(&mut bytes)[0]);
        return tails::scatter(
            field.cpu(),
            [1, register],
            &bytes[..register],
            &mut row[places[0]..],
        );
    } else if W == 1 && places[0] < column {
        // The narrowest tile can overlap the one before it, whose bytes must stay.
        let (old, fresh) =
            (load::<B, W>(field, row, places[0]), tails::mask(column - places[0], register));
        sums[0] = old ^ ((sums[0] ^ old) & field.cpu().load(&cast_slice(fresh)[0]));
    }
    for j in 0..W {
        sums[j].store(&mut cast_slice_mut(&mut row[places[j]..places[j] + register])[0]);
    }
}

/// The register at `place`. Only for the narrowest tile may the row end within it.
#[cfg_attr(optimised, inline(always))]
fn load<B: ByteField, const W: usize>(field: B, row: &[u8], place: usize) -> Plane<B> {
    let register = Plane::<B>::BYTES;
    if W == 1 && row[place..].len() < register {
        let mut bytes = [0; 64];
        tails::gather(field.cpu(), [1, register], &mut bytes[..register], &row[place..], false);
        return field.cpu().load(&cast_slice(&bytes)[0]);
    }
    field.cpu().load(&cast_slice(&row[place..place + register])[0])
}

#[cfg_attr(optimised, inline(always))]
fn sheared<B: ByteField, const W: usize>(
    field: B,
    mut planes: [Plane<B>; W],
    shear: Option<&B::Constant>,
    direction: Direction,
) -> [Plane<B>; W] {
    if let Some(map) = shear {
        for [low, high] in planes.as_chunks_mut().0 {
            let pair = shear::pair(field, map, Halves { low: *low, high: *high }, direction);
            (*low, *high) = (pair.low, pair.high);
        }
    }
    planes
}
