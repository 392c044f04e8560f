//! The 8-bit field by byte shuffles.
//!
//! A shuffle looks up 16 entries, so a byte is split into nibbles. A linear map is then two
//! shuffles, and a product is the tower rule once more, over logarithms in the 4-bit field.

use nimfield_tables::{
    EXP4, EXP4_PRODUCT, FORM_WEIGHTS8, FORMS8, LOG4, LOG4_INVERSE, LinearMap, NORM_TERM4, SCALE8,
    SQUARE8, ShufflePair,
};

use crate::kernel::cpu::{Arithmetic, Vector};
use crate::kernel::planes::byte_field::{ByteField, Halves};
use crate::scalar::mul8;

#[derive(Clone, Copy)]
pub(crate) struct Nibbles<S>(pub(crate) S);

impl<S: Arithmetic> Nibbles<S> {
    #[cfg_attr(optimised, inline(always))]
    fn look_up(self, table: &[u8; 16], nibbles: S::Vector) -> S::Vector {
        self.0.shuffle(self.0.broadcast(table), nibbles)
    }

    #[cfg_attr(optimised, inline(always))]
    fn map(self, [low, high]: &ShufflePair, x: Halves<S::Vector>) -> S::Vector {
        self.0.compile_once(
            #[inline(always)]
            move || self.0.settle(self.look_up(low, x.low) ^ self.look_up(high, x.high)),
        )
    }

    /// `powers` at the sum of two logarithms, modulo 15.
    ///
    /// The logarithm of zero is 255. The sum saturates, stays above 127 and so selects zero.
    #[cfg_attr(optimised, inline(always))]
    fn exp_of_sum(self, powers: &[u8; 16], first: S::Vector, second: S::Vector) -> S::Vector {
        let sum = self.0.saturating_add(first, second);
        let less_15 = self.0.wrapping_add(sum, self.0.broadcast(&[15_u8.wrapping_neg(); 16]));
        self.look_up(powers, self.0.min(sum, less_15))
    }

    #[cfg_attr(optimised, inline(always))]
    fn nibble_product(self, powers: &[u8; 16], a: S::Vector, b: S::Vector) -> S::Vector {
        self.exp_of_sum(powers, self.look_up(&LOG4, a), self.look_up(&LOG4, b))
    }

    /// A byte product from three nibble products. Each table gives its term as a whole byte.
    #[cfg_attr(optimised, inline(always))]
    fn product(
        self,
        powers: &[[u8; 16]; 3],
        a: Halves<S::Vector>,
        b: Halves<S::Vector>,
    ) -> S::Vector {
        self.0.compile_once(
            #[inline(always)]
            move || {
                let low = self.nibble_product(&powers[0], a.low, b.low);
                let high = self.nibble_product(&powers[2], a.high, b.high);
                self.0.settle(low ^ high ^ self.nibble_product(&powers[1], a.sum(), b.sum()))
            },
        )
    }
}

/// The ANDs of 24 linear forms of two bytes, which determine their product. ANDs are cheaper than
/// logarithms, and the forms are computed once for each plane, not once for each leaf.
#[derive(Clone, Copy)]
pub(crate) struct Ands<V>([V; 3]);

impl<V: Vector> core::ops::BitXor for Ands<V> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn bitxor(self, Self(b): Self) -> Self {
        Self([self.0[0] ^ b[0], self.0[1] ^ b[1], self.0[2] ^ b[2]])
    }
}

impl<S: Arithmetic> ByteField for Nibbles<S> {
    type Cpu = S;
    type Factor = Halves<S::Vector>;
    type Sum = Ands<S::Vector>;
    type Constant = ShufflePair;

    const SCALES: &[ShufflePair; 256] = &SCALE8;
    const HAS_DEAR_PRODUCTS: bool = true;

    #[inline(always)]
    fn blocks(map: LinearMap<'_>) -> &[ShufflePair] {
        map.shuffles
    }

    #[cfg_attr(optimised, inline(always))]
    fn cpu(self) -> S {
        self.0
    }

    #[cfg_attr(optimised, inline(always))]
    fn factor(self, x: S::Vector) -> Self::Factor {
        self.0.compile_once(
            #[inline(always)]
            move || {
                let mask = self.0.broadcast(&[0x0f; 16]);
                Halves { low: x & mask, high: x.shift_right(4) & mask }
            },
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn mul(self, a: Self::Factor, b: Self::Factor) -> S::Vector {
        self.product(&EXP4_PRODUCT[0], a, b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn mul_top(self, a: Self::Factor, b: Self::Factor) -> S::Vector {
        self.product(&EXP4_PRODUCT[1], a, b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn times_top(self, x: S::Vector, power: usize) -> S::Vector {
        const BY_TOP: &[ShufflePair; 2] = &[SCALE8[128], SCALE8[mul8(128, 128) as usize]];
        self.map(&BY_TOP[power - 1], self.factor(x))
    }

    #[cfg_attr(optimised, inline(always))]
    fn square(self, x: Self::Factor) -> S::Vector {
        self.map(&SQUARE8, x)
    }

    #[cfg_attr(optimised, inline(always))]
    fn invert(self, x: Self::Factor) -> S::Vector {
        self.0.compile_once(
            #[inline(always)]
            move || {
                let (log_sum, log_high) =
                    (self.look_up(&LOG4, x.sum()), self.look_up(&LOG4, x.high));
                let norm = self.exp_of_sum(&EXP4, self.look_up(&LOG4, x.low), log_sum)
                    ^ self.look_up(&NORM_TERM4, x.high);
                let log_scale = self.look_up(&LOG4_INVERSE, norm);
                let into_high_nibble = &EXP4_PRODUCT[0][1];
                self.exp_of_sum(&EXP4, log_sum, log_scale)
                    ^ self.exp_of_sum(into_high_nibble, log_high, log_scale)
            },
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale(self, x: Self::Factor, c: &ShufflePair) -> S::Vector {
        self.map(c, x)
    }

    #[cfg_attr(optimised, inline(always))]
    fn forms(self, x: S::Vector) -> Self::Factor {
        let nibbles = self.factor(x);
        Halves { low: self.map(&FORMS8[0], nibbles), high: self.map(&FORMS8[1], nibbles) }
    }

    #[cfg_attr(optimised, inline(always))]
    fn mul_forms(self, a: Self::Factor, b: Self::Factor) -> Self::Sum {
        Ands([a.low & b.low, a.high & b.high, a.sum() & b.sum()])
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish(self, Ands(sum): Self::Sum) -> S::Vector {
        self.map(&FORM_WEIGHTS8[0], self.factor(sum[0]))
            ^ self.map(&FORM_WEIGHTS8[1], self.factor(sum[1]))
            ^ self.map(&FORM_WEIGHTS8[2], self.factor(sum[2]))
    }
}
