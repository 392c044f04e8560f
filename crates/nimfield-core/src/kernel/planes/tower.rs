//! The tower rule on planes: one recursion for every width.
//!
//! With X = 2^h and the half field's top t = 2^(h-1), X * X = X + t. So
//!
//! ```text
//! (a0 + a1 X)(b0 + b1 X) = (a0 b0 + t a1 b1) + (a0 b0 + (a0 + a1)(b0 + b1)) X
//! ```
//!
//! Three half-width products a level make a tree, whose leaves are byte products.

use core::marker::PhantomData;
use core::slice::{from_mut, from_ref};

use bytemuck::{Pod, must_cast_slice, must_cast_slice_mut};

use crate::kernel::cpu::{Bytes, Simd, Vector};
use crate::kernel::planes::byte_field::{Additive, ByteField, Halves, Leaf, Plane};
use crate::scalar;

pub(super) type Planes<L, B> = <L as Level>::Each<Plane<B>>;
pub(super) type Factors<L, B> = <L as Level>::Each<<B as ByteField>::Factor>;

pub(super) type Pair = Double<Byte>;
pub(super) type Quad = Double<Pair>;
/// The 64-bit field.
pub(super) type Word<const IS_SHARED: bool = false> = Double<Quad, IS_SHARED>;

/// One field of the tower.
pub(crate) trait Level {
    const BYTES: usize;
    /// One value for each byte.
    type Each<T: Additive>: Additive;
    /// One value for each leaf of the product tree.
    type Leaves<T: Copy>: Copy;
    /// A byte for each leaf.
    type Constant: Pod;
    /// One value for each byte, as an array in memory.
    type Memory<T: Pod>: Pod;

    /// Numbers the bytes from `first`. Unlike a loop, a walk over the tower is always unrolled.
    fn from_fn<T: Additive>(first: usize, f: impl Fn(usize) -> T + Copy) -> Self::Each<T>;
    fn for_each<T: Additive>(x: Self::Each<T>, first: usize, f: &mut impl FnMut(usize, T));
    fn map<T: Additive, U: Additive>(x: Self::Each<T>, f: impl Fn(T) -> U + Copy) -> Self::Each<U>;
    fn sum<T: Additive>(x: Self::Each<T>) -> T;
    fn leaves<T: Copy>(value: T) -> Self::Leaves<T>;

    #[cfg_attr(optimised, inline(always))]
    fn load<C: Simd>(cpu: C, bytes: &Self::Memory<Bytes<C>>) -> Self::Each<C::Vector> {
        let registers = must_cast_slice(from_ref(bytes));
        Self::from_fn(0, |i| cpu.load(&registers[i]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn store<V: Vector>(x: Self::Each<V>, bytes: &mut Self::Memory<V::Bytes>) {
        let registers = must_cast_slice_mut(from_mut(bytes));
        Self::for_each(x, 0, &mut |i, x| x.store(&mut registers[i]));
    }

    #[cfg_attr(optimised, inline(always))]
    fn factors<B: ByteField>(field: B, x: Planes<Self, B>) -> Factors<Self, B> {
        Self::map(
            x,
            #[cfg_attr(optimised, inline(always))]
            |plane| field.factor(plane),
        )
    }

    fn mul<B: ByteField>(field: B, a: Factors<Self, B>, b: Factors<Self, B>) -> Planes<Self, B>;

    /// a * b * top.
    #[cfg_attr(optimised, inline(always))]
    fn mul_top<B: ByteField>(
        field: B,
        a: Factors<Self, B>,
        b: Factors<Self, B>,
    ) -> Planes<Self, B> {
        Self::times_top::<B, 1>(field, Self::mul(field, a, b))
    }

    /// x * top^`POWER`, for a power of 1 or 2.
    fn times_top<B: ByteField, const POWER: usize>(field: B, x: Planes<Self, B>)
    -> Planes<Self, B>;

    fn square<B: ByteField>(field: B, x: Factors<Self, B>) -> Planes<Self, B>;

    /// Zero stays zero.
    fn invert<B: ByteField>(field: B, x: Factors<Self, B>) -> Planes<Self, B>;

    /// Splits a constant into a byte for each leaf, with the tower rule's factors t multiplied in.
    fn constant(c: u128) -> Self::Constant;

    /// Turns the bytes from `constant` into the maps that [`scale`](Self::scale) takes.
    fn maps<B: ByteField, K: Leaf<B>>(
        products: &[B::Constant; 256],
        c: &Self::Constant,
    ) -> Self::Leaves<K>;

    fn scale<B: ByteField, K: Leaf<B>>(
        field: B,
        x: Factors<Self, B>,
        c: &Self::Leaves<K>,
    ) -> Planes<Self, B>;

    #[cfg_attr(optimised, inline(always))]
    fn scale_planes<B: ByteField, K: Leaf<B>>(
        field: B,
        x: Planes<Self, B>,
        c: &Self::Leaves<K>,
    ) -> Planes<Self, B> {
        Self::scale::<B, K>(field, Self::factors(field, x), c)
    }

    /// Adds a * b at the leaves. All that follows is linear, so `finish` does it once.
    fn accumulate<B: ByteField>(
        field: B,
        sums: &mut Self::Leaves<B::Sum>,
        a: Factors<Self, B>,
        b: Factors<Self, B>,
    );

    fn finish<B: ByteField>(field: B, sums: &Self::Leaves<B::Sum>) -> Planes<Self, B>;
}

/// The 8-bit field, where the recursion ends.
pub(crate) struct Byte;

impl Level for Byte {
    const BYTES: usize = 1;
    type Each<T: Additive> = T;
    type Leaves<T: Copy> = T;
    type Constant = u8;
    type Memory<T: Pod> = T;

    #[cfg_attr(optimised, inline(always))]
    fn from_fn<T: Additive>(first: usize, f: impl Fn(usize) -> T + Copy) -> T {
        f(first)
    }

    #[cfg_attr(optimised, inline(always))]
    fn for_each<T: Additive>(x: T, first: usize, f: &mut impl FnMut(usize, T)) {
        f(first, x);
    }

    #[cfg_attr(optimised, inline(always))]
    fn map<T: Additive, U: Additive>(x: T, f: impl Fn(T) -> U + Copy) -> U {
        f(x)
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<T: Additive>(x: T) -> T {
        x
    }

    #[cfg_attr(optimised, inline(always))]
    fn leaves<T: Copy>(value: T) -> T {
        value
    }

    #[cfg_attr(optimised, inline(always))]
    fn mul<B: ByteField>(field: B, a: B::Factor, b: B::Factor) -> Plane<B> {
        field.mul(a, b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn mul_top<B: ByteField>(field: B, a: B::Factor, b: B::Factor) -> Plane<B> {
        field.mul_top(a, b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn times_top<B: ByteField, const POWER: usize>(field: B, x: Plane<B>) -> Plane<B> {
        field.times_top(x, POWER)
    }

    #[cfg_attr(optimised, inline(always))]
    fn square<B: ByteField>(field: B, x: B::Factor) -> Plane<B> {
        field.square(x)
    }

    #[cfg_attr(optimised, inline(always))]
    fn invert<B: ByteField>(field: B, x: B::Factor) -> Plane<B> {
        field.invert(x)
    }

    #[inline]
    fn constant(c: u128) -> u8 {
        c as u8
    }

    #[cfg_attr(optimised, inline(always))]
    fn maps<B: ByteField, K: Leaf<B>>(products: &[B::Constant; 256], &c: &u8) -> K {
        K::new(products, c)
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale<B: ByteField, K: Leaf<B>>(field: B, x: B::Factor, c: &K) -> Plane<B> {
        field.scale(x, c.map())
    }

    #[cfg_attr(optimised, inline(always))]
    fn accumulate<B: ByteField>(field: B, sum: &mut B::Sum, a: B::Factor, b: B::Factor) {
        *sum = *sum ^ field.mul_forms(a, b);
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish<B: ByteField>(field: B, sum: &B::Sum) -> Plane<B> {
        field.finish(*sum)
    }
}

/// The field of twice the width of `L`. With `IS_SHARED` its arithmetic is a set of
/// subroutines: `Nim128` takes three 64-bit products, which share one copy of their thousand instructions.
pub(crate) struct Double<L, const IS_SHARED: bool = false>(PhantomData<L>);

/// Where size counts for more than a call, the shorter steps are subroutines too.
const IS_DOWNLOADED: bool = cfg!(target_family = "wasm");

/// A call that is compiled once for all its callers.
macro_rules! once {
    ($field:ident, $call:expr) => {
        $crate::kernel::cpu::Cpu::compile_once(
            $field.cpu(),
            #[inline(always)]
            move || {
                $crate::kernel::cpu::align_spills();
                $call
            },
        )
    };
}
pub(super) use once;

impl<L: Level, const IS_SHARED: bool> Level for Double<L, IS_SHARED> {
    const BYTES: usize = 2 * L::BYTES;
    type Each<T: Additive> = Halves<L::Each<T>>;
    /// The subtrees of the low halves, the sums and the high halves.
    type Leaves<T: Copy> = [L::Leaves<T>; 3];
    type Constant = [L::Constant; 3];
    type Memory<T: Pod> = [L::Memory<T>; 2];

    #[cfg_attr(optimised, inline(always))]
    fn from_fn<T: Additive>(first: usize, f: impl Fn(usize) -> T + Copy) -> Self::Each<T> {
        Halves { low: L::from_fn(first, f), high: L::from_fn(first + L::BYTES, f) }
    }

    #[cfg_attr(optimised, inline(always))]
    fn for_each<T: Additive>(x: Self::Each<T>, first: usize, f: &mut impl FnMut(usize, T)) {
        L::for_each(x.low, first, f);
        L::for_each(x.high, first + L::BYTES, f);
    }

    #[cfg_attr(optimised, inline(always))]
    fn map<T: Additive, U: Additive>(x: Self::Each<T>, f: impl Fn(T) -> U + Copy) -> Self::Each<U> {
        Halves { low: L::map(x.low, f), high: L::map(x.high, f) }
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<T: Additive>(x: Self::Each<T>) -> T {
        L::sum(x.sum())
    }

    #[cfg_attr(optimised, inline(always))]
    fn leaves<T: Copy>(value: T) -> Self::Leaves<T> {
        [L::leaves(value); 3]
    }

    #[cfg_attr(optimised, inline(always))]
    fn mul<B: ByteField>(field: B, a: Factors<Self, B>, b: Factors<Self, B>) -> Planes<Self, B> {
        if IS_SHARED {
            return once!(field, Double::<L>::mul(field, a, b));
        }
        let high = L::mul_top(field, a.high, b.high);
        let low = L::mul(field, a.low, b.low);
        Halves::of_products(low, L::mul(field, a.sum(), b.sum()), high)
    }

    /// This field's top is t X, and (x0 + x1 X) t X = t t x1 + t (x0 + x1) X.
    #[cfg_attr(optimised, inline(always))]
    fn times_top<B: ByteField, const POWER: usize>(
        field: B,
        mut x: Planes<Self, B>,
    ) -> Planes<Self, B> {
        if IS_SHARED {
            return once!(field, Double::<L>::times_top::<B, POWER>(field, x));
        }
        if POWER == 2 {
            x = Self::times_top::<B, 1>(field, x);
        }
        Halves {
            low: L::times_top::<B, 2>(field, x.high),
            high: L::times_top::<B, 1>(field, x.sum()),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn square<B: ByteField>(field: B, x: Factors<Self, B>) -> Planes<Self, B> {
        if IS_SHARED {
            return once!(field, Double::<L>::square(field, x));
        }
        let high = L::square(field, x.high);
        Halves { low: L::square(field, x.low) ^ L::times_top::<B, 1>(field, high), high }
    }

    /// The conjugate (x0 + x1) + x1 X, over the norm x0 (x0 + x1) + t x1 x1.
    #[cfg_attr(optimised, inline(always))]
    fn invert<B: ByteField>(field: B, x: Factors<Self, B>) -> Planes<Self, B> {
        if IS_SHARED {
            return once!(field, Double::<L>::invert(field, x));
        }
        let norm =
            L::mul(field, x.low, x.sum()) ^ L::times_top::<B, 1>(field, L::square(field, x.high));
        let scale = L::factors(field, L::invert(field, L::factors(field, norm)));
        Halves { low: L::mul(field, x.sum(), scale), high: L::mul(field, x.high, scale) }
    }

    #[inline]
    fn constant(c: u128) -> Self::Constant {
        let half = 8 * L::BYTES as u32;
        let (low, high) = (c & ((1 << half) - 1), c >> half);
        let times_top = scalar::times_top(high as u64, half).into();
        [L::constant(low), L::constant(low ^ high), L::constant(times_top)]
    }

    #[cfg_attr(optimised, inline(always))]
    fn maps<B: ByteField, K: Leaf<B>>(
        products: &[B::Constant; 256],
        c: &Self::Constant,
    ) -> Self::Leaves<K> {
        [
            L::maps::<B, K>(products, &c[0]),
            L::maps::<B, K>(products, &c[1]),
            L::maps::<B, K>(products, &c[2]),
        ]
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale<B: ByteField, K: Leaf<B>>(
        field: B,
        x: Factors<Self, B>,
        c: &Self::Leaves<K>,
    ) -> Planes<Self, B> {
        let high = L::scale::<B, K>(field, x.high, &c[2]);
        let low = L::scale::<B, K>(field, x.low, &c[0]);
        Halves::of_products(low, L::scale::<B, K>(field, x.sum(), &c[1]), high)
    }

    /// Eight planes split into factors would not fit in the registers, so recurse before splitting.
    #[cfg_attr(optimised, inline(always))]
    fn scale_planes<B: ByteField, K: Leaf<B>>(
        field: B,
        x: Planes<Self, B>,
        c: &Self::Leaves<K>,
    ) -> Planes<Self, B> {
        if Self::BYTES < 8 {
            return Self::scale::<B, K>(field, Self::factors(field, x), c);
        } else if const { IS_SHARED && IS_DOWNLOADED } {
            return once!(field, Double::<L>::scale_planes::<B, K>(field, x, c));
        }
        let high = L::scale_planes::<B, K>(field, x.high, &c[2]);
        let low = L::scale_planes::<B, K>(field, x.low, &c[0]);
        Halves::of_products(low, L::scale_planes::<B, K>(field, x.sum(), &c[1]), high)
    }

    #[cfg_attr(optimised, inline(always))]
    fn accumulate<B: ByteField>(
        field: B,
        sums: &mut Self::Leaves<B::Sum>,
        a: Factors<Self, B>,
        b: Factors<Self, B>,
    ) {
        if const { IS_SHARED && IS_DOWNLOADED } {
            return once!(field, Double::<L>::accumulate(field, sums, a, b));
        }
        L::accumulate(field, &mut sums[0], a.low, b.low);
        L::accumulate(field, &mut sums[2], a.high, b.high);
        L::accumulate(field, &mut sums[1], a.sum(), b.sum());
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish<B: ByteField>(field: B, sums: &Self::Leaves<B::Sum>) -> Planes<Self, B> {
        if IS_SHARED {
            return once!(field, Double::<L>::finish(field, sums));
        }
        let high = L::times_top::<B, 1>(field, L::finish(field, &sums[2]));
        Halves::of_products(L::finish(field, &sums[0]), L::finish(field, &sums[1]), high)
    }
}
