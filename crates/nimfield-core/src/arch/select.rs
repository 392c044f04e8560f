//! The engines that this CPU runs.

use core::ptr;
use core::sync::atomic::{AtomicPtr, Ordering};

use crate::arch::candidate::Candidate;
#[cfg(vectors)]
use crate::arch::native::CANDIDATES;
use crate::kernel::engine::Engine;
#[cfg(carryless)]
use crate::{
    arch::candidate::Token,
    arch::native::ScalarClmul,
    kernel::{carryless::Polynomials, cpu::Cpu, lanes::Products, scalars::Scalars},
};

#[cfg(not(vectors))]
static CANDIDATES: &[Candidate] = &[];

pub(crate) static PORTABLE: Engine = Engine::portable("portable");

/// Best first.
pub(crate) fn available() -> impl Iterator<Item = &'static Engine> + Clone {
    let accelerated = CANDIDATES.iter().filter(|candidate| Candidate::is_supported(candidate));
    accelerated.map(|candidate| &candidate.engine).chain([&PORTABLE])
}

pub(crate) fn unavailable() -> impl Iterator<Item = &'static str> + Clone {
    let missing = CANDIDATES.iter().filter(|candidate| !candidate.is_supported());
    missing.map(|candidate| candidate.engine.name)
}

#[inline]
pub(crate) fn best() -> &'static Engine {
    static BEST: AtomicPtr<Engine> = AtomicPtr::new(ptr::null_mut());

    #[cold]
    fn search() -> &'static Engine {
        let best = available().next().unwrap_or(&PORTABLE);
        BEST.store(ptr::from_ref(best).cast_mut(), Ordering::Relaxed);
        best
    }
    // SAFETY: the pointer is null, or came from a reference to an immutable static.
    unsafe { BEST.load(Ordering::Relaxed).as_ref() }.unwrap_or_else(search)
}

/// One product: carry-less where the CPU can, and by tables elsewhere.
#[cfg(carryless)]
#[inline]
pub(crate) fn scalar_mul<T: Polynomials>(a: T, b: T) -> T {
    if ScalarClmul::is_supported() {
        let cpu = ScalarClmul::UNCHECKED;
        cpu.compile_once(
            #[inline(always)]
            move || Products::mul(Scalars::<_, false>(cpu), a, b),
        )
    } else {
        a.portable_mul(b)
    }
}

#[cfg(not(carryless))]
#[inline]
pub(crate) fn scalar_mul<T: crate::element::Element>(a: T, b: T) -> T {
    a.portable_mul(b)
}
