//! Linear algebra over GF(2).

use std::{env, fmt};

/// A linear map, as the images of 1, 2, 4, ...
pub struct LinearMap(pub Vec<u64>);

impl LinearMap {
    pub fn new(bits: u32, map: impl Fn(u64) -> u64) -> Self {
        Self((0..bits).map(|i| map(1 << i)).collect())
    }

    pub fn apply(&self, x: u64) -> u64 {
        self.0.iter().enumerate().fold(0, |sum, (i, image)| sum ^ ((x >> i & 1) * image))
    }

    /// Some x that maps to `target`.
    pub fn preimage(&self, target: u64) -> u64 {
        preimage(&Vec::from_iter(self.0.iter().map(|&image| image.into())), target.into()) as u64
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

/// Some x that the map with these images of 1, 2, 4, ... takes to `target`, by Gaussian elimination.
pub fn preimage(images: &[u128], target: u128) -> u128 {
    let reduce = |pivots: &[(u128, u128)], start: (u128, u128)| {
        pivots.iter().fold(start, |row, pivot| row.min((row.0 ^ pivot.0, row.1 ^ pivot.1)))
    };
    let mut pivots = Vec::new();
    for (i, &image) in images.iter().enumerate() {
        let row = reduce(&pivots, (image, 1 << i));
        if row.0 != 0 {
            pivots.push(row);
        }
    }
    let (rest, x) = reduce(&pivots, (target, 0));
    assert_eq!(rest, 0, "{target:#x} is outside the image");
    x
}

/// A map as maps of single bytes. It is written as the library's `LinearMap`.
pub struct Blocks(pub Vec<LinearMap>);

impl Blocks {
    /// From the images of 1, 2, 4, ...
    pub fn new(images: &[u128]) -> Self {
        let block = |of_byte: &[u128], to: usize| {
            LinearMap(of_byte.iter().map(|image| (image >> (8 * to)) as u64 & 0xff).collect())
        };
        Self(
            images
                .chunks(8)
                .flat_map(|of_byte| (0..images.len() / 8).map(move |to| block(of_byte, to)))
                .collect(),
        )
    }
}

impl fmt::Debug for Blocks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_gfni = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64");
        let matrices = self.0.iter().filter(|_| has_gfni).map(LinearMap::affine_matrix);
        let matrices = Vec::from_iter(matrices);
        let shuffles = Vec::from_iter(self.0.iter().map(|map| map.tables(4)));
        write!(formatter, "LinearMap {{ shuffles: &{shuffles:?}, matrices: &{matrices:?} }}")
    }
}
