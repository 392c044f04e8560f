//! Sums are XORs of bytes in every field, so they need no lanes.

use crate::kernel::cpu::Portable;
use crate::kernel::operations::Formula;
#[cfg(planes)]
use crate::kernel::{
    cpu::{Cpu, Simd, Vector, sum_of_lanes},
    planes::{blocks::Planes, byte_field::ByteField},
};

/// out = a + b, where an absent `a` is `out` itself.
pub(crate) struct Pairs<'a> {
    pub(crate) out: &'a mut [u8],
    pub(crate) a: Option<&'a [u8]>,
    pub(crate) b: &'a [u8],
}

/// XORs the 16-byte chunks of `bytes` into `sum`, with the last chunk padded by zeros.
pub(crate) struct Total<'a> {
    pub(crate) sum: u128,
    pub(crate) bytes: &'a [u8],
}

impl Formula<Portable> for Pairs<'_> {
    #[inline(always)]
    fn run(&mut self, _: Portable) {
        match self.a {
            None => add_assign(self.out, self.b),
            Some(a) => self.out.iter_mut().zip(a).zip(self.b).for_each(|((x, a), b)| *x = a ^ b),
        }
    }
}

impl Formula<Portable> for Total<'_> {
    #[inline(always)]
    fn run(&mut self, _: Portable) {
        let ((lanes, rest), mut last) = (self.bytes.as_chunks(), [0; 16]);
        add_assign(&mut last, rest);
        self.sum ^= lanes
            .iter()
            .fold(u128::from_ne_bytes(last), |sum, &lane| sum ^ u128::from_ne_bytes(lane));
    }
}

#[cfg(planes)]
impl<B: ByteField> Formula<Planes<B>> for Pairs<'_> {
    #[inline(always)]
    fn run(&mut self, planes: Planes<B>) {
        planes.field.cpu().enter(
            #[inline(always)]
            move || self.run(Portable),
        );
    }
}

#[cfg(planes)]
impl<B: ByteField> Formula<Planes<B>> for Total<'_> {
    #[inline(always)]
    fn run(&mut self, planes: Planes<B>) {
        let (cpu, register) = (planes.field.cpu(), <B::Cpu as Simd>::Vector::BYTES);
        cpu.enter(
            #[inline(always)]
            move || {
                let (pairs, mut sums) =
                    (self.bytes.chunks_exact(2 * register), [cpu.broadcast(&[0; 16]); 2]);
                self.bytes = pairs.remainder();
                for pair in pairs.map(bytemuck::cast_slice) {
                    sums = [sums[0] ^ cpu.load(&pair[0]), sums[1] ^ cpu.load(&pair[1])];
                }
                self.sum ^= sum_of_lanes(sums[0] ^ sums[1]);
                self.run(Portable);
            },
        );
    }
}

#[inline(always)]
pub(crate) fn add_assign(out: &mut [u8], b: &[u8]) {
    out.iter_mut().zip(b).for_each(|(out, b)| *out ^= b);
}
