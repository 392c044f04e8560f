//! Sums are XORs of bytes in every field, so they need no lanes and the compiler vectorises them.

use crate::kernel::cpu::{Cpu, Portable};
use crate::kernel::operations::Formula;
#[cfg(planes)]
use crate::kernel::planes::{blocks::Planes, byte_field::ByteField};

pub(crate) enum Sum<'a> {
    /// out = a + b, where an absent `a` is `out` itself.
    Pairs { out: &'a mut [u8], a: Option<&'a [u8]>, b: &'a [u8] },
    /// The sum of the 16-byte lanes, the last padded with zeros.
    Lanes { out: &'a mut u128, bytes: &'a [u8] },
}

impl Formula<Portable> for Sum<'_> {
    #[inline]
    fn run(&mut self, cpu: Portable) {
        self.on(cpu);
    }
}

#[cfg(planes)]
impl<B: ByteField> Formula<Planes<B>> for Sum<'_> {
    #[inline(always)]
    fn run(&mut self, planes: Planes<B>) {
        self.on(planes.field.cpu());
    }
}

impl Sum<'_> {
    #[inline(always)]
    fn on(&mut self, cpu: impl Cpu) {
        cpu.enter(
            #[inline(always)]
            move || match self {
                Self::Pairs { out, a: None, b } => add_assign(out, b),
                Self::Pairs { out, a: Some(a), b } => add(out, a, b),
                Self::Lanes { out, bytes } => **out = sum_of_lanes(bytes),
            },
        );
    }
}

#[inline(always)]
fn add(out: &mut [u8], a: &[u8], b: &[u8]) {
    out.iter_mut().zip(a).zip(b).for_each(|((out, a), b)| *out = a ^ b);
}

#[inline(always)]
pub(crate) fn add_assign(out: &mut [u8], b: &[u8]) {
    out.iter_mut().zip(b).for_each(|(out, b)| *out ^= b);
}

#[inline(always)]
fn sum_of_lanes(bytes: &[u8]) -> u128 {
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
}
