//! Montgomery's trick, as a tree: 1/a = b/(ab) and 1/b = a/(ab).
//!
//! A batch costs one inverse and three products an element, all of them element-wise.

use bytemuck::cast_slice_mut;

use crate::element::Element;
use crate::kernel::carryless::{Carryless, OnCarryless};
use crate::kernel::cpu::{Clmul, Portable};
use crate::kernel::jobs::{Job, Maps, Product};
use crate::kernel::lanes::{BasisChange, Inverse, Products};
use crate::kernel::operations::Formula;
use crate::kernel::scalars::Scalars;
use crate::scratch::Scratch;
use crate::types::{Gf64, Nim64};

const BATCH: usize = 512;
/// So few elements are a chain of single products, and not a tree.
const CHAIN: usize = 8;

/// The inverses of `Gf64` or `Nim64`.
pub(crate) struct InBatches<'a, 'b, T>(pub(crate) &'a mut Maps<'b, T, Inverse>);

impl<T: Element> OnCarryless for InBatches<'_, '_, T> {
    fn on<C: Clmul>(&mut self, cpu: C) {
        let change = |batch: &mut [Nim64], change: BasisChange| {
            if T::IS_NIMBER {
                Job::new(batch, [None], change).run(Scalars::<_, false>(Portable));
            }
        };
        for batch in cast_slice_mut(self.0.out.take(self.0.out.len())).chunks_mut(BATCH) {
            change(batch, BasisChange::ToPolynomials);
            Carryless(cpu).invert(cast_slice_mut(batch));
            change(batch, BasisChange::ToNimbers);
        }
    }
}

impl<C: Clmul> Carryless<C> {
    fn invert(&self, batch: &mut [Gf64]) {
        let mut room = Scratch::EMPTY;
        let scratch =
            room.zeros(if batch.len() > CHAIN { batch.len().next_power_of_two() } else { 0 });
        if !self.invert_unless_zero(batch, scratch) {
            self.invert_around_zeros(batch, scratch);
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
            return invert_chain(self.0, xs);
        }
        let mul = |out: &mut [Gf64], a: Option<&[Gf64]>, b: &[Gf64]| {
            let form = if a.is_some() { Product::Write } else { Product::Assign };
            Job::new(out, [a, Some(b)], form).run(*self);
        };
        // Only the first level can have a tail.
        let pairs = xs.len() - xs.len().next_power_of_two() / 2;
        let (products, scratch) = scratch.split_at_mut(xs.len() - pairs);
        let (left, rest) = xs.split_at_mut(pairs);
        let (right, single) = rest.split_at_mut(pairs);
        mul(&mut products[..pairs], Some(left), right);
        products[pairs..].iter_mut().zip(&*single).for_each(|(product, &x)| *product = x);
        if !self.invert_unless_zero(products, scratch) {
            return false;
        }
        mul(left, None, &products[..pairs]);
        mul(right, None, &products[..pairs]);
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
