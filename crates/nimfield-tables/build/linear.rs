//! Linear algebra over GF(2), on vectors of up to 64 bits.

use std::{array, fmt};

/// A linear map, as the images of 1, 2, 4, ...
pub struct LinearMap(pub Vec<u64>);

impl LinearMap {
    pub fn new(bits: u32, map: impl Fn(u64) -> u64) -> Self {
        Self((0..bits).map(|i| map(1 << i)).collect())
    }

    pub fn apply(&self, x: u64) -> u64 {
        self.0.iter().enumerate().fold(0, |sum, (i, image)| sum ^ ((x >> i & 1) * image))
    }

    /// Some x that maps to `target`, by Gaussian elimination.
    pub fn preimage(&self, target: u64) -> u64 {
        let reduce = |pivots: &[(u64, u64)], start: (u64, u64)| {
            pivots.iter().fold(start, |row, pivot| row.min((row.0 ^ pivot.0, row.1 ^ pivot.1)))
        };
        let mut pivots = Vec::new();
        for (i, &image) in self.0.iter().enumerate() {
            let row = reduce(&pivots, (image, 1 << i));
            if row.0 != 0 {
                pivots.push(row);
            }
        }
        let (rest, x) = reduce(&pivots, (target, 0));
        assert_eq!(rest, 0, "{target:#x} is outside the image");
        x
    }

    pub fn inverse(&self) -> Self {
        Self::new(self.0.len() as u32, |y| self.preimage(y))
    }

    /// A map of bytes as GFNI's affine instruction takes it: byte 7 - i is the row of bit i.
    pub fn affine_matrix(&self) -> u64 {
        (0..64).fold(0, |matrix, at| matrix | (self.0[at % 8] >> (7 - at / 8) & 1) << at)
    }

    /// One lookup table for each digit of the input; the map is the XOR of the lookups.
    pub fn tables(&self, digit_bits: usize) -> Vec<Vec<u64>> {
        (0..self.0.len())
            .step_by(digit_bits)
            .map(|shift| (0..1 << digit_bits).map(|digit| self.apply(digit << shift)).collect())
            .collect()
    }
}

/// A map of 128 bits, as maps of single bytes. It is written as the library's `LinearMap`.
pub struct Blocks([[LinearMap; 16]; 16]);

impl Blocks {
    /// `map` takes the low half and the high.
    pub fn new(map: impl Fn([u64; 2]) -> [u64; 2]) -> Self {
        let block = |i: usize, j: usize| {
            LinearMap::new(8, |byte| {
                let x = u128::from(byte) << (8 * j);
                map([x as u64, (x >> 64) as u64])[i / 8] >> (i % 8 * 8) & 0xff
            })
        };
        Self(array::from_fn(|j| array::from_fn(|i| block(i, j))))
    }
}

impl fmt::Debug for Blocks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let matrices = self.0.each_ref().map(|maps| maps.each_ref().map(LinearMap::affine_matrix));
        let shuffles = self.0.each_ref().map(|maps| maps.each_ref().map(|map| map.tables(4)));
        let nonzero =
            matrices.map(|maps| (0..16).map(|i| u16::from(maps[i] != 0) << i).sum::<u16>());
        let mut fields = formatter.debug_struct("LinearMap");
        fields.field("nonzero", &nonzero).field("shuffles", &shuffles);
        fields.field("matrices", &matrices).finish()
    }
}
