//! The formulas, each written once over [`lanes`](crate::kernel::lanes). They take any length.
//!
//! Operations that differ only in where an operand comes from share a kernel.

use crate::arch::wide;
use crate::element::Element;
use crate::kernel::cpu::Cpu;
use crate::kernel::driver::{Form, load, reduce, store, update};
use crate::kernel::jobs::{self, Dots, Maps, Product, Scaling, Scalings};
use crate::kernel::lanes::{ConstantProducts, Function, Lanes, Map, OnCpu, Products};

/// A job that the method `L` can do.
pub(crate) trait Formula<L: OnCpu> {
    fn compute(&mut self, lanes: L);

    /// Computes it in a function that is compiled for the method's instructions.
    #[inline(always)]
    fn run(&mut self, lanes: L) {
        lanes.cpu().enter(
            #[cfg_attr(optimised, inline(always))]
            move || self.compute(lanes),
        );
    }
}

impl Form for Product {
    const ALL: &[Self] = &[Self::Write, Self::Assign, Self::Add];

    #[inline(always)]
    fn reads_output(self) -> bool {
        self != Self::Write
    }
}

impl<T: Element, L: Products<T>> Formula<L> for jobs::Products<'_, T> {
    #[cfg_attr(optimised, inline(always))]
    fn compute(&mut self, lanes: L) {
        update::<_, L, _, _>(
            self.out.split_off(self.out.len()),
            self.inputs,
            self.parameter,
            #[cfg_attr(optimised, inline(always))]
            |form, out, inputs| {
                let a = if form == Product::Assign { &*out } else { inputs.block(0) };
                let product = lanes.mul(load(lanes, a), load(lanes, inputs.block(1)));
                write(lanes, out, product, form == Product::Add);
            },
        );
    }
}

impl Form for Scaling {
    const ALL: &[Self] = &[Self::Assign, Self::Add, Self::Fold];
}

impl<T: Element, L: ConstantProducts<T>> Formula<L> for Scalings<'_, T> {
    #[cfg_attr(optimised, inline(always))]
    fn compute(&mut self, lanes: L) {
        let ((form, constant), own);
        (form, constant) = self.parameter;
        let c = match constant.prepared.and_then(L::find) {
            Some(prepared) => prepared,
            None => {
                own = lanes.prepare(constant);
                &own
            }
        };
        update::<_, L, _, _>(
            self.out.split_off(self.out.len()),
            self.inputs,
            form,
            #[cfg_attr(optimised, inline(always))]
            |form, out, inputs| {
                let xs = if form == Scaling::Assign { &*out } else { inputs.block(0) };
                let mut x = load(lanes, xs);
                if form == Scaling::Fold {
                    x = lanes.add(x, load(lanes, out));
                }
                write(lanes, out, lanes.scale(x, c), form != Scaling::Assign);
            },
        );
    }
}

impl<T: Element, L: Products<T>> Formula<L> for Dots<'_, T> {
    #[cfg_attr(optimised, inline(always))]
    fn compute(&mut self, lanes: L) {
        let [Some(a), Some(b)] = self.inputs else { return };
        let mut sum = lanes.empty_sum();
        reduce(
            lanes,
            [a, b],
            #[cfg_attr(optimised, inline(always))]
            |a, b| lanes.accumulate(&mut sum, a, b),
        );
        // The sum stays in its kind of register, since a wide load must wait for two narrow stores.
        let (earlier, sum) = (self.out.get(), lanes.finish(&sum));
        self.out.set(if L::IS_VECTOR { wide::xor(earlier, sum) } else { earlier ^ sum });
    }
}

impl<T: Element, F: Map, L: Function<T, F>> Formula<L> for Maps<'_, T, F> {
    #[cfg_attr(optimised, inline(always))]
    fn compute(&mut self, lanes: L) {
        let (function, xs) = (self.parameter, self.inputs[0].filter(|_| L::MAY_COPY));
        update::<_, L, _, _>(
            self.out.split_off(self.out.len()),
            [xs],
            (),
            #[cfg_attr(optimised, inline(always))]
            |(), out, inputs| {
                let x = load(lanes, if xs.is_some() { inputs.block(0) } else { &*out });
                store(lanes, out, lanes.apply(function, x));
            },
        );
    }
}

#[cfg_attr(optimised, inline(always))]
fn write<T: Element, L: Lanes<T>>(lanes: L, out: &mut [T], mut x: L::Block, adds: bool) {
    if adds {
        x = lanes.add(x, load(lanes, out));
    }
    store(lanes, out, x);
}
