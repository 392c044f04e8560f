//! A polynomial basis on planes: a change of basis, the kernel of the nimbers, and the change back.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_tables::{LinearMap, linear_maps};

use crate::arch::native::PlaneSet;
use crate::element::{Element, sum_of_lane};
use crate::kernel::jobs::{Constant, Dots, Job, Maps, Product, Products, Scaling, Scalings, Split};
use crate::kernel::lanes::{Inverse, Square, SquareRoot};
use crate::kernel::sums::add_assign;
use crate::scratch::{CHUNK_BYTES, Room};
use crate::types::{Gf64, Gf128, Nim64, Nim128};

/// Without optimisation, the kernels that this calls take most of a small stack.
const ROOM_BYTES: usize = if cfg!(optimised) { CHUNK_BYTES } else { 1024 };

type Scratch = Room<ROOM_BYTES>;

pub(crate) trait ViaNimbers {
    fn via_nimbers(&mut self, set: PlaneSet);
}

/// A macro, since `PlaneSet::run` accepts concrete job types that no generic bound covers.
macro_rules! via_nimbers {
    ($T:ident as $N:ident, $into:ident, $back:ident, $($function:ident),+) => {
        const _: () = {
            const CHUNK: usize = ROOM_BYTES / size_of::<$T>();

            #[cfg_attr(on_demand, inline)]
            fn change(set: PlaneSet, out: &mut [$N], xs: Option<&[$N]>, map: LinearMap) {
                set.run(&mut Job::new(out, [xs], map));
            }

            #[cfg_attr(on_demand, inline)]
            fn enter<'a>(set: PlaneSet, room: &'a mut Scratch, xs: &[$T]) -> &'a mut [$N] {
                let nimbers = room.zeros(xs.len());
                change(set, nimbers, Some(cast_slice(xs)), linear_maps::$into);
                nimbers
            }

            #[cfg_attr(on_demand, inline)]
            fn leave(set: PlaneSet, out: &mut [$T], nimbers: &mut [$N], adds: bool) {
                if adds {
                    change(set, nimbers, None, linear_maps::$back);
                    add_assign(cast_slice_mut(out), cast_slice(nimbers));
                } else {
                    change(set, cast_slice_mut(out), Some(nimbers), linear_maps::$back);
                }
            }

            impl ViaNimbers for Products<'_, $T> {
                #[cfg_attr(on_demand, inline)]
                fn via_nimbers(&mut self, set: PlaneSet) {
                    let mut first = Scratch::EMPTY;
                    let mut second = Scratch::EMPTY;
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

            impl ViaNimbers for Scalings<'_, $T> {
                #[cfg_attr(on_demand, inline)]
                fn via_nimbers(&mut self, set: PlaneSet) {
                    let mut room = Scratch::EMPTY;
                    let (form, constant) = self.parameter;
                    let c = Constant { value: $N::from(constant.value), prepared: None };
                    while let len @ 1.. = self.out.len().min(CHUNK) {
                        let Job { mut out, inputs: [xs], .. } = self.split_off(len);
                        let out = out.take(len);
                        let terms: &mut [$N] = room.copy_of(cast_slice(xs.unwrap_or(out)));
                        if form == Scaling::Fold {
                            add_assign(cast_slice_mut(terms), cast_slice(out));
                        }
                        change(set, terms, None, linear_maps::$into);
                        set.run(&mut Job::new(terms, [None], (Scaling::Assign, c)));
                        leave(set, out, terms, form != Scaling::Assign);
                    }
                }
            }

            impl ViaNimbers for Dots<'_, $T> {
                #[cfg_attr(on_demand, inline)]
                fn via_nimbers(&mut self, set: PlaneSet) {
                    let [Some(a), Some(b)] = self.inputs else { return };
                    let mut first = Scratch::EMPTY;
                    let mut second = Scratch::EMPTY;
                    let lane = 0.into();
                    for (a, b) in a.chunks(CHUNK).zip(b.chunks(CHUNK)) {
                        let a = enter(set, &mut first, a);
                        let inputs = [Some(&*a), Some(&*enter(set, &mut second, b))];
                        set.run(&mut Dots { out: &lane, inputs, parameter: () });
                    }
                    let sum = $T::from(sum_of_lane::<$N>(lane.get()));
                    self.out.set(self.out.get() ^ sum.raw_bits());
                }
            }

            $(impl ViaNimbers for Maps<'_, $T, $function> {
                #[cfg_attr(on_demand, inline)]
                fn via_nimbers(&mut self, set: PlaneSet) {
                    for xs in cast_slice_mut(self.out.take(self.out.len())).chunks_mut(CHUNK) {
                        change(set, xs, None, linear_maps::$into);
                        set.run(&mut Job::new(xs, [None], $function));
                        change(set, xs, None, linear_maps::$back);
                    }
                }
            })+
        };
    };
}

via_nimbers!(Gf64 as Nim64, GF_TO_NIM, NIM_TO_GF, Inverse);
via_nimbers!(Gf128 as Nim128, GF128_TO_NIM, NIM_TO_GF128, Inverse, Square, SquareRoot);
