//! Products by carry-less multiplication: one at a time, and in registers.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::element::{Element, from_halves, halves, inverse_by_norm};
use crate::kernel::cpu::{Clmul, Cpu, Vector, first_lane, sum_of_lanes};
use crate::kernel::jobs::{self, Constant, Dots, Maps, Scalings};
use crate::kernel::lanes::{ConstantProducts, Function, Inverse, Lanes, OnCpu, Products, Square};
use crate::kernel::methods::OnCarryless;
use crate::kernel::moduli::{Modulus, Unreduced, added, times_word};
use crate::kernel::operations::Formula;
use crate::kernel::scalars::Scalars;
use crate::scalar;
use crate::types::{Gf64, Gf128, Nim64, Nim128};

/// Reduces the carry-less product in the first lane to a field element.
#[cfg_attr(optimised, inline(always))]
fn reduce_lane<C: Clmul>(cpu: C, product: C::Vector) -> Gf64 {
    Gf64::new(cpu.first_word(Gf64::reduced(cpu, [product; 3])))
}

/// A type whose product is made of products of polynomials.
pub(crate) trait Polynomials: Element {
    /// An operand, after its change of basis through byte tables.
    type Factor: Copy;

    fn factor(self) -> Self::Factor;
    fn product<C: Clmul>(cpu: C, a: Self::Factor, b: Self::Factor) -> Unreduced<C>;
    fn reduce<C: Clmul>(cpu: C, product: Unreduced<C>) -> Self;

    #[cfg_attr(optimised, inline(always))]
    fn reduced_product<C: Clmul>(cpu: C, a: Self::Factor, b: Self::Factor) -> Self {
        Self::reduce(cpu, Self::product(cpu, a, b))
    }
}

/// The 64-bit field, in either basis.
impl<T: Element + From<Gf64> + Into<Gf64>> Polynomials for T {
    type Factor = Gf64;

    #[cfg_attr(optimised, inline(always))]
    fn factor(self) -> Gf64 {
        self.into()
    }

    #[cfg_attr(optimised, inline(always))]
    fn product<C: Clmul>(cpu: C, a: Gf64, b: Gf64) -> Unreduced<C> {
        [cpu.clmul_words(a.get(), b.get()); 3]
    }

    #[cfg_attr(optimised, inline(always))]
    fn reduce<C: Clmul>(cpu: C, [product, ..]: Unreduced<C>) -> T {
        reduce_lane(cpu, product).into()
    }
}

/// The tower rule, with each half changing basis once.
impl Polynomials for Nim128 {
    type Factor = [Gf64; 2];

    #[cfg_attr(optimised, inline(always))]
    fn factor(self) -> [Gf64; 2] {
        let [low, high] = halves(self);
        [low.into(), high.into()]
    }

    #[cfg_attr(optimised, inline(always))]
    fn product<C: Clmul>(cpu: C, [a0, a1]: [Gf64; 2], [b0, b1]: [Gf64; 2]) -> Unreduced<C> {
        let middle = Gf64::product(cpu, a0 + a1, b0 + b1)[0];
        [Gf64::product(cpu, a0, b0)[0], middle, Gf64::product(cpu, a1, b1)[0]]
    }

    #[cfg_attr(optimised, inline(always))]
    fn reduce<C: Clmul>(cpu: C, [low, middle, high]: Unreduced<C>) -> Self {
        const TOP: Gf64 = Gf64::new(scalar::nim_to_gf(1 << 63));
        let [high, ..] = Gf64::product(cpu, reduce_lane(cpu, high), TOP);
        from_halves([reduce_lane(cpu, low ^ high).into(), reduce_lane(cpu, low ^ middle).into()])
    }
}

impl Polynomials for Gf128 {
    type Factor = Self;

    #[cfg_attr(optimised, inline(always))]
    fn factor(self) -> Self {
        self
    }

    #[cfg_attr(optimised, inline(always))]
    fn product<C: Clmul>(cpu: C, a: Self, b: Self) -> Unreduced<C> {
        Self::products(cpu, a.splat(cpu), b.splat(cpu))
    }

    #[cfg_attr(optimised, inline(always))]
    fn reduce<C: Clmul>(cpu: C, product: Unreduced<C>) -> Self {
        Self::new(first_lane(Self::reduced(cpu, product)))
    }

    /// With b' = x^64 b, the product is a0 b + a1 b'. A chain through `a` waits for one reduction, not two.
    #[cfg_attr(optimised, inline(always))]
    fn reduced_product<C: Clmul>(cpu: C, a: Self, b: Self) -> Self {
        let (a, b) = (a.splat(cpu), b.splat(cpu));
        let [lows, highs] = b.zip::<8>(times_word(cpu, b));
        let upper = cpu.clmul_low(a, highs) ^ cpu.clmul_high(a, highs);
        let lower = cpu.clmul_low(a, lows) ^ cpu.clmul_high(a, lows);
        Self::new(first_lane(lower ^ times_word(cpu, upper)))
    }
}

impl<T: Polynomials, C: Clmul> Products<T> for Scalars<C> {
    type Sum = Unreduced<C>;

    #[cfg_attr(optimised, inline(always))]
    fn mul(self, a: T, b: T) -> T {
        self.scale(a, &b.factor())
    }

    #[cfg_attr(optimised, inline(always))]
    fn empty_sum(self) -> Self::Sum {
        [self.0.broadcast(&[0; 16]); 3]
    }

    #[cfg_attr(optimised, inline(always))]
    fn accumulate(self, sum: &mut Self::Sum, a: T, b: T) {
        *sum = added(*sum, T::product(self.0, a.factor(), b.factor()));
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish(self, sum: &Self::Sum) -> u128 {
        T::reduce(self.0, *sum).raw_bits()
    }
}

impl<T: Polynomials, C: Clmul> ConstantProducts<T> for Scalars<C> {
    type Constant = T::Factor;

    #[cfg_attr(optimised, inline(always))]
    fn prepare(self, c: Constant<T>) -> T::Factor {
        c.value.factor()
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale(self, x: T, c: &T::Factor) -> T {
        T::reduced_product(self.0, x.factor(), *c)
    }
}

impl<C: Clmul> Function<Nim128, Inverse> for Scalars<C> {
    #[cfg_attr(optimised, inline(always))]
    fn apply(self, _: Inverse, x: Nim128) -> Nim128 {
        inverse_by_norm(
            x,
            #[cfg_attr(optimised, inline(always))]
            |a: Nim64, b| Products::mul(self, a, b),
        )
    }
}

/// Polynomials fill the registers, and nimbers go one at a time.
macro_rules! on_carryless {
    (@ [$($generics:tt)*] $method:path: $job:ty) => {
        impl<$($generics)*> OnCarryless for $job {
            #[inline(always)]
            fn on<C: Clmul>(&mut self, cpu: C) {
                self.run($method(cpu));
            }
        }
    };
    ($generics:tt $method:path: $($job:ty),+) => { $(on_carryless!(@ $generics $method: $job);)+ };
}

on_carryless!([T: Modulus] Carryless: jobs::Products<'_, T>, Scalings<'_, T>, Dots<'_, T>, Maps<'_, T, Square>);
on_carryless!([] Scalars::<C>: jobs::Products<'_, Nim64>, Scalings<'_, Nim64>, Dots<'_, Nim64>);
on_carryless!([] Scalars::<C>: jobs::Products<'_, Nim128>, Scalings<'_, Nim128>, Dots<'_, Nim128>);
on_carryless!([] Scalars::<C>: Maps<'_, Nim128, Inverse>);

/// The carry-less method, whose block is one register of polynomials.
#[derive(Clone, Copy)]
pub(crate) struct Carryless<C>(pub(crate) C);

impl<C: Clmul> OnCpu for Carryless<C> {
    #[inline(always)]
    fn cpu(self) -> impl Cpu {
        self.0
    }
}

impl<T: Modulus, C: Clmul> Lanes<T> for Carryless<C> {
    const REGISTER: usize = C::Vector::BYTES;

    type Block = C::Vector;
    type Memory = <C::Vector as Vector>::Aligned;

    #[cfg_attr(optimised, inline(always))]
    fn load(self, block: &[T]) -> Self::Block {
        self.0.load(&cast_slice(block)[0])
    }

    #[cfg_attr(optimised, inline(always))]
    fn store(self, block: &mut [T], x: Self::Block) {
        x.store(&mut cast_slice_mut(block)[0]);
    }

    #[cfg_attr(optimised, inline(always))]
    fn add(self, a: Self::Block, b: Self::Block) -> Self::Block {
        a ^ b
    }
}

impl<T: Modulus, C: Clmul> Products<T> for Carryless<C> {
    type Sum = Unreduced<C>;

    #[cfg_attr(optimised, inline(always))]
    fn mul(self, a: Self::Block, b: Self::Block) -> Self::Block {
        T::multiplied(self.0, a, b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn empty_sum(self) -> Self::Sum {
        [self.0.broadcast(&[0; 16]); 3]
    }

    #[cfg_attr(optimised, inline(always))]
    fn accumulate(self, sum: &mut Self::Sum, a: Self::Block, b: Self::Block) {
        *sum = added(*sum, T::products(self.0, a, b));
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish(self, sum: &Self::Sum) -> u128 {
        sum_of_lanes(T::reduced(self.0, *sum))
    }
}

impl<T: Modulus, C: Clmul> ConstantProducts<T> for Carryless<C> {
    type Constant = T;

    #[cfg_attr(optimised, inline(always))]
    fn prepare(self, c: Constant<T>) -> T {
        c.value
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale(self, x: Self::Block, &c: &T) -> Self::Block {
        Products::<T>::mul(self, x, c.splat(self.0))
    }
}

impl<T: Modulus, C: Clmul> Function<T, Square> for Carryless<C> {
    #[cfg_attr(optimised, inline(always))]
    fn apply(self, _: Square, x: Self::Block) -> Self::Block {
        Products::<T>::mul(self, x, x)
    }
}
