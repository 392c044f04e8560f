//! `Gf64` on planes: a change of basis, the kernel of `Nim64`, and the change back.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::arch::native::PlaneSet;
use crate::element::sum_of_lane;
use crate::kernel::jobs::{Constant, Dots, Job, Maps, Product, Products, Scaling, Scalings, Split};
use crate::kernel::lanes::{BasisChange, Inverse};
use crate::kernel::planes::linear::as_linear_map;
use crate::kernel::sums::add_assign;
use crate::scratch::{Scratch, chunk_len};
use crate::types::{Gf64, Nim64};

const CHUNK: usize = chunk_len::<Gf64>();

pub(crate) trait ViaNimbers {
    fn via_nimbers(&mut self, set: PlaneSet);
}

#[cfg_attr(on_demand, inline)]
fn change(set: PlaneSet, out: &mut [Nim64], xs: Option<&[Nim64]>, change: BasisChange) {
    set.run(&mut as_linear_map(&mut Job::new(out, [xs], change)));
}

#[cfg_attr(on_demand, inline)]
fn enter<'a>(set: PlaneSet, room: &'a mut Scratch, xs: &[Gf64]) -> &'a mut [Nim64] {
    let nimbers = room.zeros(xs.len());
    change(set, nimbers, Some(cast_slice(xs)), BasisChange::ToNimbers);
    nimbers
}

#[cfg_attr(on_demand, inline)]
fn leave(set: PlaneSet, out: &mut [Gf64], nimbers: &mut [Nim64], adds: bool) {
    if adds {
        change(set, nimbers, None, BasisChange::ToPolynomials);
        add_assign(cast_slice_mut(out), cast_slice(nimbers));
    } else {
        change(set, cast_slice_mut(out), Some(nimbers), BasisChange::ToPolynomials);
    }
}

impl ViaNimbers for Products<'_, Gf64> {
    #[cfg_attr(on_demand, inline)]
    fn via_nimbers(&mut self, set: PlaneSet) {
        let (mut first, mut second) = (Scratch::EMPTY, Scratch::EMPTY);
        while let len @ 1.. = self.out.len().min(CHUNK) {
            let Job { mut out, inputs: [a, b], parameter } = self.split_off(len);
            let out = out.take(len);
            let a = enter(set, &mut first, a.unwrap_or(out));
            let b = enter(set, &mut second, b.unwrap_or(out));
            set.run(&mut Job::new(a, [None, Some(b)], Product::Assign));
            leave(set, out, a, parameter == Product::Add);
        }
    }
}

impl ViaNimbers for Scalings<'_, Gf64> {
    #[cfg_attr(on_demand, inline)]
    fn via_nimbers(&mut self, set: PlaneSet) {
        let (mut room, (form, constant)) = (Scratch::EMPTY, self.parameter);
        let c = Constant { value: Nim64::from(constant.value), prepared: None };
        while let len @ 1.. = self.out.len().min(CHUNK) {
            let Job { mut out, inputs: [xs], .. } = self.split_off(len);
            let out = out.take(len);
            let terms: &mut [Nim64] = room.copy_of(cast_slice(xs.unwrap_or(out)));
            if form == Scaling::Fold {
                add_assign(cast_slice_mut(terms), cast_slice(out));
            }
            change(set, terms, None, BasisChange::ToNimbers);
            set.run(&mut Job::new(terms, [None], (Scaling::Assign, c)));
            leave(set, out, terms, form != Scaling::Assign);
        }
    }
}

impl ViaNimbers for Dots<'_, Gf64> {
    #[cfg_attr(on_demand, inline)]
    fn via_nimbers(&mut self, set: PlaneSet) {
        let [Some(a), Some(b)] = self.inputs else { return };
        let (mut first, mut second, lane) = (Scratch::EMPTY, Scratch::EMPTY, 0.into());
        for (a, b) in a.chunks(CHUNK).zip(b.chunks(CHUNK)) {
            let inputs = [Some(&*enter(set, &mut first, a)), Some(&*enter(set, &mut second, b))];
            set.run(&mut Dots { out: &lane, inputs, parameter: () });
        }
        let sum = Gf64::from(sum_of_lane::<Nim64>(lane.get()));
        self.out.set(self.out.get() ^ u128::from(sum.get()));
    }
}

impl ViaNimbers for Maps<'_, Gf64, Inverse> {
    #[cfg_attr(on_demand, inline)]
    fn via_nimbers(&mut self, set: PlaneSet) {
        for xs in cast_slice_mut(self.out.take(self.out.len())).chunks_mut(CHUNK) {
            change(set, xs, None, BasisChange::ToNimbers);
            set.run(&mut Job::new(xs, [None], Inverse));
            change(set, xs, None, BasisChange::ToPolynomials);
        }
    }
}
