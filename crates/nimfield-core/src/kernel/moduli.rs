//! The polynomial bases: a register of products, and their reduction.

use crate::element::Element;
use crate::kernel::cpu::{Clmul, Simd, Vector};
use crate::types::{Gf64, Gf128};

/// Products before their reduction, in as many of the registers as the type needs.
pub(crate) type Unreduced<C> = [<C as Simd>::Vector; 3];

#[cfg_attr(optimised, inline(always))]
pub(crate) fn added<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2]]
}

/// A type whose bits are the coefficients of a polynomial.
pub(crate) trait Modulus: Element {
    /// The products of all the elements in a register.
    fn products<C: Clmul>(cpu: C, a: C::Vector, b: C::Vector) -> Unreduced<C>;
    fn reduced<C: Clmul>(cpu: C, products: Unreduced<C>) -> C::Vector;

    #[cfg_attr(optimised, inline(always))]
    fn multiplied<C: Clmul>(cpu: C, a: C::Vector, b: C::Vector) -> C::Vector {
        Self::reduced(cpu, Self::products(cpu, a, b))
    }

    /// A register full of this element.
    #[cfg_attr(optimised, inline(always))]
    fn splat<C: Clmul>(self, cpu: C) -> C::Vector {
        let bits = self.raw_bits();
        cpu.broadcast(&(if Self::WIDTH == 64 { bits << 64 | bits } else { bits }).to_le_bytes())
    }
}

/// x^64 = x^4 + x^3 + x + 1 = (1 + x)(1 + x^3), so the reduction is a few shifts. That leaves the
/// multiplier to the products alone.
impl Modulus for Gf64 {
    /// The products of each lane's low words, and of its high words.
    #[cfg_attr(optimised, inline(always))]
    fn products<C: Clmul>(cpu: C, a: C::Vector, b: C::Vector) -> Unreduced<C> {
        [cpu.clmul_low(a, b), cpu.clmul_high(a, b), cpu.broadcast(&[0; 16])]
    }

    #[cfg_attr(optimised, inline(always))]
    fn reduced<C: Clmul>(_: C, [first, second, _]: Unreduced<C>) -> C::Vector {
        // The top bit of `high` is clear. Bits that the shifts would push out are folded in first.
        let [low, high] = first.zip::<8>(second);
        let folded = high ^ high.shift_right(60) ^ high.shift_right(61);
        let partial = folded ^ folded.shift_left(1);
        low ^ partial ^ partial.shift_left(3)
    }
}

/// Karatsuba's three products. Then x^128 = x^7 + x^2 + x + 1 folds the top word down, twice.
impl Modulus for Gf128 {
    /// The products of the low words, of the sums and of the high words.
    #[cfg_attr(optimised, inline(always))]
    fn products<C: Clmul>(cpu: C, a: C::Vector, b: C::Vector) -> Unreduced<C> {
        let sums = cpu.clmul_low(a ^ a.zip::<8>(a)[1], b ^ b.zip::<8>(b)[1]);
        [cpu.clmul_low(a, b), sums, cpu.clmul_high(a, b)]
    }

    #[cfg_attr(optimised, inline(always))]
    fn reduced<C: Clmul>(cpu: C, [low, sums, high]: Unreduced<C>) -> C::Vector {
        low ^ times_word(cpu, sums ^ low ^ high ^ times_word(cpu, high))
    }
}

/// x^64 times each `Gf128`.
#[cfg_attr(optimised, inline(always))]
pub(super) fn times_word<C: Clmul>(cpu: C, x: C::Vector) -> C::Vector {
    cpu.broadcast(&[0; 16]).zip::<8>(x)[0] ^ cpu.clmul_high(x, Gf64::new(0x87).splat(cpu))
}
