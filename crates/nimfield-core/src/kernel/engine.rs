//! A back end's routes for every type.

use crate::element::Element;
use crate::kernel::costs::{CALL, Cost, Costs, PORTABLE, SUM_OF_BYTE, TABLES, Work};
use crate::kernel::cpu::Portable;
use crate::kernel::lanes::{BasisChange, ConstantProducts, Inverse, Square, SquareRoot};
use crate::kernel::operations::{Dots, Maps, Multiplies, Scales};
use crate::kernel::plane_kernels::PlaneKernels;
use crate::kernel::route::Route;
use crate::kernel::scalars::Scalars;
use crate::kernel::sums::Sums;
use crate::types::{Gf64, Nim8, Nim16, Nim32, Nim64, Nim128};
#[cfg(carryless)]
use {
    crate::kernel::batch_inverse::Batches, crate::kernel::carryless::Carryless,
    crate::kernel::costs::CARRYLESS_SCALARS, crate::kernel::cpu::Clmul,
};
#[cfg(planes)]
use {
    crate::kernel::planes::blocks::{Planes, Tower},
    crate::kernel::planes::byte_field::ByteField,
    crate::kernel::planes::matrix::Shapes,
};

const SCALARS: &Scalars<Portable> = &Scalars(Portable);
pub(crate) const WITH_TABLES: &Scalars<Portable, true> = &Scalars(Portable);

pub(crate) struct Engine {
    pub(crate) name: &'static str,
    pub(crate) sums: &'static dyn Sums,
    pub(crate) basis_change: Route<dyn Maps<Nim64, BasisChange>>,
    /// With the picoseconds for one term of their byte product.
    pub(crate) planes: Option<(&'static dyn PlaneKernels, u64)>,
    nim8: Routes<Nim8>,
    nim16: Routes<Nim16>,
    nim32: Routes<Nim32>,
    nim64: Routes<Nim64>,
    nim128: Routes<Nim128>,
    gf64: Routes<Gf64>,
}

pub(crate) struct Routes<T: 'static> {
    pub(crate) product: Route<dyn Multiplies<T>>,
    pub(crate) scaling: Route<dyn Scales<T>>,
    pub(crate) dot: Route<dyn Dots<T>>,
    pub(crate) inverse: Route<dyn Maps<T, Inverse>>,
    pub(crate) square: Route<dyn Maps<T, Square>>,
    pub(crate) square_root: Route<dyn Maps<T, SquareRoot>>,
}

/// An element that knows its place in an engine.
pub(crate) trait Routed: Element {
    fn routes(engine: &Engine) -> &Routes<Self>;
}

macro_rules! routed {
    ($($name:ident: $field:ident),+) => {$(
        impl Routed for $name {
            #[inline(always)]
            fn routes(engine: &Engine) -> &Routes<Self> {
                &engine.$field
            }
        }
    )+};
}

routed!(Nim8: nim8, Nim16: nim16, Nim32: nim32, Nim64: nim64, Nim128: nim128, Gf64: gf64);

impl Engine {
    /// Portable kernels throughout; each instruction set then offers its own.
    pub(crate) const fn portable(name: &'static str) -> Self {
        Self {
            name,
            sums: &Portable,
            basis_change: Route::new(SCALARS, PORTABLE.get::<Nim64>(Work::BasisChange, 1)),
            planes: None,
            nim8: Routes::PORTABLE,
            nim16: Routes::PORTABLE,
            nim32: Routes::PORTABLE,
            nim64: Routes::PORTABLE,
            nim128: Routes::PORTABLE,
            gf64: Routes::PORTABLE,
        }
    }

    /// The picoseconds that one call on `len` elements takes.
    #[inline]
    pub(crate) fn cost<T: Routed>(&self, work: Work, len: usize) -> u64 {
        let routes = T::routes(self);
        match work {
            Work::Product => routes.product.cost(len),
            Work::Scaling => routes.scaling.cost(len),
            Work::Dot => routes.dot.cost(len),
            Work::Inverse => routes.inverse.cost(len),
            Work::Square => routes.square.cost(len),
            Work::SquareRoot => routes.square_root.cost(len),
            Work::BasisChange => self.basis_change.cost(len),
            Work::Sum => Cost { setup: CALL, each: self.cost_of_each::<T>(work), block: 1 }.of(len),
        }
    }

    #[inline(always)]
    pub(crate) fn inline_len<T: Routed>(&self, work: Work) -> usize {
        let routes = T::routes(self);
        match work {
            Work::Product => routes.product.inline_len,
            Work::Scaling => routes.scaling.inline_len,
            Work::Dot => routes.dot.inline_len,
            Work::Inverse => routes.inverse.inline_len,
            Work::Square => routes.square.inline_len,
            Work::SquareRoot => routes.square_root.inline_len,
            Work::BasisChange | Work::Sum => 0,
        }
    }

    /// The picoseconds for each element of a long slice.
    #[inline]
    pub(crate) fn cost_of_each<T: Routed>(&self, work: Work) -> u64 {
        let routes = T::routes(self);
        match work {
            Work::Product => routes.product.long.cost.each,
            Work::Scaling => routes.scaling.long.cost.each,
            Work::Dot => routes.dot.long.cost.each,
            Work::Inverse => routes.inverse.long.cost.each,
            Work::Square => routes.square.long.cost.each,
            Work::SquareRoot => routes.square_root.long.cost.each,
            Work::BasisChange => self.basis_change.long.cost.each,
            Work::Sum => SUM_OF_BYTE * size_of::<T>() as u64,
        }
    }

    #[cfg(planes)]
    pub(crate) const fn offer_planes<B: Shapes>(
        &mut self,
        planes: &'static Planes<B>,
        costs: Costs,
    ) {
        self.planes = Some((planes, costs.byte_product()));
        self.nim8.offer_planes(planes, costs);
        self.nim16.offer_planes(planes, costs);
        self.nim32.offer_planes(planes, costs);
        self.nim64.offer_planes(planes, costs);
        self.nim128.offer_planes(planes, costs);
        self.gf64.offer_planes(planes, costs);
        self.basis_change.offer(planes, cost::<Nim64, Planes<B>>(costs, Work::BasisChange));
    }

    #[cfg(carryless)]
    pub(crate) const fn offer_carryless_scalars<C: Clmul>(&mut self, scalars: &'static Scalars<C>) {
        let costs = CARRYLESS_SCALARS;
        self.nim64.offer_products(scalars, costs);
        self.nim128.offer_products(scalars, costs);
        self.nim128.inverse.offer(scalars, costs.get::<Nim128>(Work::Inverse, 1));
        self.gf64.offer_products(scalars, costs);
        self.gf64.square.offer(scalars, costs.get::<Gf64>(Work::Square, 1));
    }

    #[cfg(carryless)]
    pub(crate) const fn offer_carryless<C: Clmul>(
        &mut self,
        batches: &'static Batches<Carryless<C>>,
        costs: Costs,
    ) {
        self.gf64.offer_products(&batches.0, costs);
        self.gf64.square.offer(&batches.0, cost::<Gf64, Carryless<C>>(costs, Work::Square));
        let inverse = costs.get::<Gf64>(Work::Inverse, 1);
        self.gf64.inverse.offer(batches, inverse);
        let each = inverse.each + 2 * PORTABLE.get::<Nim64>(Work::BasisChange, 1).each;
        self.nim64.inverse.offer(batches, Cost { each, ..inverse });
    }
}

impl<T: Element> Routes<T> {
    const PORTABLE: Self = {
        let mut scaling: Route<dyn Scales<T>> =
            Route::new(SCALARS, PORTABLE.get::<T>(Work::Scaling, 1));
        scaling.offer(WITH_TABLES, cost::<T, Scalars<Portable, true>>(TABLES, Work::Scaling));
        Self {
            product: Route::new(SCALARS, PORTABLE.get::<T>(Work::Product, 1)),
            scaling,
            dot: Route::new(SCALARS, PORTABLE.get::<T>(Work::Dot, 1)),
            inverse: Route::new(SCALARS, PORTABLE.get::<T>(Work::Inverse, 1)),
            square: Route::new(SCALARS, PORTABLE.get::<T>(Work::Square, 1)),
            square_root: Route::new(SCALARS, PORTABLE.get::<T>(Work::SquareRoot, 1)),
        }
    };

    #[cfg(vectors)]
    const fn offer_products<L>(&mut self, lanes: &'static L, costs: Costs)
    where
        L: crate::kernel::lanes::Products<T> + ConstantProducts<T>,
    {
        self.product.offer(lanes, cost::<T, L>(costs, Work::Product));
        self.scaling.offer(lanes, cost::<T, L>(costs, Work::Scaling));
        self.dot.offer(lanes, cost::<T, L>(costs, Work::Dot));
    }

    #[cfg(planes)]
    const fn offer_planes<B: ByteField>(&mut self, planes: &'static Planes<B>, costs: Costs)
    where
        T: Tower,
    {
        self.offer_products(planes, costs);
        self.inverse.offer(planes, cost::<T, Planes<B>>(costs, Work::Inverse));
        self.square.offer(planes, cost::<T, Planes<B>>(costs, Work::Square));
        self.square_root.offer(planes, cost::<T, Planes<B>>(costs, Work::SquareRoot));
    }
}

const fn cost<T: Element, L: ConstantProducts<T>>(costs: Costs, work: Work) -> Cost {
    costs.get::<T>(work, L::LEN)
}
