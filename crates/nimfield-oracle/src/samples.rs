//! Seeded test values.

use std::iter;

/// An endless, repeatable stream of values below `2^bits`.
///
/// Half are uniform. The rest are what uniform values miss: 0, 1, all ones, single bits, runs of
/// ones, members of a subfield, and values with zero nibbles.
///
/// # Panics
///
/// If `bits` is not in `1..=128`.
///
/// ```
/// assert!(nimfield_oracle::samples(16, 7).take(100).all(|x| x < 1 << 16));
/// ```
pub fn samples(bits: u32, seed: u64) -> impl Iterator<Item = u128> {
    assert!((1..=128).contains(&bits), "a sample has 1 to 128 bits");
    let mut random = SplitMix64(seed);
    iter::repeat_with(move || {
        let uniform = random.wide();
        let position = random.below(bits);
        let value = match random.below(16) {
            0 => 0,
            1 => 1,
            2 => u128::MAX,
            3 => 1 << position,
            4 => ones(position + 1),
            5 => uniform << position,
            6 => uniform & ones(1 << random.below(bits.ilog2() + 1)),
            7 => uniform & ((random.wide() & (u128::MAX / 0xf)) * 0xf),
            _ => uniform,
        };
        value & ones(bits)
    })
}

fn ones(count: u32) -> u128 {
    u128::MAX >> (128 - count)
}

/// The generator of Steele, Lea and Flood.
struct SplitMix64(u64);

impl SplitMix64 {
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    fn wide(&mut self) -> u128 {
        (u128::from(self.word()) << 64) | u128::from(self.word())
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.word() as u32 % bound
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_reach_the_edges_and_stay_in_range() {
        for bits in [8, 16, 32, 64, 128] {
            let values: Vec<_> = samples(bits, 1).take(200).collect();
            assert!(values.contains(&0) && values.contains(&1));
            assert_eq!(values.iter().max(), Some(&ones(bits)));
        }
    }
}
