//! From a job to its kernel.
//!
//! Each operation on each type has one function here, which alone names its kernels. So a program
//! links only the kernels of what it calls.

use crate::arch::select::Engine;
use crate::element::Element;
use crate::kernel::cpu::Portable;
use crate::kernel::jobs::{Dots, Maps, Products, Scalings, Split};
use crate::kernel::lanes::{BasisChange, Inverse, Square, SquareRoot};
use crate::kernel::operations::Formula;
use crate::kernel::routes::{Method, Route};
use crate::kernel::scalars::Scalars;
use crate::kernel::sums::{Pairs, Total};
use crate::types::{Gf64, Nim8, Nim16, Nim32, Nim64, Nim128};
#[cfg(carryless)]
use crate::{arch::select::single, kernel::batch_inverse::InBatches};
#[cfg(planes)]
use crate::{kernel::planes::linear::as_linear_map, kernel::via_nimbers::ViaNimbers};

/// Runs a job by one method.
pub(crate) type Kernels<J> = fn(&Engine, Method, &mut J);

/// Runs a job of `len` elements by the methods that its route gives.
#[inline(always)]
pub(crate) fn follow<J: Split>(
    engine: &Engine,
    route: &Route,
    len: usize,
    job: &mut J,
    kernels: Kernels<J>,
) {
    if len < route.long.from.into() {
        return kernels(engine, route.step(len).method, job);
    }
    let (method, tail) = (route.long.method, len & (engine.block(route.long.method) - 1));
    if tail == 0 || tail >= route.least_tail.into() || tail == len {
        return kernels(engine, method, job);
    }
    #[inline(never)]
    fn in_two<J: Split>(
        engine: &Engine,
        methods: [Method; 2],
        head: usize,
        job: &mut J,
        kernels: Kernels<J>,
    ) {
        kernels(engine, methods[0], &mut job.split_off(head));
        kernels(engine, methods[1], job);
    }
    in_two(engine, [method, route.step(tail).method], len - tail, job, kernels);
}

/// An element that has kernels.
pub(crate) trait Routed: Element {
    fn products(engine: &Engine, method: Method, job: &mut Products<Self>);
    fn scalings(engine: &Engine, method: Method, job: &mut Scalings<Self>);
    fn dots(engine: &Engine, method: Method, job: &mut Dots<Self>);
    fn inverses(engine: &Engine, method: Method, job: &mut Maps<Self, Inverse>);
    fn squares(engine: &Engine, method: Method, job: &mut Maps<Self, Square>);
    fn square_roots(engine: &Engine, method: Method, job: &mut Maps<Self, SquareRoot>);
}

/// A function of [`Kernels`] that has these beside the scalars.
macro_rules! kernels {
    ($visibility:vis $name:ident($Job:ty): $($kernel:ident)*) => {
        #[cfg_attr(on_demand, inline)]
        $visibility fn $name(engine: &Engine, method: Method, job: &mut $Job) {
            let _ = (engine, method);
            $(kernels!(@$kernel engine, method, job);)*
            job.run(Scalars::<_, false>(Portable));
        }
    };
    (@tables $engine:ident, $method:ident, $job:ident) => {
        if $method == Method::Tables {
            return $job.run(Scalars::<_, true>(Portable));
        }
    };
    (@single $engine:ident, $method:ident, $job:ident) => {
        #[cfg(carryless)]
        if let Some(cpu) = single($engine, $method) {
            return $job.run(Scalars::<_, false>(cpu));
        }
    };
    (@$kernel:ident $engine:ident, $method:ident, $job:ident) => {
        kernels!(@$kernel $engine, $method, $job, set);
    };
    (@carryless $engine:ident, $method:ident, $job:ident, $set:ident) => {
        #[cfg(carryless)]
        if let Some($set) = $engine.carryless[$method as usize] { return $set.run($job); }
    };
    (@batches $engine:ident, $method:ident, $job:ident, $set:ident) => {
        #[cfg(carryless)]
        if let Some($set) = $engine.carryless[$method as usize] { return $set.run(&mut InBatches($job)); }
    };
    (@planes $engine:ident, $method:ident, $job:ident, $set:ident) => {
        #[cfg(planes)]
        if let Some($set) = $engine.planes[$method as usize] { return $set.run($job); }
    };
    (@linear $engine:ident, $method:ident, $job:ident, $set:ident) => {
        #[cfg(planes)]
        if let Some($set) = $engine.planes[$method as usize] { return $set.run(&mut as_linear_map($job)); }
    };
    (@via_nimbers $engine:ident, $method:ident, $job:ident, $set:ident) => {
        #[cfg(planes)]
        if let Some($set) = $engine.planes[$method as usize] { return $job.via_nimbers($set); }
    };
}

macro_rules! routed {
    ($($T:ty: products [$($of_products:ident)+], inverses [$($of_inverses:ident)+], squares [$($of_squares:ident)+], roots [$of_roots:ident];)+) => {$(
        impl Routed for $T {
            kernels!(products(Products<Self>): $($of_products)+);
            kernels!(scalings(Scalings<Self>): $($of_products)+ tables);
            kernels!(dots(Dots<Self>): $($of_products)+);
            kernels!(inverses(Maps<Self, Inverse>): $($of_inverses)+);
            kernels!(squares(Maps<Self, Square>): $($of_squares)+);
            kernels!(square_roots(Maps<Self, SquareRoot>): $of_roots);
        }
    )+};
}

routed! {
    Nim8: products [planes], inverses [planes], squares [planes], roots [planes];
    Nim16: products [planes], inverses [planes], squares [planes], roots [planes];
    Nim32: products [planes], inverses [planes], squares [planes], roots [planes];
    Nim64: products [planes single], inverses [planes batches], squares [planes], roots [planes];
    Nim128: products [planes single], inverses [planes single], squares [planes], roots [planes];
    Gf64: products [carryless single via_nimbers], inverses [batches via_nimbers], squares [carryless single linear], roots [linear];
}

kernels!(pub(crate) basis_changes(Maps<Nim64, BasisChange>): linear);

macro_rules! sums {
    ($($name:ident($Job:ty)),+) => {$(
        #[cfg_attr(on_demand, inline)]
        pub(crate) fn $name(engine: &Engine, job: &mut $Job) {
            let method = Method::Planes;
            let _ = (engine, method);
            kernels!(@planes engine, method, job);
            job.run(Portable);
        }
    )+};
}

sums!(sums(Pairs), total(Total));
