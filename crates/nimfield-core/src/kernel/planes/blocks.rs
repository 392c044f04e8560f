//! The lanes: a block is one register for each byte of the type, and is transposed to compute.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::element::Element;
use crate::kernel::cpu::{Cpu, Simd, Vector, sum_of_lanes};
use crate::kernel::lanes::{
    BasisChange, ConstantProducts, Function, Inverse, Lanes, Products, Square, SquareRoot,
};
use crate::kernel::planes::byte_field::{ByteField, Plane};
use crate::kernel::planes::shared::Shared;
use crate::kernel::planes::tower::{Byte, Double, Factors, Forms, Level, Word};
use crate::kernel::planes::transpose::{GROUPINGS, Groupings, from_planes, to_planes};
use crate::types::{Gf64, Nim8, Nim16, Nim32, Nim64, Nim128};

/// A type that is computed in a level of the tower.
pub(crate) trait Tower: Element {
    type Level: Level;
}

impl Tower for Nim8 {
    type Level = Byte;
}

impl Tower for Nim16 {
    type Level = Double<Byte>;
}

impl Tower for Nim32 {
    type Level = Double<Double<Byte>>;
}

impl Tower for Nim64 {
    type Level = Word;
}

impl Tower for Nim128 {
    type Level = Double<Shared<Word>>;
}

/// It changes basis on the way in and out.
impl Tower for Gf64 {
    type Level = Shared<Word>;
}

type Block<T, B> = <<T as Tower>::Level as Level>::Each<Plane<B>>;

#[derive(Clone, Copy)]
pub(crate) struct Planes<B: ByteField> {
    pub(crate) cpu: B::Cpu,
    pub(super) field: B,
    /// As data, the shuffles are not rewritten by the compiler into longer ones.
    pub(super) groupings: Groupings,
}

impl<B: ByteField> Planes<B> {
    pub(crate) const fn new(cpu: B::Cpu, field: B) -> Self {
        Self { cpu, field, groupings: GROUPINGS }
    }

    /// The planes, in Conway's basis.
    #[cfg_attr(optimised, inline(always))]
    fn planes<T: Tower>(self, block: Block<T, B>) -> Block<T, B> {
        let planes = to_planes::<T::Level, _>(self.cpu, &self.groupings, block);
        self.change_if_polynomial::<T>(planes, BasisChange::ToNimbers)
    }

    #[cfg_attr(optimised, inline(always))]
    fn block<T: Tower>(self, planes: Block<T, B>) -> Block<T, B> {
        let planes = self.change_if_polynomial::<T>(planes, BasisChange::ToPolynomials);
        from_planes::<T::Level, _>(self.cpu, planes)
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
    fn forms<T: Tower>(self, block: Block<T, B>) -> Forms<T::Level, B> {
        T::Level::map(
            self.import::<T>(block),
            #[cfg_attr(optimised, inline(always))]
            |x| self.field.forms(x),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn change_if_polynomial<T: Tower>(self, x: Block<T, B>, change: BasisChange) -> Block<T, B> {
        if const { T::IS_NIMBER } {
            return x;
        }
        let mut planes = [self.cpu.broadcast(&[0; 16]); 8];
        T::Level::to_slice(x, &mut planes);
        T::Level::from_slice(&shared_change(self.field, &planes, change))
    }
}

#[cfg_attr(optimised, inline(always))]
fn shared_change<B: ByteField>(field: B, x: &[Plane<B>; 8], change: BasisChange) -> [Plane<B>; 8] {
    field.cpu().compile_once(
        #[cfg_attr(optimised, inline(always))]
        || change_basis(field, x, change),
    )
}

/// Each output plane is a sum of maps of the input planes.
#[cfg_attr(optimised, inline(always))]
fn change_basis<B: ByteField>(field: B, x: &[Plane<B>; 8], change: BasisChange) -> [Plane<B>; 8] {
    let maps = &B::BASIS_BLOCKS[64 * usize::from(change == BasisChange::ToNimbers)..][..64];
    let mut outputs = [field.cpu().broadcast(&[0; 16]); 8];
    for (j, &input) in x.iter().enumerate() {
        let factor = field.factor(input);
        for (i, sum) in outputs.iter_mut().enumerate() {
            *sum = *sum ^ field.scale(factor, &maps[8 * i + j]);
        }
    }
    outputs
}

impl<T: Tower, B: ByteField> Lanes<T> for Planes<B> {
    const REGISTER: usize = Plane::<B>::BYTES;

    type Cpu = B::Cpu;
    type Block = Block<T, B>;
    type Memory = <T::Level as Level>::Memory<<Plane<B> as Vector>::Aligned>;

    #[cfg_attr(optimised, inline(always))]
    fn cpu(self) -> B::Cpu {
        self.cpu
    }

    #[cfg_attr(optimised, inline(always))]
    fn load(self, block: &[T]) -> Block<T, B> {
        T::Level::load(self.cpu, &cast_slice(block)[0])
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
        let zero = self.field.forms(self.cpu.broadcast(&[0; 16]));
        T::Level::leaves(self.field.mul_forms(zero, zero))
    }

    #[cfg_attr(optimised, inline(always))]
    fn accumulate(self, sum: &mut Self::Sum, a: Block<T, B>, b: Block<T, B>) {
        T::Level::accumulate(self.field, sum, self.forms::<T>(a), self.forms::<T>(b));
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish(self, sum: &Self::Sum) -> u128 {
        let mut total = self.cpu.broadcast(&[0; 16]);
        let mut rows = [total; 16];
        T::Level::to_slice(self.export::<T>(T::Level::finish(self.field, sum)), &mut rows);
        for &row in &rows[..size_of::<T>()] {
            total = total ^ row;
        }
        sum_of_lanes(total)
    }
}

impl<T: Tower, B: ByteField> ConstantProducts<T> for Planes<B> {
    type Constant = <T::Level as Level>::Constant;

    #[inline]
    fn prepare(self, c: T) -> Self::Constant {
        T::Level::constant(c.nimber_bits())
    }

    #[cfg_attr(optimised, inline(always))]
    fn scale(self, x: Block<T, B>, c: &Self::Constant) -> Block<T, B> {
        self.block::<T>(T::Level::scale_planes(self.field, self.planes::<T>(x), c))
    }
}

impl<T: Tower, B: ByteField> Function<T, Inverse> for Planes<B> {
    #[cfg_attr(optimised, inline(always))]
    fn apply(self, _: Inverse, x: Block<T, B>) -> Block<T, B> {
        self.export::<T>(T::Level::invert(self.field, self.factors::<T>(x)))
    }
}

impl<T: Tower, B: ByteField> Function<T, Square> for Planes<B> {
    #[cfg_attr(optimised, inline(always))]
    fn apply(self, _: Square, x: Block<T, B>) -> Block<T, B> {
        self.export::<T>(T::Level::square(self.field, self.factors::<T>(x)))
    }
}

impl<T: Tower, B: ByteField> Function<T, SquareRoot> for Planes<B> {
    #[cfg_attr(optimised, inline(always))]
    fn apply(self, _: SquareRoot, x: Block<T, B>) -> Block<T, B> {
        self.export::<T>(T::Level::sqrt(self.field, self.import::<T>(x)))
    }
}

impl<B: ByteField> Function<Nim64, BasisChange> for Planes<B> {
    #[cfg_attr(optimised, inline(always))]
    fn apply(self, change: BasisChange, x: Block<Nim64, B>) -> Block<Nim64, B> {
        let mut planes = [self.cpu.broadcast(&[0; 16]); 8];
        Word::to_slice(self.planes::<Nim64>(x), &mut planes);
        self.block::<Nim64>(Word::from_slice(&change_basis(self.field, &planes, change)))
    }
}
