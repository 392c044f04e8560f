//! Jobs on planes. A polynomial basis takes a change of basis, the kernel of the nimbers, and the
//! change back.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_tables::{LinearMap, linear_maps};

use crate::element::{Element, sum_of_lane};
use crate::kernel::jobs::{
    Constant, Dots, Job, Maps, Product, Products, Scaling, Scalings, Split, Sums, Total,
};
use crate::kernel::lanes::{Inverse, Map, Square, SquareRoot};
use crate::kernel::methods::{Direct, OnPlanes, ViaNimbers};
use crate::kernel::operations::Formula;
use crate::kernel::planes::blocks::{Planes, Tower};
use crate::kernel::planes::byte_field::ByteField;
use crate::kernel::sums::add_assign;
use crate::scratch::{CHUNK_BYTES, Room};
use crate::types::{Gf64, Gf128};

/// Without optimisation, the kernels that this calls take most of a small stack.
const ROOM_BYTES: usize = if cfg!(optimised) { CHUNK_BYTES } else { 1024 };

type Scratch = Room<ROOM_BYTES>;

trait Converted: Element<Nimber: Tower> {
    const CHUNK: usize = ROOM_BYTES / size_of::<Self>();
    /// To the nimbers, and back.
    fn maps() -> [LinearMap<'static>; 2];

    fn enter<'a>(
        field: impl ByteField,
        room: &'a mut Scratch,
        xs: &[Self],
    ) -> &'a mut [Self::Nimber] {
        let nimbers = room.zeros(xs.len());
        Job::new(nimbers, [Some(cast_slice(xs))], Self::maps()[0]).run(Planes::new(field));
        nimbers
    }

    fn leave(field: impl ByteField, out: &mut [Self], nimbers: &mut [Self::Nimber], adds: bool) {
        if adds {
            Job::new(nimbers, [None], Self::maps()[1]).run(Planes::new(field));
            add_assign(cast_slice_mut(out), cast_slice(nimbers));
        } else {
            Job::new(cast_slice_mut(out), [Some(&*nimbers)], Self::maps()[1])
                .run(Planes::new(field));
        }
    }
}

impl Converted for Gf64 {
    fn maps() -> [LinearMap<'static>; 2] {
        [linear_maps::GF_TO_NIM, linear_maps::NIM_TO_GF]
    }
}

impl Converted for Gf128 {
    fn maps() -> [LinearMap<'static>; 2] {
        [linear_maps::GF128_TO_NIM, linear_maps::NIM_TO_GF128]
    }
}

impl<T: Converted> OnPlanes<ViaNimbers> for Products<'_, T> {
    fn on<B: ByteField>(&mut self, field: B) {
        let mut first = Scratch::EMPTY;
        let mut second = Scratch::EMPTY;
        while let len @ 1.. = self.out.len().min(T::CHUNK) {
            let Job { mut out, inputs: [a, b], parameter } = self.split_off(len);
            let out = out.take(len);
            let a = T::enter(field, &mut first, a.unwrap_or(out));
            let b = T::enter(field, &mut second, b.unwrap_or(out));
            Job::new(a, [None, Some(b)], Product::Assign).run(Planes::new(field));
            T::leave(field, out, a, parameter == Product::Add);
        }
    }
}

impl<T: Converted> OnPlanes<ViaNimbers> for Scalings<'_, T> {
    fn on<B: ByteField>(&mut self, field: B) {
        let mut room = Scratch::EMPTY;
        let (form, constant) = self.parameter;
        let c = Constant {
            value: T::Nimber::from_raw_bits(constant.value.nimber_bits()),
            prepared: None,
        };
        while let len @ 1.. = self.out.len().min(T::CHUNK) {
            let Job { mut out, inputs: [xs], .. } = self.split_off(len);
            let out = out.take(len);
            let terms: &mut [T::Nimber] = room.copy_of(cast_slice(xs.unwrap_or(out)));
            if form == Scaling::Fold {
                add_assign(cast_slice_mut(terms), cast_slice(out));
            }
            Job::new(terms, [None], T::maps()[0]).run(Planes::new(field));
            Job::new(terms, [None], (Scaling::Assign, c)).run(Planes::new(field));
            T::leave(field, out, terms, form != Scaling::Assign);
        }
    }
}

impl<T: Converted> OnPlanes<ViaNimbers> for Dots<'_, T> {
    fn on<B: ByteField>(&mut self, field: B) {
        let [Some(a), Some(b)] = self.inputs else { return };
        let mut first = Scratch::EMPTY;
        let mut second = Scratch::EMPTY;
        let lane = 0.into();
        for (a, b) in a.chunks(T::CHUNK).zip(b.chunks(T::CHUNK)) {
            let a = T::enter(field, &mut first, a);
            let inputs = [Some(&*a), Some(&*T::enter(field, &mut second, b))];
            Dots { out: &lane, inputs, parameter: () }.run(Planes::new(field));
        }
        let sum = T::from_nimber_bits(sum_of_lane::<T::Nimber>(lane.get()).raw_bits());
        self.out.set(self.out.get() ^ sum.raw_bits());
    }
}

impl<T: Converted, F: Map> OnPlanes<ViaNimbers> for Maps<'_, T, F>
where
    for<'a> Maps<'a, T::Nimber, F>: OnPlanes<Direct>,
{
    fn on<B: ByteField>(&mut self, field: B) {
        for xs in cast_slice_mut::<_, T::Nimber>(self.out.take(self.out.len())).chunks_mut(T::CHUNK)
        {
            Job::new(xs, [None], T::maps()[0]).run(Planes::new(field));
            OnPlanes::<Direct>::on(&mut Job::new(xs, [None], self.parameter), field);
            Job::new(xs, [None], T::maps()[1]).run(Planes::new(field));
        }
    }
}

macro_rules! direct {
    ($($job:ty $([$($parameters:tt)*])?),+) => {$(
        impl<$($($parameters)*)?> OnPlanes<Direct> for $job {
            #[inline(always)]
            fn on<B: ByteField>(&mut self, field: B) {
                self.run(Planes::new(field));
            }
        }
    )+};
}

direct!(Products<'_, T> [T: Tower], Scalings<'_, T> [T: Tower], Dots<'_, T> [T: Tower], Sums<'_>, Total<'_>);
direct!(Maps<'_, T, Inverse> [T: Tower], Maps<'_, T, Square> [T: Tower], Maps<'_, T, SquareRoot> [T: Tower]);
