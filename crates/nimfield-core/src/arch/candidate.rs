//! A back end before its CPU has been checked.

use crate::kernel::engine::Engine;
#[cfg(planes)]
use crate::kernel::planes::{blocks::Planes, matrix::Shapes};
#[cfg(carryless)]
use crate::kernel::{batch_inverse::Batches, carryless::Carryless, cpu::Clmul, scalars::Scalars};
#[cfg(vectors)]
use crate::kernel::{costs::Costs, cpu::Cpu};

#[cfg(vectors)]
pub(super) trait Token: Cpu {
    /// Must not be used before `is_supported` has returned true.
    const UNCHECKED: Self;

    fn is_supported() -> bool;
}

/// An engine, with the checks for the tokens inside it.
pub(super) struct Candidate {
    pub(super) engine: Engine,
    checks: [Option<fn() -> bool>; 6],
}

impl Candidate {
    pub(super) fn is_supported(&self) -> bool {
        self.checks.iter().flatten().all(|check| check())
    }
}

/// Each step adds a token's kernels and its check together.
#[cfg(vectors)]
impl Candidate {
    pub(super) const fn new(name: &'static str) -> Self {
        Self { engine: Engine::portable(name), checks: [None; 6] }
    }

    const fn requiring<T: Token>(mut self) -> Self {
        let mut free = 0;
        while self.checks[free].is_some() {
            free += 1;
        }
        self.checks[free] = Some(T::is_supported);
        self
    }

    #[cfg(planes)]
    pub(super) const fn planes<B: Shapes<Cpu: Token>>(
        mut self,
        planes: &'static Planes<B>,
        costs: Costs,
    ) -> Self {
        self.engine.offer_planes(planes, costs);
        self.engine.sums = &planes.cpu;
        self.requiring::<B::Cpu>()
    }

    /// Single products by carry-less multiplication.
    #[cfg(carryless)]
    pub(super) const fn scalars<C: Token + Clmul>(mut self, scalars: &'static Scalars<C>) -> Self {
        self.engine.offer_carryless_scalars(scalars);
        self.requiring::<C>()
    }

    #[cfg(carryless)]
    pub(super) const fn carryless<C: Token + Clmul>(
        mut self,
        vectors: &'static Batches<Carryless<C>>,
        costs: Costs,
    ) -> Self {
        self.engine.offer_carryless(vectors, costs);
        self.requiring::<C>()
    }
}
