//! Any map that is linear over GF(2): squares, square roots and changes of basis.
//!
//! Each byte of the result is a sum of maps of the operand's bytes, and a map of bytes is one
//! instruction or two shuffles, whatever it means.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_tables::{LinearMap, linear_maps};

use crate::kernel::cpu::Simd;
use crate::kernel::jobs::{Job, Maps};
use crate::kernel::lanes::{BasisChange, Function, Square, SquareRoot};
use crate::kernel::planes::blocks::{Block, Planes, Tower};
use crate::kernel::planes::byte_field::ByteField;
use crate::kernel::planes::tower::Level;
use crate::types::{Gf64, Nim64};

/// A function of elements of `T` that is a linear map of their bits.
pub(crate) trait Linear<T>: Copy {
    /// The type whose kernel does the work. Its bits need not mean the same.
    type Bits: Tower;

    fn map(self) -> &'static LinearMap;
}

macro_rules! linear {
    ($($function:ty: $of_nimbers:ident, $of_polynomials:ident;)+) => {$(
        impl<T: Tower> Linear<T> for $function {
            type Bits = T;

            fn map(self) -> &'static LinearMap {
                &linear_maps::$of_nimbers
            }
        }

        impl Linear<Gf64> for $function {
            type Bits = Nim64;

            fn map(self) -> &'static LinearMap {
                &linear_maps::$of_polynomials
            }
        }
    )+};
}

linear! {
    Square: SQUARE, SQUARE_GF;
    SquareRoot: SQRT, SQRT_GF;
}

impl Linear<Nim64> for BasisChange {
    type Bits = Nim64;

    fn map(self) -> &'static LinearMap {
        match self {
            Self::ToPolynomials => &linear_maps::NIM_TO_GF,
            Self::ToNimbers => &linear_maps::GF_TO_NIM,
        }
    }
}

#[inline(always)]
pub(crate) fn as_linear_map<'a, T: crate::element::Element, F: Linear<T>>(
    job: &mut Maps<'a, T, F>,
) -> Maps<'a, F::Bits, &'static LinearMap> {
    let out = cast_slice_mut(job.out.take(job.out.len()));
    Job::new(out, [job.inputs[0].map(cast_slice)], job.parameter.map())
}

impl<T: Tower, B: ByteField> Function<T, &'static LinearMap> for Planes<B> {
    const MAY_COPY: bool = size_of::<T>() == size_of::<Gf64>();

    #[cfg_attr(optimised, inline(always))]
    fn apply(self, map: &LinearMap, x: Block<T, B>) -> Block<T, B> {
        let (size, zero) = (size_of::<T>(), self.field.cpu().broadcast(&[0; 16]));
        let (mut inputs, mut outputs) = ([zero; 16], [zero; 16]);
        T::Level::to_slice(self.planes::<T>(x), &mut inputs);
        for (j, &input) in inputs[..size].iter().enumerate() {
            let (factor, column) = (self.field.factor(input), &B::blocks(map)[j]);
            for (i, sum) in outputs[..size].iter_mut().enumerate() {
                // Of a square's blocks two in three are zero. In narrow fields the test is dearer.
                if size <= 2 || map.nonzero[j] >> i & 1 == 1 {
                    *sum = *sum ^ self.field.scale(factor, &column[i]);
                }
            }
        }
        self.block::<T>(T::Level::from_slice(&outputs))
    }
}
