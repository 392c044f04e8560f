//! The instruction sets, and the only unsafe code.
//!
//! A CPU token, such as `Avx2`, promises that its instructions exist. Tokens can be made only in
//! this module, where they sit inside the [`Candidate`]s, and an engine leaves the module only
//! after its candidate's check has passed. So no safe call reaches an instruction that is missing.

use core::sync::atomic::{AtomicUsize, Ordering};

use crate::kernel::Engine;
#[cfg(planes)]
use crate::kernel::planes::{ByteField, Planes};
#[cfg(carryless)]
use {
    crate::kernel::{
        Cpu,
        carryless::Carryless,
        loops::{Loops, Scalar},
        vector::Clmul,
    },
    native::ScalarClmul,
};

#[cfg(vectors)]
#[macro_use]
mod macros;
#[cfg(vectors)]
#[cfg_attr(target_arch = "x86_64", path = "x86/mod.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod native;
mod pod;

#[cfg(vectors)]
use native::CANDIDATES;
#[cfg(not(vectors))]
static CANDIDATES: &[Candidate] = &[];

pub(crate) static PORTABLE: Engine = Engine::portable("portable");

#[cfg(vectors)]
trait Token: crate::kernel::Cpu {
    /// Must not be used before `is_supported` has returned true.
    const UNCHECKED: Self;

    fn is_supported() -> bool;
}

/// An engine, with the checks for the tokens inside it.
struct Candidate {
    engine: Engine,
    checks: [Option<fn() -> bool>; 4],
}

impl Candidate {
    fn is_supported(&self) -> bool {
        self.checks.iter().flatten().all(|check| check())
    }
}

/// Each step adds a token's kernels and its check together.
#[cfg(vectors)]
impl Candidate {
    const fn new(name: &'static str) -> Self {
        Self { engine: Engine::portable(name), checks: [None; 4] }
    }

    const fn requiring<T: Token>(mut self) -> Self {
        let [first, second, third, None] = self.checks else { panic!("too many tokens") };
        self.checks = [Some(T::is_supported), first, second, third];
        self
    }

    #[cfg(planes)]
    const fn planes<B: ByteField<Cpu: Token>>(mut self, kernels: &'static Planes<B>) -> Self {
        self.engine = self.engine.with_planes(kernels);
        self.requiring::<B::Cpu>()
    }

    #[cfg(carryless)]
    const fn carryless<C: Token + Clmul>(mut self, kernels: &'static Carryless<C>) -> Self {
        self.engine = self.engine.with_carryless(&Loops(ScalarClmul::UNCHECKED), kernels);
        self.requiring::<C>().requiring::<ScalarClmul>()
    }
}

/// The engines that this CPU runs, best first.
pub(crate) fn available() -> impl Iterator<Item = &'static Engine> + Clone {
    let accelerated = CANDIDATES.iter().filter(|candidate| candidate.is_supported());
    accelerated.map(|candidate| &candidate.engine).chain([&PORTABLE])
}

pub(crate) fn unavailable() -> impl Iterator<Item = &'static str> + Clone {
    let missing = CANDIDATES.iter().filter(|candidate| !candidate.is_supported());
    missing.map(|candidate| candidate.engine.name)
}

#[inline]
pub(crate) fn best() -> &'static Engine {
    /// The index of the first supported candidate, once it is known.
    static BEST: AtomicUsize = AtomicUsize::new(usize::MAX);

    #[cold]
    fn search() -> &'static Engine {
        let Some(index) = CANDIDATES.iter().position(Candidate::is_supported) else {
            return &PORTABLE;
        };
        BEST.store(index, Ordering::Relaxed);
        &CANDIDATES[index].engine
    }
    CANDIDATES.get(BEST.load(Ordering::Relaxed)).map_or_else(search, |candidate| &candidate.engine)
}

/// One product: carry-less where the CPU can, and by tables elsewhere.
#[cfg(carryless)]
#[inline]
pub(crate) fn scalar_mul<T: crate::Field>(a: T, b: T) -> T
where
    ScalarClmul: Scalar<T>,
{
    if ScalarClmul::is_supported() {
        let cpu = ScalarClmul::UNCHECKED;
        cpu.enter(
            #[inline(always)]
            move || cpu.mul(a, b),
        )
    } else {
        a.portable_mul(b)
    }
}
