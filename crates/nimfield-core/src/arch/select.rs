//! The engines that this CPU runs.

use core::ptr;
use core::sync::atomic::{AtomicPtr, Ordering};

use crate::arch::native::{CANDIDATES, CarrylessSet, PlaneSet};
use crate::kernel::engine;
use crate::kernel::routes;
#[cfg(carryless)]
use crate::{
    arch::native::{InlineClmul, SingleClmul},
    arch::token::Token,
    kernel::{carryless::Polynomials, cpu::Cpu, lanes::Products, routes::Method, scalars::Scalars},
};

/// One that has left this module holds only instruction sets that the CPU has.
pub(crate) type Engine = engine::Engine<PlaneSet, CarrylessSet>;

pub(crate) static PORTABLE: Engine = Engine::portable("portable", &routes::PORTABLE);

impl Engine {
    fn is_supported(&self) -> bool {
        self.planes.iter().flatten().all(|set| set.is_supported())
            && self.carryless.iter().flatten().all(|set| set.is_supported())
    }
}

/// The instructions for single products, if the method asks for those and the engine has them.
#[cfg(carryless)]
#[inline(always)]
pub(crate) fn single(engine: &Engine, method: Method) -> Option<SingleClmul> {
    (method == Method::Single && engine.carryless[Method::Carryless as usize].is_some())
        .then(SingleClmul::detect)?
}

/// Best first.
pub(crate) fn available() -> impl Iterator<Item = &'static Engine> + Clone {
    CANDIDATES.iter().filter(|engine| engine.is_supported()).chain([&PORTABLE])
}

pub(crate) fn unavailable() -> impl Iterator<Item = &'static str> + Clone {
    CANDIDATES.iter().filter(|engine| !engine.is_supported()).map(|engine| engine.name)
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
    /// Through memory, so that its calling convention does not choose the caller's registers.
    #[cold]
    #[inline(never)]
    fn by_call<T: Polynomials>([a, b]: &mut [T; 2]) {
        *a = match SingleClmul::detect() {
            Some(cpu) => cpu.compile_once(
                #[inline(always)]
                || Products::mul(Scalars::<_, false>(cpu), *a, *b),
            ),
            None => a.portable_mul(*b),
        };
    }
    let Some(cpu) = InlineClmul::detect() else {
        let mut operands = [a, b];
        by_call(&mut operands);
        return operands[0];
    };
    Products::mul(Scalars::<_, false>(cpu), a, b)
}

#[cfg(not(carryless))]
#[inline]
pub(crate) fn scalar_mul<T: crate::element::Element>(a: T, b: T) -> T {
    a.portable_mul(b)
}
