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
                    add_in_pieces::<128>(out, None, b);
                } else {
                    add_in_pieces::<128>(out, Some(a), b);
                }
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

/// Without `a`, it adds to `out`.
///
/// After the pieces of `N` bytes there is one for each bit of the length. Overlapping pieces would
/// be fewer, but the next call on the same slice would wait for their stores.
#[inline(always)]
pub(crate) fn add_in_pieces<const N: usize>(out: &mut [u8], a: Option<&[u8]>, b: &[u8]) {
    let len = out.len();
    let (a, b) = (a.map(|a| &a[..len]), &b[..len]);
    let pieces = out.as_chunks_mut::<N>().0.iter_mut().zip(b.as_chunks().0);
    match a {
        Some(a) => pieces.zip(a.as_chunks().0).for_each(|((out, b), a)| *out = xor(a, b)),
        None => pieces.for_each(|(out, b)| *out = xor(out, b)),
    }
    if len.is_multiple_of(N) {
        return;
    }
    macro_rules! pieces {
        ($($size:literal)+) => {$(
            if $size < N && len & $size != 0 {
                let start = len & !(2 * $size - 1);
                let piece = |bytes: &[u8]| *bytes[start..].first_chunk::<$size>().expect("the bit is set");
                let sum = xor(&piece(a.unwrap_or(out)), &piece(b));
                out[start..][..$size].copy_from_slice(&sum);
            }
        )+};
    }
    pieces!(64 32 16 8 4 2 1);
}

#[inline(always)]
fn xor<const N: usize>(a: &[u8; N], b: &[u8; N]) -> [u8; N] {
    let mut sum = *a;
    for i in 0..N {
        sum[i] ^= b[i];
    }
    sum
}
