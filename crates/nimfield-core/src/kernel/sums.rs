//! Sums are XORs of bytes in every field.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::cpu::Portable;
use crate::kernel::jobs::{Sums, Total};
use crate::kernel::operations::Formula;
use crate::kernel::scalars::Scalars;
#[cfg(planes)]
use crate::kernel::{
    cpu::{Simd, sum_of_lanes},
    driver::{load, reduce, store},
    lanes::Lanes,
    planes::{blocks::Planes, byte_field::ByteField},
};
#[cfg(planes)]
use crate::types::Nim8;

impl Formula<Scalars<Portable>> for Sums<'_> {
    fn compute(&mut self, _: Scalars<Portable>) {
        let Self { out, a, b } = self;
        match *a {
            None => add_assign(cast_slice_mut(out), cast_slice(b)),
            Some(a) => out.iter_mut().zip(a).zip(*b).for_each(|((x, &a), &b)| *x = a + b),
        }
    }
}

impl Formula<Scalars<Portable>> for Total<'_> {
    fn compute(&mut self, _: Scalars<Portable>) {
        let ((lanes, rest), mut last) = (cast_slice(self.bytes).as_chunks(), [0; 16]);
        add_assign(&mut last, rest);
        self.sum =
            lanes.iter().chain([&last]).fold(0, |sum, &lane| sum ^ u128::from_ne_bytes(lane));
    }
}

#[cfg(planes)]
impl<B: ByteField> Formula<Planes<B>> for Sums<'_> {
    #[cfg_attr(optimised, inline(always))]
    fn compute(&mut self, lanes: Planes<B>) {
        // Beside so little work, the general walk's set-up would show.
        let (register, Self { out, a, b }) = (<Planes<B> as Lanes<Nim8>>::LEN, self);
        let whole = b.len() - b.len() % (2 * register);
        let pairs = out.chunks_exact_mut(2 * register).zip(b.chunks_exact(2 * register));
        if let Some(a) = a {
            for ((out, b), a) in pairs.zip(a.chunks_exact(2 * register)) {
                add_registers(lanes, out, Some(a), b);
            }
        } else {
            for (out, b) in pairs {
                add_registers(lanes, out, None, b);
            }
        }
        if whole < b.len() {
            let a = a.map(|a| &a[whole..b.len()]);
            add_registers(lanes, &mut out[whole..b.len()], a, &b[whole..]);
        }
    }
}

/// Adds up to two registers of bytes.
#[cfg(planes)]
#[cfg_attr(optimised, inline(always))]
fn add_registers<B: ByteField>(lanes: Planes<B>, out: &mut [Nim8], a: Option<&[Nim8]>, b: &[Nim8]) {
    for start in [0, <Planes<B> as Lanes<Nim8>>::LEN] {
        if start < b.len() {
            let sum = load(lanes, &a.unwrap_or(out)[start..]) ^ load(lanes, &b[start..]);
            store(lanes, &mut out[start..], sum);
        }
    }
}

#[cfg(planes)]
impl<B: ByteField> Formula<Planes<B>> for Total<'_> {
    #[cfg_attr(optimised, inline(always))]
    fn compute(&mut self, lanes: Planes<B>) {
        // Two sums take turns, so that a load need not wait for the one before it.
        let [mut sum, mut other] = [lanes.field.cpu().broadcast(&[0; 16]); 2];
        reduce(
            lanes,
            [self.bytes; 2],
            #[cfg_attr(optimised, inline(always))]
            |block, _| (sum, other) = (other, sum ^ block),
        );
        self.sum = sum_of_lanes(sum ^ other);
    }
}

#[inline(always)]
fn add_assign(out: &mut [u8], b: &[u8]) {
    out.iter_mut().zip(b).for_each(|(out, b)| *out ^= b);
}
