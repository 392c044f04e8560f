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
            move || match (out.len(), a.is_empty()) {
                (..64, in_place) => add_short(out, (!in_place).then_some(a), b),
                (_, true) => add_pieces::<64>(out, None, b),
                (_, false) => add_pieces::<64>(out, Some(a), b),
            },
        );
    }

    fn sum(&self, bytes: &[u8]) -> u128 {
        self.enter(
            #[inline(always)]
            move || {
                let (pieces, rest) = bytes.as_chunks::<128>();
                let mut sum = [0; 128];
                pieces.iter().for_each(|piece| sum = xor(&sum, piece));
                let (lanes, rest) = rest.as_chunks::<16>();
                let mut last = [0; 16];
                last[..rest.len()].copy_from_slice(rest);
                let lanes = sum.as_chunks().0.iter().chain(lanes);
                u128::from_ne_bytes(lanes.fold(last, |sum, lane| xor(&sum, lane)))
            },
        )
    }
}

/// The sum for slices too short to repay a call. Without `a`, it adds to `out`.
#[inline(always)]
pub(crate) fn add_short(out: &mut [u8], a: Option<&[u8]>, b: &[u8]) {
    match out.len() {
        16.. => add_pieces::<16>(out, a, b),
        8.. => add_pieces::<8>(out, a, b),
        4.. => add_pieces::<4>(out, a, b),
        1.. => add_pieces::<1>(out, a, b),
        0 => {}
    }
}

/// The last piece overlaps the one before it, so it is read first and written last.
#[inline(always)]
fn add_pieces<const N: usize>(out: &mut [u8], a: Option<&[u8]>, b: &[u8]) {
    let len = out.len();
    let (a, b) = (a.map(|a| &a[..len]), &b[..len]);
    let last = |bytes: &[u8]| *bytes.last_chunk::<N>().expect("there is a whole piece");
    let last_sum = xor(&last(a.unwrap_or(out)), &last(b));
    let pieces = out[..len - 1].as_chunks_mut::<N>().0.iter_mut().zip(b.as_chunks().0);
    match a {
        Some(a) => pieces.zip(a.as_chunks().0).for_each(|((out, b), a)| *out = xor(a, b)),
        None => pieces.for_each(|(out, b)| *out = xor(out, b)),
    }
    out[len - N..].copy_from_slice(&last_sum);
}

#[inline(always)]
fn xor<const N: usize>(a: &[u8; N], b: &[u8; N]) -> [u8; N] {
    let mut sum = *a;
    for i in 0..N {
        sum[i] ^= b[i];
    }
    sum
}
