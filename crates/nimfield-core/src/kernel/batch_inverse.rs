//! Montgomery's trick, as a tree: 1/a = b/(ab) and 1/b = a/(ab).
//!
//! A batch costs one inverse and three products an element, all of them element-wise.

use bytemuck::cast_slice_mut;

use crate::element::Element;
use crate::kernel::carryless::Carryless;
use crate::kernel::cpu::{Clmul, Portable};
use crate::kernel::driver::Job;
use crate::kernel::lanes::{BasisChange, Inverse, Products};
use crate::kernel::operations::{Maps, Multiplies, Product};
use crate::kernel::scalars::Scalars;
use crate::scratch::Scratch;
use crate::types::{Gf64, Nim64};

const BATCH: usize = 512;
/// So few elements are a chain of single products, and not a tree.
const CHAIN: usize = 8;

/// Inverts by the products of `K`.
pub(crate) struct Batches<K>(pub(crate) K);

impl<C: Clmul> Maps<Gf64, Inverse> for Batches<Carryless<C>> {
    fn map(&self, job: &mut Job<Gf64, Inverse, 1>) {
        self.invert(job.out.take(job.out.len()));
    }
}

impl<C: Clmul> Maps<Nim64, Inverse> for Batches<Carryless<C>> {
    fn map(&self, job: &mut Job<Nim64, Inverse, 1>) {
        let change = |out: &mut [Nim64], parameter: BasisChange| {
            Scalars::<_, false>(Portable).map(&mut Job {
                out: out.into(),
                inputs: [&[]],
                parameter,
            });
        };
        for batch in job.out.take(job.out.len()).chunks_mut(BATCH) {
            change(batch, BasisChange::ToPolynomials);
            self.invert(cast_slice_mut(batch));
            change(batch, BasisChange::ToNimbers);
        }
    }
}

impl<C: Clmul> Batches<Carryless<C>> {
    fn invert(&self, xs: &mut [Gf64]) {
        let mut room = Scratch::EMPTY;
        let len = xs.len().min(BATCH).next_power_of_two();
        let scratch = if xs.len() > CHAIN { room.zeros(len) } else { &mut [] };
        for batch in xs.chunks_mut(BATCH) {
            if !self.invert_unless_zero(batch, scratch) {
                self.invert_around_zeros(batch, scratch);
            }
        }
    }

    #[inline(never)]
    fn invert_around_zeros(&self, batch: &mut [Gf64], scratch: &mut [Gf64]) {
        let mut was_zero = [false; BATCH];
        for (x, was_zero) in batch.iter_mut().zip(&mut was_zero) {
            (*was_zero, *x) = (*x == Gf64::ZERO, Gf64::ONE.max(*x));
        }
        self.invert_unless_zero(batch, scratch);
        for (x, was_zero) in batch.iter_mut().zip(was_zero) {
            *x = if was_zero { Gf64::ZERO } else { *x };
        }
    }

    /// Changes nothing and returns false if any element is zero.
    fn invert_unless_zero(&self, xs: &mut [Gf64], scratch: &mut [Gf64]) -> bool {
        if xs.len() <= CHAIN {
            return invert_chain(self.0.0, xs);
        }
        let mul = |out: &mut [Gf64], inputs: [&[Gf64]; 2], parameter| {
            Multiplies::mul(&self.0, &mut Job { out: out.into(), inputs, parameter });
        };
        // Only the first level can have a tail.
        let pairs = xs.len() - xs.len().next_power_of_two() / 2;
        let (products, scratch) = scratch.split_at_mut(xs.len() - pairs);
        let (left, rest) = xs.split_at_mut(pairs);
        let (right, single) = rest.split_at_mut(pairs);
        mul(&mut products[..pairs], [left, right], Product::Write);
        products[pairs..].iter_mut().zip(&*single).for_each(|(product, &x)| *product = x);
        if !self.invert_unless_zero(products, scratch) {
            return false;
        }
        mul(left, [&[], &products[..pairs]], Product::Assign);
        mul(right, [&[], &products[..pairs]], Product::Assign);
        left.swap_with_slice(right);
        single.iter_mut().zip(&products[pairs..]).for_each(|(x, &inverse)| *x = inverse);
        true
    }
}

fn invert_chain<C: Clmul>(cpu: C, xs: &mut [Gf64]) -> bool {
    cpu.enter(
        #[inline(always)]
        move || {
            let scalars = Scalars::<C, false>(cpu);
            let mut prefixes = [xs[0]; CHAIN];
            for i in 1..xs.len() {
                prefixes[i] = Products::mul(scalars, prefixes[i - 1], xs[i]);
            }
            let mut inverse = prefixes[xs.len() - 1].portable_inverse();
            if inverse == Gf64::ZERO {
                return false;
            }
            for i in (1..xs.len()).rev() {
                let x = core::mem::replace(
                    &mut xs[i],
                    Products::mul(scalars, inverse, prefixes[i - 1]),
                );
                inverse = Products::mul(scalars, inverse, x);
            }
            xs[0] = inverse;
            true
        },
    )
}
