//! Single products: carry-less where the CPU can, and by tables elsewhere.

use crate::arch::native::{InlineClmul, SingleClmul};
use crate::arch::{token::Token, wide};
use crate::kernel::moduli::added;
use crate::kernel::{carryless::Polynomials, cpu::Cpu, lanes::Products, scalars::Scalars};

#[inline]
pub(crate) fn mul<T: Polynomials>(a: T, b: T) -> T {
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
    let b = if T::IS_NIMBER { b } else { wide::as_vector(b) };
    let Some(cpu) = InlineClmul::detect() else {
        let mut operands = [a, b];
        by_call(&mut operands);
        return if T::IS_NIMBER { operands[0] } else { wide::as_vector(operands[0]) };
    };
    Products::mul(Scalars::<_, false>(cpu), a, b)
}

/// The sum of the pairs' products, which is reduced only once.
#[inline(always)]
pub(crate) fn dot<T: Polynomials>(mut pairs: impl Iterator<Item = (T, T)>) -> T {
    let Some(cpu) = InlineClmul::detect() else {
        return pairs.fold(T::NIL, |sum, (a, b)| sum + mul(a, b));
    };
    let Some((a, b)) = pairs.next() else { return T::NIL };
    let mut sum = T::product(cpu, a.factor(), b.factor());
    for (a, b) in pairs {
        sum = added(sum, T::product(cpu, a.factor(), b.factor()));
    }
    T::reduce(cpu, sum)
}
