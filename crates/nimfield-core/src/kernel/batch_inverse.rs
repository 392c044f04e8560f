//! Montgomery's trick, as a tree: 1/a = b/(ab) and 1/b = a/(ab).
//!
//! A batch costs one inverse and three products an element, all of them element-wise.

use bytemuck::{cast, cast_slice_mut};

use crate::kernel::carryless::{Carryless, Polynomials};
use crate::kernel::cpu::Clmul;
use crate::kernel::jobs::{Job, Maps, Product};
use crate::kernel::lanes::{Inverse, Products};
use crate::kernel::methods::OnCarryless;
use crate::kernel::moduli::Modulus;
use crate::kernel::operations::Formula;
use crate::kernel::scalars::Scalars;
use crate::scratch::{Scratch, chunk_len};
use crate::types::{Gf64, Nim64};

const BATCH: usize = chunk_len::<Gf64>();
/// Up to this many elements are inverted by a chain of scalar products, not by a tree.
const CHAIN: usize = 8;

impl<T: Modulus + Polynomials> OnCarryless for Maps<'_, T, Inverse> {
    fn on<C: Clmul>(&mut self, cpu: C) {
        let xs = self.out.take(self.out.len());
        xs.chunks_mut(chunk_len::<T>()).for_each(|batch| Carryless(cpu).invert(batch));
    }
}

impl OnCarryless for Maps<'_, Nim64, Inverse> {
    fn on<C: Clmul>(&mut self, cpu: C) {
        for batch in self.out.take(self.out.len()).chunks_mut(BATCH) {
            batch.iter_mut().for_each(|x| *x = cast(Gf64::from(*x)));
            Carryless(cpu).invert::<Gf64>(cast_slice_mut(batch));
            batch.iter_mut().for_each(|x| *x = cast::<_, Gf64>(*x).into());
        }
    }
}

impl<C: Clmul> Carryless<C> {
    fn invert<T: Modulus + Polynomials>(&self, batch: &mut [T]) {
        let mut room = Scratch::EMPTY;
        let scratch =
            room.zeros(if batch.len() > CHAIN { batch.len().next_power_of_two() } else { 0 });
        if !self.invert_unless_zero(batch, scratch) {
            self.invert_around_zeros(batch, scratch);
        }
    }

    #[inline(never)]
    fn invert_around_zeros<T: Modulus + Polynomials>(&self, batch: &mut [T], scratch: &mut [T]) {
        let mut was_zero = [false; BATCH];
        for (x, was_zero) in batch.iter_mut().zip(&mut was_zero) {
            (*was_zero, *x) = (*x == T::NIL, T::UNIT.max(*x));
        }
        self.invert_unless_zero(batch, scratch);
        for (x, was_zero) in batch.iter_mut().zip(was_zero) {
            *x = if was_zero { T::NIL } else { *x };
        }
    }

    /// Changes nothing and returns false if any element is zero.
    fn invert_unless_zero<T: Modulus + Polynomials>(
        &self,
        xs: &mut [T],
        scratch: &mut [T],
    ) -> bool {
        if xs.len() <= CHAIN {
            return invert_chain(self.0, xs);
        }
        let mul = |out: &mut [T], a: Option<&[T]>, b: &[T]| {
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

fn invert_chain<T: Polynomials, C: Clmul>(cpu: C, xs: &mut [T]) -> bool {
    cpu.enter(
        #[inline(always)]
        move || {
            let scalars = Scalars::<C, false>(cpu);
            let mut prefixes = [xs[0]; CHAIN];
            for i in 1..xs.len() {
                prefixes[i] = Products::mul(scalars, prefixes[i - 1], xs[i]);
            }
            let mut inverse = prefixes[xs.len() - 1].portable_inverse();
            if inverse == T::NIL {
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
