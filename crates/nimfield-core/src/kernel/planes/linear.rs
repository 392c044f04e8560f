//! Any map that is linear over GF(2): squares, square roots and changes of basis.
//!
//! Each byte of the result is a sum of maps of the operand's bytes, and a map of bytes is one
//! instruction or two shuffles, whatever it means.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_tables::{LinearMap, linear_maps};

use crate::element::Element;
use crate::kernel::cpu::Simd;
use crate::kernel::jobs::{Job, Maps};
use crate::kernel::lanes::{Change, Function, Map, Square, SquareRoot};
use crate::kernel::methods::OnPlanes;
use crate::kernel::operations::Formula;
use crate::kernel::planes::blocks::{Block, Planes, Tower};
use crate::kernel::planes::byte_field::ByteField;
use crate::kernel::planes::tower::{self, Level, once};

/// A function that is a linear map of the bits.
pub(crate) trait Linear: Map {
    /// The map among nimbers, if it is a fixed 16 by 16 matrix of byte maps. Most of those are zero.
    const SPARSE: Option<LinearMap<'static>> = None;

    /// The map in any other case.
    fn map<T: Element>(&self) -> LinearMap<'_>;
}

impl Linear for Square {
    const SPARSE: Option<LinearMap<'static>> = Some(linear_maps::SQUARE);

    #[inline(always)]
    fn map<T: Element>(&self) -> LinearMap<'_> {
        if T::WIDTH == 64 { linear_maps::SQUARE_GF } else { linear_maps::SQUARE_GF128 }
    }
}

impl Linear for SquareRoot {
    const SPARSE: Option<LinearMap<'static>> = Some(linear_maps::SQRT);

    #[inline(always)]
    fn map<T: Element>(&self) -> LinearMap<'_> {
        if T::WIDTH == 64 { linear_maps::SQRT_GF } else { linear_maps::SQRT_GF128 }
    }
}

impl<U: Element> Linear for Change<'_, U> {
    #[inline(always)]
    fn map<T: Element>(&self) -> LinearMap<'_> {
        self.map
    }
}

impl Linear for LinearMap<'_> {
    #[inline(always)]
    fn map<T: Element>(&self) -> LinearMap<'_> {
        *self
    }
}

impl<T: Tower<Nimber: Tower>, F: Linear> OnPlanes for Maps<'_, T, F> {
    #[inline(always)]
    fn on<B: ByteField>(&mut self, field: B) {
        if const { F::SPARSE.is_some() && T::IS_NIMBER } {
            return self.run(Planes::new(field));
        }
        // All other maps of one width share a kernel.
        let out: &mut [T::Nimber] = cast_slice_mut(self.out.take(self.out.len()));
        Job::new(out, [self.inputs[0].map(cast_slice)], self.parameter.map::<T>())
            .run(Planes::new(field));
    }
}

impl<T: Tower, B: ByteField, F: Linear> Function<T, F> for Planes<B> {
    const MAY_COPY: bool = F::SPARSE.is_none();

    #[cfg_attr(optimised, inline(always))]
    fn apply(self, function: F, x: Block<T, B>) -> Block<T, B> {
        let (map, planes) = (F::SPARSE.unwrap_or_else(|| function.map::<T>()), self.planes::<T>(x));
        self.block::<T>(apply::<T::Level, B, F>(self.field, map, &planes))
    }
}

/// A change of basis inside another formula, as a subroutine.
#[cfg_attr(optimised, inline(always))]
pub(super) fn change<L: Level, B: ByteField>(
    field: B,
    map: &LinearMap,
    x: &tower::Planes<L, B>,
) -> tower::Planes<L, B> {
    once!(field, apply::<L, B, LinearMap>(field, *map, x))
}

#[cfg_attr(optimised, inline(always))]
fn apply<L: Level, B: ByteField, F: Linear>(
    field: B,
    map: LinearMap,
    x: &tower::Planes<L, B>,
) -> tower::Planes<L, B> {
    let (side, zero) =
        (if F::SPARSE.is_some() { 16 } else { L::BYTES }, field.cpu().broadcast(&[0; 16]));
    let blocks = &B::blocks(map)[..side * side];
    let mut factors = [field.factor(zero); 16];
    L::for_each(*x, 0, &mut |j, plane| factors[j] = field.factor(plane));
    L::from_fn(
        0,
        #[cfg_attr(optimised, inline(always))]
        |i| {
            L::sum(L::from_fn(
                0,
                #[cfg_attr(optimised, inline(always))]
                |j| match const { &nonzero_blocks(F::SPARSE) }[16 * j + i] {
                    true => field.scale(factors[j], &blocks[side * j + i]),
                    false => zero,
                },
            ))
        },
    )
}

const fn nonzero_blocks(map: Option<LinearMap>) -> [bool; 256] {
    let (mut blocks, mut i) = ([true; 256], 0);
    while let (Some(map), ..256) = (map, i) {
        let [low, high] = map.shuffles[i];
        (blocks[i], i) = (u128::from_ne_bytes(low) | u128::from_ne_bytes(high) != 0, i + 1);
    }
    blocks
}
