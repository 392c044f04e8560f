//! Products by carry-less multiplication: one at a time, and in registers.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::element::{Element, from_halves, halves, inverse_by_norm};
use crate::kernel::cpu::{Clmul, Cpu, Vector, sum_of_lanes};
use crate::kernel::jobs::{self, Constant, Dots, Maps, Scalings};
use crate::kernel::lanes::{ConstantProducts, Function, Inverse, Lanes, OnCpu, Products, Square};
use crate::kernel::methods::OnCarryless;
use crate::kernel::moduli::Modulus;
use crate::kernel::operations::Formula;
use crate::kernel::scalars::Scalars;
use crate::scalar;
use crate::types::{Gf64, Gf128, Nim64, Nim128};

/// Reduces the carry-less product in the first lane to a field element.
#[cfg_attr(optimised, inline(always))]
fn reduce_lane<C: Clmul>(cpu: C, product: C::Vector) -> Gf64 {
    Gf64::new(cpu.first_word(Gf64::reduced(cpu, [product; 2])))
}

#[cfg_attr(optimised, inline(always))]
fn unreduced<C: Clmul>(cpu: C, a: Gf64, b: Gf64) -> C::Vector {
    cpu.clmul_words(a.get(), b.get())
}

/// A type whose product is made of products of polynomials.
pub(crate) trait Polynomials: Element {
    /// An operand, after its change of basis through byte tables.
    type Factor: bytemuck::Pod;
    type Unreduced<V: Vector>: Copy;

    fn factor(self) -> Self::Factor;
    fn product<C: Clmul>(cpu: C, a: Self::Factor, b: Self::Factor) -> Self::Unreduced<C::Vector>;
    fn sum<V: Vector>(a: Self::Unreduced<V>, b: Self::Unreduced<V>) -> Self::Unreduced<V>;
    fn reduce<C: Clmul>(cpu: C, product: Self::Unreduced<C::Vector>) -> Self;
}

/// The 64-bit field, in either basis.
impl<T: Element + From<Gf64> + Into<Gf64>> Polynomials for T {
    type Factor = Gf64;
    type Unreduced<V: Vector> = V;

    #[cfg_attr(optimised, inline(always))]
    fn factor(self) -> Gf64 {
        self.into()
    }

    #[cfg_attr(optimised, inline(always))]
    fn product<C: Clmul>(cpu: C, a: Gf64, b: Gf64) -> C::Vector {
        unreduced(cpu, a, b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<V: Vector>(a: V, b: V) -> V {
        a ^ b
    }

    #[cfg_attr(optimised, inline(always))]
    fn reduce<C: Clmul>(cpu: C, product: C::Vector) -> T {
        reduce_lane(cpu, product).into()
    }
}

/// The tower rule, with each half changing basis once.
impl Polynomials for Nim128 {
    type Factor = [Gf64; 2];
    /// The products of the low halves, the sums and the high halves.
    type Unreduced<V: Vector> = [V; 3];

    #[cfg_attr(optimised, inline(always))]
    fn factor(self) -> [Gf64; 2] {
        let [low, high] = halves(self);
        [low.into(), high.into()]
    }

    #[cfg_attr(optimised, inline(always))]
    fn product<C: Clmul>(cpu: C, [a0, a1]: [Gf64; 2], [b0, b1]: [Gf64; 2]) -> [C::Vector; 3] {
        [unreduced(cpu, a0, b0), unreduced(cpu, a0 + a1, b0 + b1), unreduced(cpu, a1, b1)]
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
        [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2]]
    }

    #[cfg_attr(optimised, inline(always))]
    fn reduce<C: Clmul>(cpu: C, [low, middle, high]: [C::Vector; 3]) -> Self {
        const TOP: Gf64 = Gf64::new(scalar::nim_to_gf(1 << 63));
        let high = unreduced(cpu, reduce_lane(cpu, high), TOP);
        from_halves([reduce_lane(cpu, low ^ high).into(), reduce_lane(cpu, low ^ middle).into()])
    }
}

impl Polynomials for Gf128 {
    type Factor = Self;
    type Unreduced<V: Vector> = [V; 3];

    #[cfg_attr(optimised, inline(always))]
    fn factor(self) -> Self {
        self
    }

    #[cfg_attr(optimised, inline(always))]
    fn product<C: Clmul>(cpu: C, a: Self, b: Self) -> [C::Vector; 3] {
        // With four products neither operand is taken apart, so a chain stays in one vector register.
        let (a, b) = (a.splat(cpu), b.splat(cpu));
        let (low, high) = (cpu.clmul_low(a, b), cpu.clmul_high(a, b));
        [low, low ^ high ^ cpu.clmul_across(a, b), high]
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
        Self::added(a, b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn reduce<C: Clmul>(cpu: C, product: [C::Vector; 3]) -> Self {
        let mut bytes = bytemuck::Zeroable::zeroed();
        Self::reduced(cpu, product).store(&mut bytes);
        bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&bytes)[..16])
    }
}

impl<T: Polynomials, C: Clmul> Products<T> for Scalars<C> {
    type Sum = T::Unreduced<C::Vector>;

    #[cfg_attr(optimised, inline(always))]
    fn mul(self, a: T, b: T) -> T {
        self.scale(a, &b.factor())
    }

    #[cfg_attr(optimised, inline(always))]
    fn empty_sum(self) -> Self::Sum {
        T::product(self.0, bytemuck::Zeroable::zeroed(), bytemuck::Zeroable::zeroed())
    }

    #[cfg_attr(optimised, inline(always))]
    fn accumulate(self, sum: &mut Self::Sum, a: T, b: T) {
        *sum = T::sum(*sum, T::product(self.0, a.factor(), b.factor()));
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
        T::reduce(self.0, T::product(self.0, x.factor(), *c))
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
    type Sum = T::Unreduced<C::Vector>;

    #[cfg_attr(optimised, inline(always))]
    fn mul(self, a: Self::Block, b: Self::Block) -> Self::Block {
        T::multiplied(self.0, a, b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn empty_sum(self) -> Self::Sum {
        let any = T::products(self.0, T::NIL.splat(self.0), T::NIL.splat(self.0));
        // The optimiser sees that this is zero, but not that a product is.
        T::added(any, any)
    }

    #[cfg_attr(optimised, inline(always))]
    fn accumulate(self, sum: &mut Self::Sum, a: Self::Block, b: Self::Block) {
        *sum = T::added(*sum, T::products(self.0, a, b));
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
