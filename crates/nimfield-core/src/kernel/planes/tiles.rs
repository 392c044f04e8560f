//! The tile of registers that gathers the sums of a product of byte matrices.

use crate::kernel::cpu::{Arithmetic, Simd, Vector};
use crate::kernel::planes::byte_field::{ByteField, Plane};
use crate::kernel::planes::nibbles::Nibbles;
#[cfg(target_arch = "x86_64")]
use crate::kernel::{cpu::Gfni, planes::aes::Aes};

/// How a byte field multiplies `H` rows of weights by a packed panel, `W` registers wide.
pub(crate) trait Tiles<const H: usize, const W: usize>: ByteField {
    /// One register of the panel.
    type Packed: Copy;

    fn pack(self, x: Plane<Self>) -> Self::Packed;

    /// Each of `weights` is as long as `panel`.
    fn tile(self, weights: [&[u8]; H], panel: &[[Self::Packed; W]]) -> [[Plane<Self>; W]; H];
}

/// Sums a tile with one `scale` for each term. `load` takes the registers from a row of the right matrix.
#[cfg_attr(optimised, inline(always))]
pub(super) fn sums<B: ByteField, R, const H: usize, const W: usize>(
    field: B,
    (products, weights, rows): (&[B::Constant; 256], [&[u8]; H], &[R]),
    load: impl Fn(&R) -> [Plane<B>; W],
) -> [[Plane<B>; W]; H] {
    let mut sums = [[field.cpu().broadcast(&[0; 16]); W]; H];
    // Two rows a step, where three-input XOR adds both products at once and the registers suffice.
    let pairs = if !B::HAS_DEAR_PRODUCTS && Plane::<B>::BYTES == 64 { rows.len() / 2 } else { 0 };
    for pair in 0..pairs {
        let [x, y] = &rows.as_chunks().0[pair];
        let (x, y) = (load(x), load(y));
        for (sums, weights) in sums.iter_mut().zip(weights) {
            let [c, d] = weights[..rows.len()].as_chunks().0[pair];
            for j in 0..W {
                let first = field.scale(field.factor(x[j]), &products[usize::from(c)]);
                sums[j] =
                    sums[j] ^ first ^ field.scale(field.factor(y[j]), &products[usize::from(d)]);
            }
        }
    }
    for index in 2 * pairs..rows.len() {
        let x = load(&rows[index]);
        for (sums, weights) in sums.iter_mut().zip(weights) {
            for j in 0..W {
                sums[j] = sums[j]
                    ^ field.scale(field.factor(x[j]), &products[usize::from(weights[index])]);
            }
        }
    }
    sums
}

#[cfg(target_arch = "x86_64")]
impl<G: Gfni, const W: usize> Tiles<4, W> for Aes<G> {
    type Packed = G::Vector;

    #[cfg_attr(optimised, inline(always))]
    fn pack(self, x: G::Vector) -> G::Vector {
        x
    }

    #[cfg_attr(optimised, inline(always))]
    fn tile(self, weights: [&[u8]; 4], panel: &[[G::Vector; W]]) -> [[G::Vector; W]; 4] {
        sums(self, (Self::SCALES, weights, panel), |row| *row)
    }
}

/// By the tower rule a byte product is three nibble products. One shuffle does two of them, since a
/// nibble times a byte is its product with each half. So two rows take three shuffles, not four.
impl<S: Arithmetic, const W: usize> Tiles<2, W> for Nibbles<S> {
    /// The low nibbles, their sums with the high, and the high.
    type Packed = [S::Vector; 3];

    #[cfg_attr(optimised, inline(always))]
    fn pack(self, x: S::Vector) -> Self::Packed {
        let nibbles = self.factor(x);
        [nibbles.low, nibbles.sum(), nibbles.high]
    }

    #[cfg_attr(optimised, inline(always))]
    fn tile(self, [first, second]: [&[u8]; 2], panel: &[[Self::Packed; W]]) -> [[S::Vector; W]; 2] {
        let cpu = self.0;
        let table = |c: u8| &Self::SCALES[usize::from(c)][0];
        let mut sums = [[cpu.broadcast(&[0; 16]); 3]; W];
        for ((row, &a), &b) in panel.iter().zip(first).zip(second) {
            let (low, high) = (a & 0x0f | b << 4, a >> 4 | b & 0xf0);
            for (part, weights) in [low, low ^ high, high].into_iter().enumerate() {
                let table = cpu.broadcast(table(weights));
                for j in 0..W {
                    sums[j][part] = sums[j][part] ^ cpu.shuffle(table, row[j][part]);
                }
            }
        }
        let mut out = [[sums[0][0]; W]; 2];
        for (j, [low, middle, high]) in sums.into_iter().enumerate() {
            // Both rows at once: the products' low nibbles, then their high ones.
            let lows = low ^ self.scale(self.factor(high), &Self::SCALES[8]);
            let highs = low ^ middle;
            let crossed = (lows.shift_right(4) ^ highs) & cpu.broadcast(&[0x0f; 16]);
            (out[0][j], out[1][j]) = (lows ^ crossed.shift_left(4), highs ^ crossed);
        }
        out
    }
}
