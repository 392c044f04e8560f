//! Any map that is linear over GF(2): squares, square roots and changes of basis.
//!
//! Each byte of the result is a sum of maps of the operand's bytes, and a map of bytes is one
//! instruction or two shuffles, whatever it means.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_tables::{LinearMap, linear_maps};

use crate::element::Element;
use crate::kernel::cpu::Simd;
use crate::kernel::jobs::{Job, Maps};
use crate::kernel::lanes::{BasisChange, Change, Function, Map, Square, SquareRoot};
use crate::kernel::methods::{AsLinear, OnPlanes};
use crate::kernel::operations::Formula;
use crate::kernel::planes::blocks::{Block, Planes, Tower};
use crate::kernel::planes::byte_field::ByteField;
use crate::kernel::planes::tower::Level;

/// A function of nimbers that is a linear map of their bits.
pub(crate) trait Linear: Map {
    /// Whether the map is a fixed 16 by 16 matrix of byte maps, most of which are zero.
    const IS_SPARSE: bool = true;

    fn map(&self) -> LinearMap<'_>;
}

impl Linear for Square {
    #[inline(always)]
    fn map(&self) -> LinearMap<'_> {
        linear_maps::SQUARE
    }
}

impl Linear for SquareRoot {
    #[inline(always)]
    fn map(&self) -> LinearMap<'_> {
        linear_maps::SQRT
    }
}

impl Linear for LinearMap<'_> {
    const IS_SPARSE: bool = false;

    #[inline(always)]
    fn map(&self) -> LinearMap<'_> {
        *self
    }
}

/// A linear function that reads or writes another basis. All of one width share a kernel.
pub(crate) trait Dense<'a>: Copy {
    fn map(self) -> LinearMap<'a>;
}

impl Dense<'static> for Square {
    fn map(self) -> LinearMap<'static> {
        linear_maps::SQUARE_GF
    }
}

impl Dense<'static> for SquareRoot {
    fn map(self) -> LinearMap<'static> {
        linear_maps::SQRT_GF
    }
}

impl Dense<'static> for BasisChange {
    fn map(self) -> LinearMap<'static> {
        match self {
            Self::ToPolynomials => linear_maps::NIM_TO_GF,
            Self::ToNimbers => linear_maps::GF_TO_NIM,
        }
    }
}

impl<'a, T: Element> Dense<'a> for Change<'a, T> {
    fn map(self) -> LinearMap<'a> {
        self.map
    }
}

impl<'a, T: Element<Nimber: Tower>, F: Dense<'a>> OnPlanes<AsLinear> for Maps<'_, T, F> {
    #[inline(always)]
    fn on<B: ByteField>(&mut self, field: B) {
        let out: &mut [T::Nimber] = cast_slice_mut(self.out.take(self.out.len()));
        Job::new(out, [self.inputs[0].map(cast_slice)], self.parameter.map())
            .run(Planes::new(field));
    }
}

impl<T: Tower, B: ByteField, F: Linear> Function<T, F> for Planes<B> {
    const MAY_COPY: bool = !F::IS_SPARSE;

    #[cfg_attr(optimised, inline(always))]
    fn apply(self, function: F, x: Block<T, B>) -> Block<T, B> {
        // Unlike a loop, a walk over the tower is always unrolled.
        const PLACES: [usize; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let (map, zero) = (function.map(), self.field.cpu().broadcast(&[0; 16]));
        let side = if F::IS_SPARSE { 16 } else { size_of::<T>() };
        let blocks = &B::blocks(map)[..side * side];
        let mut factors = [self.field.factor(zero); 16];
        T::Level::to_slice(T::Level::factors(self.field, self.planes::<T>(x)), &mut factors);
        self.block::<T>(T::Level::map(
            T::Level::from_slice(&PLACES),
            #[cfg_attr(optimised, inline(always))]
            |i| {
                let terms = T::Level::map(
                    T::Level::from_slice(&PLACES),
                    #[cfg_attr(optimised, inline(always))]
                    |j| match !F::IS_SPARSE || map.matrices[side * j + i] != 0 {
                        true => self.field.scale(factors[j], &blocks[side * j + i]),
                        false => zero,
                    },
                );
                T::Level::sum(terms)
            },
        ))
    }
}
