//! A level of the tower as subroutines.
//!
//! `Nim128` takes three 64-bit products, which share one copy of their thousand instructions.

use core::marker::PhantomData;

use bytemuck::Pod;

use crate::kernel::cpu::{Bytes, Cpu, Simd, Vector};
use crate::kernel::planes::byte_field::{Additive, ByteField, Halves, Leaf};
use crate::kernel::planes::tower::{Factors, Forms, Level, Planes};

pub(crate) struct Shared<L>(PhantomData<L>);

impl<L: Level> Level for Shared<L> {
    const BYTES: usize = L::BYTES;
    type Each<T: Additive> = L::Each<T>;
    type Leaves<T: Copy> = L::Leaves<T>;
    type Constant = L::Constant;
    type Memory<T: Pod> = L::Memory<T>;

    #[cfg_attr(optimised, inline(always))]
    fn load<C: Simd>(cpu: C, bytes: &Self::Memory<Bytes<C>>) -> Self::Each<C::Vector> {
        L::load(cpu, bytes)
    }

    #[cfg_attr(optimised, inline(always))]
    fn store<V: Vector>(x: Self::Each<V>, bytes: &mut Self::Memory<V::Bytes>) {
        L::store(x, bytes);
    }

    #[cfg_attr(optimised, inline(always))]
    fn zip<const UNIT: usize, V: Vector>(
        a: Self::Each<V>,
        b: Self::Each<V>,
    ) -> Halves<Self::Each<V>> {
        L::zip::<UNIT, V>(a, b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn zip_round<const UNIT: usize, V: Vector>(x: Self::Each<V>) -> Self::Each<V> {
        L::zip_round::<UNIT, V>(x)
    }

    #[cfg_attr(optimised, inline(always))]
    fn from_slice<T: Additive>(values: &[T]) -> L::Each<T> {
        L::from_slice(values)
    }

    #[cfg_attr(optimised, inline(always))]
    fn to_slice<T: Additive>(x: L::Each<T>, values: &mut [T]) {
        L::to_slice(x, values);
    }

    #[cfg_attr(optimised, inline(always))]
    fn map<T: Additive, U: Additive>(x: L::Each<T>, f: impl Fn(T) -> U + Copy) -> L::Each<U> {
        L::map(x, f)
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<T: Additive>(x: L::Each<T>) -> T {
        L::sum(x)
    }

    #[cfg_attr(optimised, inline(always))]
    fn leaves<T: Copy>(value: T) -> L::Leaves<T> {
        L::leaves(value)
    }

    #[inline]
    fn constant(c: u128) -> L::Constant {
        L::constant(c)
    }

    #[inline]
    fn maps<B: ByteField, K: Leaf<B>>(
        products: &[B::Constant; 256],
        c: &L::Constant,
    ) -> L::Leaves<K> {
        L::maps::<B, K>(products, c)
    }

    #[cfg_attr(optimised, inline(always))]
    fn mul<B: ByteField>(field: B, a: Factors<L, B>, b: Factors<L, B>) -> Planes<L, B> {
        field.cpu().compile_once(
            #[inline(always)]
            || L::mul(field, a, b),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn times_top<B: ByteField, const POWER: usize>(field: B, x: Planes<L, B>) -> Planes<L, B> {
        field.cpu().compile_once(
            #[inline(always)]
            || L::times_top::<B, POWER>(field, x),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn square<B: ByteField>(field: B, x: Factors<L, B>) -> Planes<L, B> {
        field.cpu().compile_once(
            #[inline(always)]
            || L::square(field, x),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn invert<B: ByteField>(field: B, x: Factors<L, B>) -> Planes<L, B> {
        field.cpu().compile_once(
            #[inline(always)]
            || L::invert(field, x),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale<B: ByteField, K: Leaf<B>>(
        field: B,
        x: Factors<L, B>,
        c: &L::Leaves<K>,
    ) -> Planes<L, B> {
        L::scale::<B, K>(field, x, c)
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale_planes<B: ByteField, K: Leaf<B>>(
        field: B,
        x: Planes<L, B>,
        c: &L::Leaves<K>,
    ) -> Planes<L, B> {
        field.cpu().compile_once(
            #[inline(always)]
            || L::scale_planes::<B, K>(field, x, c),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn accumulate<B: ByteField>(
        field: B,
        sums: &mut L::Leaves<B::Sum>,
        a: Forms<L, B>,
        b: Forms<L, B>,
    ) {
        field.cpu().compile_once(
            #[inline(always)]
            || L::accumulate(field, sums, a, b),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish<B: ByteField>(field: B, sums: &L::Leaves<B::Sum>) -> Planes<L, B> {
        field.cpu().compile_once(
            #[inline(always)]
            || L::finish(field, sums),
        )
    }
}
