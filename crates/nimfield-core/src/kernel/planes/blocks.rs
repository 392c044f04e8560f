//! The byte-plane method: a block has a register for each byte of the type, transposed to compute.

use bytemuck::{bytes_of, bytes_of_mut, cast_slice, cast_slice_mut, from_bytes};
use nimfield_tables::LinearMap;
use nimfield_tables::linear_maps::{GF_TO_NIM, GF128_TO_NIM, NIM_TO_GF, NIM_TO_GF128};

use crate::element::Element;
use crate::kernel::cpu::{Cpu, Simd, Vector, sum_of_lanes};
use crate::kernel::jobs::{self, Constant, Dots, Maps, Scalings, Sums, Total};
use crate::kernel::lanes::{ConstantProducts, Function, Inverse, Lanes, OnCpu, Products};
use crate::kernel::methods::OnPlanes;
use crate::kernel::operations::Formula;
use crate::kernel::planes::byte_field::{ByteField, Held, Leaf, Plane};
use crate::kernel::planes::linear;
use crate::kernel::planes::tower::{Byte, Double, Factors, Level, Pair, Quad, Word};
use crate::kernel::planes::transpose::{Groupings, from_planes, groupings, to_planes};
use crate::types::{Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};

/// A type that is computed in a level of the tower.
pub(crate) trait Tower: Element {
    type Level: Level;
    type Leaf<B: ByteField>: Leaf<B>;
    /// For a polynomial basis, the maps to the nimbers and back.
    const CHANGES: Option<[&LinearMap<'static>; 2]> = None;
}

macro_rules! tower {
    ($($name:ident: $level:ty, $leaf:ty $(, $changes:expr)?;)+) => {$(
        impl Tower for $name {
            type Level = $level;
            type Leaf<B: ByteField> = $leaf;
            $(const CHANGES: Option<[&LinearMap<'static>; 2]> = Some($changes);)?
        }
    )+};
}

tower! {
    Nim8: Byte, Held<B>;
    Nim16: Pair, Held<B>;
    Nim32: Quad, u8;
    Nim64: Word, u8;
    Nim128: Double<Word<true>>, u8;
    Gf64: Word<true>, u8, [&GF_TO_NIM, &NIM_TO_GF];
    Gf128: Double<Word<true>>, u8, [&GF128_TO_NIM, &NIM_TO_GF128];
}

/// Writes `c` into `room` in the form that the plane kernels multiply by.
pub(crate) fn prepare<T: Element>(c: T, room: &mut T::VectorConstant) {
    fn write<U: Tower>(c: u128, room: &mut [u8]) {
        let constant = U::Level::constant(c);
        room[..size_of_val(&constant)].copy_from_slice(bytes_of(&constant));
    }
    let by_size = [write::<Nim8>, write::<Nim16>, write::<Nim32>, write::<Nim64>, write::<Nim128>];
    by_size[size_of::<T>().ilog2() as usize](c.nimber_bits(), bytes_of_mut(room));
}

pub(super) type Block<T, B> = <<T as Tower>::Level as Level>::Each<Plane<B>>;

#[derive(Clone, Copy)]
pub(crate) struct Planes<B> {
    pub(crate) field: B,
    groupings: &'static Groupings,
}

impl<B: ByteField> Planes<B> {
    #[inline(always)]
    pub(crate) fn new(field: B) -> Self {
        Self { field, groupings: groupings() }
    }

    /// The planes, in Conway's basis.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn planes<T: Tower>(self, block: Block<T, B>) -> Block<T, B> {
        let mut planes = to_planes::<T::Level, _>(self.field.cpu(), self.groupings, block);
        if const { !T::IS_NIMBER }
            && let Some([into, _]) = T::CHANGES
        {
            planes = linear::change::<T::Level, B>(self.field, into, &planes);
        }
        planes
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn block<T: Tower>(self, mut planes: Block<T, B>) -> Block<T, B> {
        if const { !T::IS_NIMBER }
            && let Some([_, back]) = T::CHANGES
        {
            planes = linear::change::<T::Level, B>(self.field, back, &planes);
        }
        from_planes::<T::Level, _>(self.field.cpu(), planes)
    }

    /// The planes, in the basis that products work in.
    #[cfg_attr(optimised, inline(always))]
    fn import<T: Tower>(self, block: Block<T, B>) -> Block<T, B> {
        T::Level::map(
            self.planes::<T>(block),
            #[cfg_attr(optimised, inline(always))]
            |x| self.field.import(x),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn export<T: Tower>(self, planes: Block<T, B>) -> Block<T, B> {
        self.block::<T>(T::Level::map(
            planes,
            #[cfg_attr(optimised, inline(always))]
            |x| self.field.export(x),
        ))
    }

    #[cfg_attr(optimised, inline(always))]
    fn factors<T: Tower>(self, block: Block<T, B>) -> Factors<T::Level, B> {
        T::Level::factors(self.field, self.import::<T>(block))
    }

    #[cfg_attr(optimised, inline(always))]
    fn forms<T: Tower>(self, block: Block<T, B>) -> Factors<T::Level, B> {
        T::Level::map(
            self.import::<T>(block),
            #[cfg_attr(optimised, inline(always))]
            |x| self.field.forms(x),
        )
    }
}

impl<B: ByteField> OnCpu for Planes<B> {
    #[inline(always)]
    fn cpu(self) -> impl Cpu {
        self.field.cpu()
    }
}

impl<T: Tower, B: ByteField> Lanes<T> for Planes<B> {
    const REGISTER: usize = Plane::<B>::BYTES;

    type Block = Block<T, B>;
    type Memory = <T::Level as Level>::Memory<<Plane<B> as Vector>::Aligned>;

    #[cfg_attr(optimised, inline(always))]
    fn load(self, block: &[T]) -> Block<T, B> {
        T::Level::load(self.field.cpu(), &cast_slice(block)[0])
    }

    #[cfg_attr(optimised, inline(always))]
    fn store(self, block: &mut [T], x: Block<T, B>) {
        T::Level::store(x, &mut cast_slice_mut(block)[0]);
    }

    #[cfg_attr(optimised, inline(always))]
    fn add(self, a: Block<T, B>, b: Block<T, B>) -> Block<T, B> {
        a ^ b
    }
}

impl<T: Tower, B: ByteField> Products<T> for Planes<B> {
    type Sum = <T::Level as Level>::Leaves<B::Sum>;

    #[cfg_attr(optimised, inline(always))]
    fn mul(self, a: Block<T, B>, b: Block<T, B>) -> Block<T, B> {
        self.export::<T>(T::Level::mul(self.field, self.factors::<T>(a), self.factors::<T>(b)))
    }

    #[cfg_attr(optimised, inline(always))]
    fn empty_sum(self) -> Self::Sum {
        let zero = self.field.forms(self.field.cpu().broadcast(&[0; 16]));
        T::Level::leaves(self.field.mul_forms(zero, zero))
    }

    #[cfg_attr(optimised, inline(always))]
    fn accumulate(self, sum: &mut Self::Sum, a: Block<T, B>, b: Block<T, B>) {
        T::Level::accumulate(self.field, sum, self.forms::<T>(a), self.forms::<T>(b));
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish(self, sum: &Self::Sum) -> u128 {
        sum_of_lanes(T::Level::sum(self.export::<T>(T::Level::finish(self.field, sum))))
    }
}

impl<T: Tower, B: ByteField> ConstantProducts<T> for Planes<B> {
    type Constant = <T::Level as Level>::Leaves<T::Leaf<B>>;

    #[cfg_attr(optimised, inline(always))]
    fn prepare(self, c: Constant<T>) -> Self::Constant {
        let size = size_of::<<T::Level as Level>::Constant>();
        T::Level::maps::<B, T::Leaf<B>>(
            B::SCALES,
            &match c.prepared {
                Some(prepared) => *from_bytes(&bytes_of(&prepared.for_planes)[..size]),
                None => T::Level::constant(c.value.nimber_bits()),
            },
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale(self, x: Block<T, B>, c: &Self::Constant) -> Block<T, B> {
        self.block::<T>(T::Level::scale_planes::<B, T::Leaf<B>>(self.field, self.planes::<T>(x), c))
    }
}

impl<T: Tower, B: ByteField> Function<T, Inverse> for Planes<B> {
    #[cfg_attr(optimised, inline(always))]
    fn apply(self, _: Inverse, x: Block<T, B>) -> Block<T, B> {
        self.export::<T>(T::Level::invert(self.field, self.factors::<T>(x)))
    }
}

macro_rules! on_planes {
    ($($job:ty $(where $T:ident)?),+) => {$(
        impl<$($T: Tower)?> OnPlanes for $job {
            #[inline(always)]
            fn on<B: ByteField>(&mut self, field: B) {
                // With only the job to pass, the table's function is a jump.
                field.cpu().enter(
                    #[cfg_attr(optimised, inline(always))]
                    move || self.compute(Planes::new(field)),
                );
            }
        }
    )+};
}

on_planes!(jobs::Products<'_, T> where T, Scalings<'_, T> where T, Dots<'_, T> where T);
on_planes!(Maps<'_, T, Inverse> where T, Sums<'_>, Total<'_>);
