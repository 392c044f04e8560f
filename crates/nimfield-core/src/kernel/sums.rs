//! Sums are XORs of bytes in every field, so they need no lanes and the compiler vectorises them.

use crate::kernel::cpu::Cpu;

pub(crate) trait Sums: Sync {
    /// out = a + b, or with an empty `a`, out += b.
    fn add(&self, out: &mut [u8], a: &[u8], b: &[u8]);
    /// The sum of the 16-byte lanes, the last padded with zeros.
    fn sum(&self, bytes: &[u8]) -> u128;
}

impl<C: Cpu> Sums for C {
    fn add(&self, out: &mut [u8], a: &[u8], b: &[u8]) {
        self.enter(
            #[inline(always)]
            move || {
                if a.is_empty() {
                    add_assign(out, b);
                } else {
                    out.iter_mut().zip(a).zip(b).for_each(|((out, a), b)| *out = a ^ b);
                }
            },
        );
    }

    fn sum(&self, bytes: &[u8]) -> u128 {
        self.enter(
            #[inline(always)]
            move || {
                let (pieces, rest) = bytes.as_chunks::<64>();
                let words = |piece: &[u8; 64]| bytemuck::cast::<_, [u64; 8]>(*piece);
                let mut sum = [0; 8];
                for piece in pieces.iter().map(words) {
                    (0..8).for_each(|i| sum[i] ^= piece[i]);
                }
                let mut lane: [u8; 16] =
                    bytemuck::cast([0, 1].map(|i| sum[i] ^ sum[i + 2] ^ sum[i + 4] ^ sum[i + 6]));
                rest.chunks(16).for_each(|part| add_assign(&mut lane, part));
                u128::from_ne_bytes(lane)
            },
        )
    }
}

#[inline(always)]
pub(crate) fn add_assign(out: &mut [u8], b: &[u8]) {
    out.iter_mut().zip(b).for_each(|(out, b)| *out ^= b);
}
