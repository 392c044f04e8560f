//! Products by carry-less multiplication, modulo x^64 + x^4 + x^3 + x + 1.
//!
//! The 127-bit product is low + high x^64, and x^64 = x^4 + x^3 + x + 1 = (1 + x)(1 + x^3), so the
//! reduction is a few shifts. That leaves the multiplier to the products alone.

use core::ops::BitXor;

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::loops::{Loops, Scalar};
use super::vector::{Clmul, Vector, sum_of_elements};
use super::{Engine, Kernels, batch_inverse, each};
use crate::{Field, Gf64, Nim64, Nim128, scalar};

impl Engine {
    /// Multiplies single elements with `narrow`, and slices of `Gf64` with `wide`.
    pub(crate) const fn with_carryless<N: Clmul, W: Clmul>(
        mut self,
        narrow: &'static Loops<N>,
        wide: &'static Carryless<W>,
    ) -> Self {
        self.nim64.scalar = narrow;
        self.nim64.scalar_dot_below = 256;
        self.gf64.push(wide, 1);
        self
    }
}

/// low + high x^64, where the top bit of `high` is clear.
#[inline(always)]
fn reduce<W: Copy + BitXor<Output = W>>(
    [low, high]: [W; 2],
    left: impl Fn(W, i32) -> W,
    right: impl Fn(W, i32) -> W,
) -> W {
    // The bits that the two multiplications push out come round again.
    let folded = high ^ right(high, 60) ^ right(high, 61);
    let partial = folded ^ left(folded, 1);
    low ^ partial ^ left(partial, 3)
}

/// The element-wise products, from the unreduced products of the low and of the high words.
#[inline(always)]
fn reduce_vectors<V: Vector>(of_low: V, of_high: V) -> V {
    reduce(of_low.zip::<8>(of_high), V::shift_left, V::shift_right)
}

#[inline(always)]
fn splat<C: Clmul>(cpu: C, x: Gf64) -> C::Vector {
    cpu.broadcast(&cast([x; 2]))
}

/// The element that the first lane's unreduced product stands for.
#[inline(always)]
fn reduce_lane<V: Vector>(product: V) -> Gf64 {
    let mut words = [0_u64; 8];
    product.store(cast_slice_mut(&mut words));
    Gf64::new(reduce([words[0], words[1]], |word, bits| word << bits, |word, bits| word >> bits))
}

#[inline(always)]
fn unreduced<C: Clmul>(cpu: C, a: Gf64, b: Gf64) -> C::Vector {
    let lane = |x: Gf64| cast([x, Gf64::ZERO]);
    cpu.clmul_low(cpu.broadcast(&lane(a)), cpu.broadcast(&lane(b)))
}

impl<C: Clmul> Scalar<Gf64> for C {
    #[inline(always)]
    fn mul(self, a: Gf64, b: Gf64) -> Gf64 {
        reduce_lane(unreduced(self, a, b))
    }
}

/// A nimber product changes basis through byte tables, there and back.
impl<C: Clmul> Scalar<Nim64> for C {
    #[inline(always)]
    fn mul(self, a: Nim64, b: Nim64) -> Nim64 {
        self.mul(Gf64::from(a), Gf64::from(b)).into()
    }

    #[inline(always)]
    fn dot(self, a: &[Nim64], b: &[Nim64]) -> Nim64 {
        let mut sum = splat(self, Gf64::ZERO);
        for (&a, &b) in a.iter().zip(b) {
            sum = sum ^ unreduced(self, a.into(), b.into());
        }
        reduce_lane(sum).into()
    }

    fn invert(self, xs: &mut [Nim64]) {
        let polynomials: &mut [Gf64] = cast_slice_mut(xs);
        each::map(polynomials, |x| Nim64::new(x.get()).into());
        Carryless(self).invert(polynomials);
        each::map(xs, |x| Gf64::new(x.get()).into());
    }
}

/// The tower rule, with each half changing basis once.
impl<C: Clmul> Scalar<Nim128> for C {
    #[inline(always)]
    fn mul(self, a: Nim128, b: Nim128) -> Nim128 {
        const TOP: Gf64 = Gf64::new(scalar::nim_to_gf(1 << 63));
        let ((a0, a1), (b0, b1)) = (a.split(), b.split());
        let (a0, a1, b0, b1) = (Gf64::from(a0), Gf64::from(a1), Gf64::from(b0), Gf64::from(b1));
        let low = unreduced(self, a0, b0);
        let high = unreduced(self, self.mul(a1, b1), TOP);
        let middle = unreduced(self, a0 + a1, b0 + b1);
        Nim128::join(reduce_lane(low ^ high).into(), reduce_lane(low ^ middle).into())
    }
}

/// The kernels for slices of `Gf64`. They take any length.
pub(crate) struct Carryless<C>(pub(crate) C);

impl<C: Clmul> Carryless<C> {
    const LANES: usize = C::Vector::BYTES / size_of::<Gf64>();

    #[inline(always)]
    fn load(&self, xs: &[Gf64]) -> C::Vector {
        self.0.load(cast_slice(xs))
    }

    #[inline(always)]
    fn product(&self, a: C::Vector, b: C::Vector) -> C::Vector {
        reduce_vectors(self.0.clmul_low(a, b), self.0.clmul_high(a, b))
    }

    /// Adds unreduced products to `sums`, `REGISTERS` at a time, and returns what is left over.
    #[inline(always)]
    fn accumulate<'a, const REGISTERS: usize>(
        &self,
        sums: &mut [C::Vector; 2],
        [a, b]: [&'a [Gf64]; 2],
    ) -> [&'a [Gf64]; 2] {
        let (a, b) =
            (a.chunks_exact(REGISTERS * Self::LANES), b.chunks_exact(REGISTERS * Self::LANES));
        let rest = [a.remainder(), b.remainder()];
        for (a, b) in a.zip(b) {
            for i in 0..REGISTERS {
                let (a, b) = (self.load(&a[i * Self::LANES..]), self.load(&b[i * Self::LANES..]));
                *sums = [sums[0] ^ self.0.clmul_low(a, b), sums[1] ^ self.0.clmul_high(a, b)];
            }
        }
        rest
    }

    /// Replaces `out` by `f(out, inputs)`, a register at a time.
    #[inline(always)]
    fn update(
        &self,
        out: &mut [Gf64],
        [a, b]: [&[Gf64]; 2],
        f: impl Fn(C::Vector, C::Vector, C::Vector) -> C::Vector,
    ) {
        let whole = out.len() - out.len() % Self::LANES;
        let (out, out_tail) = out.split_at_mut(whole);
        let inputs = a.chunks_exact(Self::LANES).zip(b.chunks_exact(Self::LANES));
        for (out, (a, b)) in out.chunks_exact_mut(Self::LANES).zip(inputs) {
            f(self.load(out), self.load(a), self.load(b)).store(cast_slice_mut(out));
        }
        for ((out, &a), &b) in out_tail.iter_mut().zip(&a[whole..]).zip(&b[whole..]) {
            *out = first(f(splat(self.0, *out), splat(self.0, a), splat(self.0, b)));
        }
    }
}

#[inline(always)]
fn first<V: Vector>(vector: V) -> Gf64 {
    let mut elements = [Gf64::ZERO; 8];
    vector.store(cast_slice_mut(&mut elements));
    elements[0]
}

impl<C: Clmul> Kernels<Gf64> for Carryless<C> {
    fn add(&self, out: &mut [Gf64], a: &[Gf64], b: &[Gf64]) {
        self.0.enter(
            #[inline(always)]
            || each::combine(out, a, b, |a, b| a + b),
        );
    }

    fn mul(&self, out: &mut [Gf64], a: Option<&[Gf64]>, b: &[Gf64]) {
        self.0.enter(
            #[inline(always)]
            || match a {
                Some(a) => self.update(
                    out,
                    [a, b],
                    #[inline(always)]
                    |_, a, b| self.product(a, b),
                ),
                None => self.update(
                    out,
                    [b, b],
                    #[inline(always)]
                    |a, b, _| self.product(a, b),
                ),
            },
        );
    }

    fn scale(&self, xs: &mut [Gf64], c: Gf64) {
        self.0.enter(
            #[inline(always)]
            || {
                let mut registers = xs.chunks_exact_mut(Self::LANES);
                for x in &mut registers {
                    self.product(self.load(x), splat(self.0, c)).store(cast_slice_mut(x));
                }
                each::map(
                    registers.into_remainder(),
                    #[inline(always)]
                    |x| self.0.mul(x, c),
                );
            },
        );
    }

    fn add_scaled(&self, acc: &mut [Gf64], xs: &[Gf64], c: Gf64) {
        self.0.enter(
            #[inline(always)]
            || {
                let c = splat(self.0, c);
                self.update(
                    acc,
                    [xs, xs],
                    #[inline(always)]
                    |sum, x, _| sum ^ self.product(x, c),
                );
            },
        );
    }

    fn dot(&self, a: &[Gf64], b: &[Gf64]) -> Gf64 {
        self.0.enter(
            #[inline(always)]
            || {
                let mut sums = [splat(self.0, Gf64::ZERO); 2];
                // Long strides keep the trip count low enough for the loop's end to be predicted.
                let rest = self.accumulate::<8>(&mut sums, [a, b]);
                let [a, b] = self.accumulate::<1>(&mut sums, rest);
                let tail = each::sum(
                    a,
                    b,
                    #[inline(always)]
                    |a, b| self.0.mul(a, b),
                );
                sum_of_elements::<Gf64, _>(reduce_vectors(sums[0], sums[1])) + tail
            },
        )
    }

    fn invert(&self, xs: &mut [Gf64]) {
        batch_inverse::invert(self, xs);
    }
}
