//! Products by carry-less multiplication, modulo x^64 + x^4 + x^3 + x + 1.
//!
//! The 127-bit product is low + high x^64, and x^64 = x^4 + x^3 + x + 1 = (1 + x)(1 + x^3), so the
//! reduction is a few shifts. That leaves the multiplier to the products alone.

use bytemuck::{cast, cast_slice, cast_slice_mut};

use crate::element::{Element, from_halves, halves, inverse_by_norm};
use crate::kernel::cpu::{Clmul, Vector, sum_of_lanes};
use crate::kernel::jobs::{self, Constant, Dots, Maps, Scalings};
use crate::kernel::lanes::{ConstantProducts, Function, Inverse, Lanes, Products, Square};
use crate::kernel::operations::Formula;
use crate::kernel::scalars::Scalars;
use crate::scalar;
use crate::types::{Gf64, Nim64, Nim128};

/// The element-wise products, from the unreduced products of the low and of the high words.
#[cfg_attr(optimised, inline(always))]
fn reduce_vectors<V: Vector>(of_low: V, of_high: V) -> V {
    // The top bit of `high` is clear. The bits that the two multiplications push out come round again.
    let [low, high] = of_low.zip::<8>(of_high);
    let folded = high ^ high.shift_right(60) ^ high.shift_right(61);
    let partial = folded ^ folded.shift_left(1);
    low ^ partial ^ partial.shift_left(3)
}

/// The element that the first lane's unreduced product stands for.
#[cfg_attr(optimised, inline(always))]
fn reduce_lane<C: Clmul>(cpu: C, product: C::Vector) -> Gf64 {
    Gf64::new(cpu.first_word(reduce_vectors(product, product)))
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

impl<C: Clmul> Function<Gf64, Square> for Scalars<C> {
    #[cfg_attr(optimised, inline(always))]
    fn apply(self, _: Square, x: Gf64) -> Gf64 {
        Products::mul(self, x, x)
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

/// A job for carry-less registers of any width.
pub(crate) trait OnCarryless {
    fn on<C: Clmul>(&mut self, cpu: C);
}

macro_rules! on_carryless {
    ($($job:ty),+) => {$(
        impl OnCarryless for $job {
            #[inline(always)]
            fn on<C: Clmul>(&mut self, cpu: C) {
                self.run(Carryless(cpu));
            }
        }
    )+};
}

on_carryless!(jobs::Products<'_, Gf64>, Scalings<'_, Gf64>, Dots<'_, Gf64>, Maps<'_, Gf64, Square>);

/// Two registers of `Gf64`.
#[derive(Clone, Copy)]
pub(crate) struct Carryless<C>(pub(crate) C);

impl<C: Clmul> Carryless<C> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn product(self, a: C::Vector, b: C::Vector) -> C::Vector {
        reduce_vectors(self.0.clmul_low(a, b), self.0.clmul_high(a, b))
    }
}

impl<C: Clmul> Lanes<Gf64> for Carryless<C> {
    const REGISTER: usize = C::Vector::BYTES;

    type Cpu = C;
    type Block = [C::Vector; 2];
    type Memory = [<C::Vector as Vector>::Aligned; 2];

    #[cfg_attr(optimised, inline(always))]
    fn cpu(self) -> C {
        self.0
    }

    #[cfg_attr(optimised, inline(always))]
    fn load(self, block: &[Gf64]) -> Self::Block {
        let bytes = cast_slice(block);
        [self.0.load(&bytes[0]), self.0.load(&bytes[1])]
    }

    #[cfg_attr(optimised, inline(always))]
    fn store(self, block: &mut [Gf64], [first, second]: Self::Block) {
        let bytes = cast_slice_mut(block);
        first.store(&mut bytes[0]);
        second.store(&mut bytes[1]);
    }

    #[cfg_attr(optimised, inline(always))]
    fn add(self, a: Self::Block, b: Self::Block) -> Self::Block {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }
}

impl<C: Clmul> Products<Gf64> for Carryless<C> {
    /// The unreduced products of the low words, and of the high words.
    type Sum = [C::Vector; 2];

    #[cfg_attr(optimised, inline(always))]
    fn mul(self, a: Self::Block, b: Self::Block) -> Self::Block {
        [self.product(a[0], b[0]), self.product(a[1], b[1])]
    }

    #[cfg_attr(optimised, inline(always))]
    fn empty_sum(self) -> Self::Sum {
        [self.0.broadcast(&[0; 16]); 2]
    }

    #[cfg_attr(optimised, inline(always))]
    fn accumulate(self, [low, high]: &mut Self::Sum, a: Self::Block, b: Self::Block) {
        *low = *low ^ self.0.clmul_low(a[0], b[0]) ^ self.0.clmul_low(a[1], b[1]);
        *high = *high ^ self.0.clmul_high(a[0], b[0]) ^ self.0.clmul_high(a[1], b[1]);
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish(self, &[low, high]: &Self::Sum) -> u128 {
        sum_of_lanes(reduce_vectors(low, high))
    }
}

impl<C: Clmul> ConstantProducts<Gf64> for Carryless<C> {
    type Constant = Gf64;

    #[cfg_attr(optimised, inline(always))]
    fn prepare(self, c: Constant<Gf64>) -> Gf64 {
        c.value
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale(self, x: Self::Block, &c: &Gf64) -> Self::Block {
        Products::mul(self, x, [self.0.broadcast(&cast([c; 2])); 2])
    }
}

impl<C: Clmul> Function<Gf64, Square> for Carryless<C> {
    #[cfg_attr(optimised, inline(always))]
    fn apply(self, _: Square, x: Self::Block) -> Self::Block {
        Products::mul(self, x, x)
    }
}
