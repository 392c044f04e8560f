//! The engines that this CPU runs, and the tables of their kernels.
#![allow(clippy::modulo_one, reason = "some builds have one engine, and most have one copy")]

use core::sync::atomic::{AtomicU8, Ordering};

use crate::arch::maker::is_intel;
use crate::arch::native::{CarrylessSet, ENGINES, PlaneSet, ROUTES};
use crate::element::Element;
use crate::kernel::cpu::Portable;
use crate::kernel::jobs::Split;
use crate::kernel::methods::{Kernel, Modulus, OnCarryless, OnPlanes};
use crate::kernel::operations::Formula;
use crate::kernel::passes::Passes;
use crate::kernel::plane_kernels::PlaneKernels;
use crate::kernel::routes::{Method, Route, Routes, Work};
use crate::kernel::scalars::Scalars;

/// To measure routes, each engine is followed by copies that take one method for all their work.
const COPIES: usize = if cfg!(survey) { 1 + Method::ALL.len() } else { 1 };
const COUNT: usize = ENGINES.len() * COPIES;

/// A row of the tables. One that has left this module names only instruction sets that the CPU has.
#[derive(Clone, Copy)]
pub(crate) struct Engine(u8);

impl Engine {
    /// It is looked up only when a kernel is needed.
    pub(crate) const BEST: Self = Self(u8::MAX);
    pub(crate) const PORTABLE: Self = Self((COUNT - COPIES) as u8);

    /// Best first, each with its name, and absent if this CPU cannot run it.
    pub(crate) fn all() -> impl Iterator<Item = (&'static str, Option<Self>)> + Clone {
        let suits = |on_intel: Option<bool>| on_intel.is_none_or(|wanted| wanted == is_intel());
        ENGINES.iter().enumerate().filter(move |(_, sets)| suits(sets.on_intel)).map(
            |(index, sets)| {
                let is_supported = sets.planes.iter().all(|set| set.is_supported())
                    && sets.carryless.iter().all(|set| set.is_supported());
                (sets.name, is_supported.then_some(Self((index * COPIES) as u8)))
            },
        )
    }

    #[inline(always)]
    fn row(self) -> usize {
        static BEST: AtomicU8 = AtomicU8::new(u8::MAX);

        #[cold]
        fn search() -> usize {
            let best = Engine::all().find_map(|(_, engine)| engine).unwrap_or(Engine::PORTABLE);
            BEST.store(best.0, Ordering::Relaxed);
            best.0.into()
        }
        let known = |row: u8| Some(row.into()).filter(|&row| row < COUNT);
        known(self.0)
            .or_else(|| known(BEST.load(Ordering::Relaxed)))
            .unwrap_or_else(|| search() % COUNT)
    }

    pub(crate) fn with_only(self, method: Method) -> Self {
        Self((self.row() / COPIES * COPIES + (1 + method as usize) % COPIES) as u8)
    }

    pub(crate) fn name(self) -> &'static str {
        ENGINES[self.row() / COPIES].name
    }

    #[inline]
    pub(crate) fn routes(self) -> &'static Routes {
        static ALL: &[Routes] = ROUTES;
        &ALL[self.row() / COPIES]
    }

    #[inline]
    pub(crate) fn cost<T: Element>(self, work: Work, len: usize) -> u64 {
        self.routes().cost::<T>(work, len, ENGINES[self.row() / COPIES].blocks)
    }

    #[inline]
    pub(crate) fn is_carryless(self) -> bool {
        !ENGINES[self.row() / COPIES].carryless.is_empty()
    }

    /// Whoever this is inlined into compiles the kernels.
    #[cfg_attr(on_demand, inline)]
    #[cfg_attr(not(on_demand), inline(never))]
    pub(crate) fn plane_kernels(self) -> Option<&'static dyn PlaneKernels> {
        ENGINES[self.row() / COPIES].planes.last().map(|set| set.in_memory())
    }

    #[inline(always)]
    pub(crate) fn passes_on_planes<T: Element>(self) -> Option<&'static dyn Passes> {
        ENGINES[self.row() / COPIES].planes.last().map(|set| set.passes::<T>())
    }

    #[inline(always)]
    pub(crate) fn passes_on_words<T: Modulus>(self) -> Option<&'static dyn Passes> {
        ENGINES[self.row() / COPIES].carryless.last().map(|set| set.passes::<T>())
    }
}

/// A job's kernel by each method and instruction set, with the elements in its block.
pub(crate) struct Menu<'a, J> {
    scalars: Kernel<J>,
    tables: Option<Kernel<J>>,
    planes: &'a [(Kernel<J>, usize)],
    carryless: Option<&'a [(Kernel<J>, usize)]>,
}

impl<J: Formula<Scalars<Portable>> + OnPlanes> Menu<'_, J> {
    /// Every job runs on scalars and on planes.
    pub(crate) const fn new() -> Self {
        Self {
            scalars: |job| job.run(Scalars(Portable)),
            tables: None,
            planes: PlaneSet::kernels(),
            carryless: None,
        }
    }

    pub(crate) const fn tables(self) -> Self
    where
        J: Formula<Scalars<Portable, true>>,
    {
        Self { tables: Some(|job| job.run(Scalars::<_, true>(Portable))), ..self }
    }

    pub(crate) const fn carryless(self) -> Self
    where
        J: OnCarryless,
    {
        Self { carryless: Some(CarrylessSet::kernels()), ..self }
    }

    const fn kernel(&self, row: usize, method: Method) -> (Kernel<J>, usize) {
        let (sets, copy) = (&ENGINES[row / COPIES], row % COPIES);
        let method = if copy > 0 { Method::ALL[copy - 1] } else { method };
        match (method, self.tables, sets.planes, sets.carryless, &self.carryless) {
            (Method::Tables, Some(kernel), ..) => (kernel, 1),
            (Method::NarrowPlanes, _, &[set, _], ..) | (Method::Planes, _, &[_, set], ..) => {
                self.planes[set as usize]
            }
            (Method::NarrowCarryless, .., &[set, _], Some(all))
            | (Method::Carryless, .., &[_, set], Some(all)) => all[set as usize],
            _ if cfg!(survey) || matches!(method, Method::Scalars) => (self.scalars, 1),
            _ => panic!("a route names a kernel that its back end or its type lacks"),
        }
    }

    /// Only the kernels that the routes name reach the program.
    pub(crate) const fn compile<T: Element>(self, work: Work) -> Table<J> {
        let (mut table, mut row) = ([const { Steps::NONE }; COUNT], 0);
        while row < COUNT {
            let &Route { short, middle, long, least_tail } = ROUTES[row / COPIES].of::<T>(work);
            let (last, block) = self.kernel(row, long.method);
            table[row] = Steps {
                kernels: [
                    self.kernel(row, short.method).0,
                    self.kernel(row, middle.method).0,
                    last,
                ],
                from: [middle.from, long.from],
                tail_mask: block as u8 - 1,
                least_tail: if row % COPIES > 0 { 0 } else { least_tail },
            };
            row += 1;
        }
        Table(table)
    }
}

/// The kernels of one operation on one type, for every engine.
pub(crate) struct Table<J>([Steps<J>; COUNT]);

impl<J> Table<J> {
    #[inline(always)]
    pub(crate) fn of(&self, engine: Engine) -> &Steps<J> {
        &self.0[engine.row()]
    }
}

/// A route, compiled.
pub(crate) struct Steps<J> {
    kernels: [Kernel<J>; 3],
    from: [u16; 2],
    pub(crate) tail_mask: u8,
    least_tail: u8,
}

impl<J> Steps<J> {
    const NONE: Self = Self { kernels: [|_| (); 3], from: [0; 2], tail_mask: 0, least_tail: 0 };

    #[inline(always)]
    pub(crate) fn kernel(&self, len: usize) -> Kernel<J> {
        self.kernels
            [usize::from(len >= self.from[0].into()) + usize::from(len >= self.from[1].into())]
    }
}

impl<J: Split> Steps<J> {
    #[inline(always)]
    pub(crate) fn run(&self, len: usize, mut job: J) {
        let tail = len & usize::from(self.tail_mask);
        if tail < self.least_tail.into() && tail != 0 && tail != len {
            return self.run_in_two(len - tail, tail, &mut job);
        }
        self.kernel(len)(&mut job);
    }

    #[inline(never)]
    fn run_in_two(&self, head: usize, tail: usize, job: &mut J) {
        self.kernel(head + tail)(&mut job.split_off(head));
        self.kernel(tail)(job);
    }
}
