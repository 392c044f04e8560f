//! Sums are XORs of bytes in every field.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::cpu::Portable;
use crate::kernel::jobs::{Sums, Total};
use crate::kernel::operations::Formula;
use crate::kernel::scalars::Scalars;
#[cfg(planes)]
use crate::kernel::{
    cpu::{Simd, sum_of_lanes},
    driver::{load, reduce, store, update},
    jobs::Product,
    planes::{blocks::Planes, byte_field::ByteField},
};

impl Formula<Scalars<Portable>> for Sums<'_> {
    fn compute(&mut self, _: Scalars<Portable>) {
        let ([a, Some(b)], out) = (self.inputs, self.out.take(self.out.len())) else { return };
        match a {
            None => add_assign(cast_slice_mut(out), cast_slice(b)),
            Some(a) => out.iter_mut().zip(a).zip(b).for_each(|((x, &a), &b)| *x = a + b),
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
        update::<_, Planes<B>, _, _>(
            self.out.split_off(self.out.len()),
            self.inputs,
            if self.inputs[0].is_some() { Product::Write } else { Product::Assign },
            #[cfg_attr(optimised, inline(always))]
            |form, out, inputs| {
                let a = if form == Product::Write { inputs.block(0) } else { &*out };
                store(lanes, out, load(lanes, a) ^ load(lanes, inputs.block(1)));
            },
        );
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
pub(crate) fn add_assign(out: &mut [u8], b: &[u8]) {
    out.iter_mut().zip(b).for_each(|(out, b)| *out ^= b);
}
