//! The formulas, each written once over [`lanes`](crate::kernel::lanes). They take any length.
//!
//! Operations that differ only in where an operand comes from share a kernel.

use bytemuck::{bytes_of, from_bytes};

use crate::element::Element;
use crate::kernel::cpu::Cpu;
use crate::kernel::driver::{Form, Job, reduce, update};
use crate::kernel::lanes::{
    BasisChange, ConstantProducts, Function, Inverse, Lanes, Products, Square, SquareRoot,
};

/// A larger constant would not be held in registers, so a copy of it would gain nothing.
const SMALL_CONSTANT_BYTES: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Product {
    /// out = a * b
    Write,
    /// out *= b
    Assign,
    /// out += a * b
    Add,
}

impl Form for Product {
    const ALL: &[Self] = &[Self::Write, Self::Assign, Self::Add];
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scaling {
    /// out *= c
    Assign,
    /// out += xs * c
    Add,
    /// out += (out + xs) * c
    Fold,
}

impl Form for Scaling {
    const ALL: &[Self] = &[Self::Assign, Self::Add, Self::Fold];
}

#[derive(Clone, Copy)]
pub(crate) enum Constant<'a, T> {
    Plain(T),
    /// By [`Scales::prepare`] of the same kernel.
    Prepared(&'a [u8]),
}

pub(crate) trait Multiplies<T>: Sync {
    fn mul(&self, job: &mut Job<T, Product, 2>);
}

pub(crate) trait Scales<T>: Sync {
    fn scale(&self, job: &mut Job<T, (Scaling, Constant<T>), 1>);
    fn prepare(&self, c: T, room: &mut [u8]);
}

pub(crate) trait Dots<T>: Sync {
    /// As [`Products::finish`] gives it. The job has no output.
    fn dot(&self, job: &Job<T, (), 2>) -> u128;
}

pub(crate) trait Maps<T, F>: Sync {
    /// With an empty input, works in place.
    fn map(&self, job: &mut Job<T, F, 1>);
}

impl<T: Element, L: Products<T>> Multiplies<T> for L {
    fn mul(&self, job: &mut Job<T, Product, 2>) {
        self.cpu().enter(
            #[cfg_attr(optimised, inline(always))]
            move || {
                let lanes = *self;
                update(
                    lanes,
                    job.out.split_off(job.out.len()),
                    job.inputs,
                    job.parameter,
                    #[cfg_attr(optimised, inline(always))]
                    |form, out, inputs| {
                        let a = if form == Product::Assign { &*out } else { inputs.block(0) };
                        let product = lanes.mul(lanes.load(a), lanes.load(inputs.block(1)));
                        write(lanes, out, product, form == Product::Add);
                    },
                );
            },
        );
    }
}

impl<T: Element, L: ConstantProducts<T>> Scales<T> for L {
    fn scale(&self, job: &mut Job<T, (Scaling, Constant<T>), 1>) {
        self.cpu().enter(
            #[cfg_attr(optimised, inline(always))]
            move || {
                let lanes = *self;
                let (own, copy);
                let mut c = match job.parameter.1 {
                    Constant::Plain(c) => {
                        own = ConstantProducts::prepare(lanes, c);
                        &own
                    }
                    Constant::Prepared(bytes) => from_bytes(&bytes[..size_of::<L::Constant>()]),
                };
                // The compiler cannot tell that `out` does not alias `c`, but it can for a copy.
                if const { size_of::<L::Constant>() <= SMALL_CONSTANT_BYTES } {
                    copy = *c;
                    c = &copy;
                }
                update(
                    lanes,
                    job.out.split_off(job.out.len()),
                    job.inputs,
                    job.parameter.0,
                    #[cfg_attr(optimised, inline(always))]
                    |form, out, inputs| {
                        let mut x = lanes.load(if form == Scaling::Assign {
                            &*out
                        } else {
                            inputs.block(0)
                        });
                        if form == Scaling::Fold {
                            x = lanes.add(x, lanes.load(out));
                        }
                        write(lanes, out, lanes.scale(x, c), form != Scaling::Assign);
                    },
                );
            },
        );
    }

    fn prepare(&self, c: T, room: &mut [u8]) {
        let constant = ConstantProducts::prepare(*self, c);
        room[..size_of_val(&constant)].copy_from_slice(bytes_of(&constant));
    }
}

impl<T: Element, L: Products<T>> Dots<T> for L {
    fn dot(&self, job: &Job<T, (), 2>) -> u128 {
        self.cpu().enter(
            #[cfg_attr(optimised, inline(always))]
            move || {
                let lanes = *self;
                let mut sum = lanes.empty_sum();
                reduce(
                    lanes,
                    job.inputs,
                    #[cfg_attr(optimised, inline(always))]
                    |a, b| lanes.accumulate(&mut sum, lanes.load(a), lanes.load(b)),
                );
                lanes.finish(&sum)
            },
        )
    }
}

/// A function of each element.
pub(crate) trait Map: Copy {
    /// Whether it is ever given an input other than its output.
    const MAY_COPY: bool = false;
}

impl Map for Inverse {}

impl Map for Square {}

impl Map for SquareRoot {}

impl Map for BasisChange {
    const MAY_COPY: bool = true;
}

impl<T: Element, F: Map, L: Function<T, F>> Maps<T, F> for L {
    fn map(&self, job: &mut Job<T, F, 1>) {
        self.cpu().enter(
            #[cfg_attr(optimised, inline(always))]
            move || {
                let (lanes, function) = (*self, job.parameter);
                let xs = if F::MAY_COPY { job.inputs[0] } else { &[] };
                update(
                    lanes,
                    job.out.split_off(job.out.len()),
                    [xs],
                    (),
                    #[cfg_attr(optimised, inline(always))]
                    |(), out, inputs| {
                        let x = lanes.load(if xs.is_empty() { &*out } else { inputs.block(0) });
                        lanes.store(out, lanes.apply(function, x));
                    },
                );
            },
        );
    }
}

#[cfg_attr(optimised, inline(always))]
fn write<T: Element, L: Lanes<T>>(lanes: L, out: &mut [T], mut x: L::Block, adds: bool) {
    if adds {
        x = lanes.add(x, lanes.load(out));
    }
    lanes.store(out, x);
}
