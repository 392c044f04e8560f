//! From a job to its kernel.
//!
//! Each operation on each type has one function here, which alone names its kernels. So a program
//! links only the kernels of what it calls.

use crate::arch::select::Engine;
use crate::element::Element;
use crate::kernel::cpu::Portable;
use crate::kernel::jobs::{Dots, Maps, Products, Scalings, Split};
use crate::kernel::lanes::{BasisChange, Change, Inverse, Square, SquareRoot};
use crate::kernel::operations::Formula;
use crate::kernel::passes::Passes;
use crate::kernel::routes::{Method, Route};
use crate::kernel::scalars::Scalars;
use crate::kernel::sums::{Pairs, Total};
use crate::types::{Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};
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
    fn changes(engine: &Engine, method: Method, job: &mut Maps<Self, Change<Self>>);
    fn passes(engine: &Engine) -> Option<&'static dyn Passes>;
}

/// Defines a [`Kernels`] function that offers the listed kernels and falls back on scalars. With
/// `on`, the plane methods apply the job as a linear map to the bits of that type.
macro_rules! kernels {
    ($visibility:vis $name:ident($Job:ty) $(on $Bits:ty)?: $($kernel:ident)*) => {
        #[cfg_attr(on_demand, inline)]
        $visibility fn $name(engine: &Engine, method: Method, job: &mut $Job) {
            let _ = (engine, method);
            $(#[cfg(planes)]
            if let Some(set) = engine.planes[method as usize] {
                return set.run(&mut as_linear_map::<$Bits, _>(job));
            })?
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
        if let Some($set) = $engine.planes[$method as usize] { return $set.run(&mut as_linear_map::<Nim64, _>($job)); }
    };
    (@via_nimbers $engine:ident, $method:ident, $job:ident, $set:ident) => {
        #[cfg(planes)]
        if let Some($set) = $engine.planes[$method as usize] { return $job.via_nimbers($set); }
    };
}

macro_rules! passes {
    (planes, $engine:ident) => {
        #[cfg(planes)]
        if let Some(set) = $engine.planes[Method::Planes as usize] {
            return Some(set.passes::<Self>());
        }
    };
    (carryless, $engine:ident) => {
        #[cfg(carryless)]
        if let Some(set) = $engine.carryless[Method::Carryless as usize] {
            return Some(set.passes::<Self>());
        }
    };
}

macro_rules! routed {
    ($($T:ident as $Bits:ty: products [$($of_products:ident)+], inverses [$($of_inverses:ident)+], squares [$($of_squares:ident)+], roots [$of_roots:ident], transforms [$of_transforms:ident];)+) => {$(
        impl Routed for $T {
            kernels!(products(Products<Self>): $($of_products)+);
            kernels!(scalings(Scalings<Self>): $($of_products)+ tables);
            kernels!(dots(Dots<Self>): $($of_products)+);
            kernels!(inverses(Maps<Self, Inverse>): $($of_inverses)+);
            kernels!(squares(Maps<Self, Square>): $($of_squares)+);
            kernels!(square_roots(Maps<Self, SquareRoot>): $of_roots);
            kernels!(changes(Maps<Self, Change<Self>>) on $Bits:);

            #[cfg_attr(on_demand, inline)]
            #[cfg_attr(not(on_demand), inline(never))]
            fn passes(engine: &Engine) -> Option<&'static dyn Passes> {
                let _ = engine;
                passes!($of_transforms, engine);
                None
            }
        }
    )+};
}

routed! {
    Nim8 as Nim8: products [planes], inverses [planes], squares [planes], roots [planes], transforms [planes];
    Nim16 as Nim16: products [planes], inverses [planes], squares [planes], roots [planes], transforms [planes];
    Nim32 as Nim32: products [planes], inverses [planes], squares [planes], roots [planes], transforms [planes];
    Nim64 as Nim64: products [planes single], inverses [planes batches], squares [planes], roots [planes], transforms [planes];
    Nim128 as Nim128: products [planes single], inverses [planes single], squares [planes], roots [planes], transforms [planes];
    Gf64 as Nim64: products [carryless single via_nimbers], inverses [batches via_nimbers], squares [carryless single linear], roots [linear], transforms [carryless];
    Gf128 as Nim128: products [carryless single via_nimbers], inverses [batches via_nimbers], squares [carryless single via_nimbers], roots [via_nimbers], transforms [carryless];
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
