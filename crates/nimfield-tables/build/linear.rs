//! Linear algebra over GF(2), on vectors of up to 64 bits.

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

    /// Entry 8 i + j is what input byte j adds to output byte i.
    pub fn byte_blocks(&self) -> impl Iterator<Item = Self> {
        (0..64).map(|at| Self::new(8, |x| self.apply(x << (at % 8 * 8)) >> (at / 8 * 8) & 0xff))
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
