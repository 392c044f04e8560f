//! A level of the tower as subroutines.
//!
//! `Nim128` takes three 64-bit products, which share one copy of their thousand instructions.

use core::marker::PhantomData;

use bytemuck::Pod;

use crate::kernel::cpu::{Bytes, Cpu, Simd, Vector, align_spills};
use crate::kernel::planes::byte_field::{Additive, ByteField, Halves, Leaf};
use crate::kernel::planes::tower::{Factors, Forms, Level, Planes};

pub(crate) struct Shared<L>(PhantomData<L>);

/// Methods that only call `L`'s. With `once`, all callers share one copy of that call.
macro_rules! delegate {
    ($($name:ident[$($generics:tt)*] $operands:tt $(-> $result:ty)? = $call:expr $(, once on $field:ident)?;)+) => {$(
        #[cfg_attr(optimised, inline(always))]
        fn $name<$($generics)*> $operands $(-> $result)? {
            delegate!(@ $call $(, $field)?)
        }
    )+};
    (@ $call:expr) => { $call };
    (@ $call:expr, $field:ident) => {
        $field.cpu().compile_once(#[inline(always)] || {
            align_spills();
            $call
        })
    };
}

impl<L: Level> Level for Shared<L> {
    const BYTES: usize = L::BYTES;
    type Each<T: Additive> = L::Each<T>;
    type Leaves<T: Copy> = L::Leaves<T>;
    type Constant = L::Constant;
    type Memory<T: Pod> = L::Memory<T>;

    delegate! {
        load[C: Simd](cpu: C, bytes: &Self::Memory<Bytes<C>>) -> L::Each<C::Vector> = L::load(cpu, bytes);
        store[V: Vector](x: L::Each<V>, bytes: &mut Self::Memory<V::Bytes>) = L::store(x, bytes);
        zip[const UNIT: usize, V: Vector](a: L::Each<V>, b: L::Each<V>) -> Halves<L::Each<V>> =
            L::zip::<UNIT, V>(a, b);
        zip_round[const UNIT: usize, V: Vector](x: L::Each<V>) -> L::Each<V> = L::zip_round::<UNIT, V>(x);
        from_slice[T: Additive](values: &[T]) -> L::Each<T> = L::from_slice(values);
        to_slice[T: Additive](x: L::Each<T>, values: &mut [T]) = L::to_slice(x, values);
        map[T: Additive, U: Additive](x: L::Each<T>, f: impl Fn(T) -> U + Copy) -> L::Each<U> = L::map(x, f);
        sum[T: Additive](x: L::Each<T>) -> T = L::sum(x);
        leaves[T: Copy](value: T) -> L::Leaves<T> = L::leaves(value);
        constant[](c: u128) -> L::Constant = L::constant(c);
        maps[B: ByteField, K: Leaf<B>](products: &[B::Constant; 256], c: &L::Constant) -> L::Leaves<K> =
            L::maps::<B, K>(products, c);
        scale[B: ByteField, K: Leaf<B>](field: B, x: Factors<L, B>, c: &L::Leaves<K>) -> Planes<L, B> =
            L::scale::<B, K>(field, x, c);

        mul[B: ByteField](field: B, a: Factors<L, B>, b: Factors<L, B>) -> Planes<L, B> =
            L::mul(field, a, b), once on field;
        times_top[B: ByteField, const POWER: usize](field: B, x: Planes<L, B>) -> Planes<L, B> =
            L::times_top::<B, POWER>(field, x), once on field;
        square[B: ByteField](field: B, x: Factors<L, B>) -> Planes<L, B> = L::square(field, x), once on field;
        invert[B: ByteField](field: B, x: Factors<L, B>) -> Planes<L, B> = L::invert(field, x), once on field;
        scale_planes[B: ByteField, K: Leaf<B>](field: B, x: Planes<L, B>, c: &L::Leaves<K>) -> Planes<L, B> =
            L::scale_planes::<B, K>(field, x, c);
        accumulate[B: ByteField](field: B, sums: &mut L::Leaves<B::Sum>, a: Forms<L, B>, b: Forms<L, B>) =
            L::accumulate(field, sums, a, b);
        finish[B: ByteField](field: B, sums: &L::Leaves<B::Sum>) -> Planes<L, B> =
            L::finish(field, sums), once on field;
    }
}
