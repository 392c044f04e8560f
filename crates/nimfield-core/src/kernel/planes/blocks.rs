//! Between blocks of elements in memory and byte planes in registers.
//!
//! Number a byte by its register and its place in a lane. A round of zips rotates those bits: the
//! top bit of the place moves into the register number. Which element stands where in a plane
//! does not matter, so long as the way back undoes it.

use core::hint::black_box;

use bytemuck::{cast_slice, cast_slice_mut};

use super::tower::{Level, Tower};
use super::{ByteField, Plane};
use crate::kernel::vector::{Shuffle, Simd, Vector, sum_of_elements};

/// The most planes of any element.
const MAX_PLANES: usize = 8;

/// One value for each byte of `T`.
type Bytes<T, V> = <<T as Tower>::Level as Level>::Each<V>;

#[derive(Clone, Copy)]
pub(super) struct Blocks<B: ByteField, T> {
    field: B,
    grouping: Plane<B>,
    element: core::marker::PhantomData<T>,
}

impl<B: ByteField, T: Tower> Blocks<B, T> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new(field: B) -> Self {
        let grouping = field.cpu().broadcast(&const { grouping(size_of::<T>()) });
        // Hidden, the shuffle is not rewritten into a longer one. Passing a register through memory
        // also aligns the stack frame, so that no spill straddles two cache lines.
        let grouping = if size_of::<T>() > 1 { black_box(grouping) } else { grouping };
        Self { field, grouping, element: core::marker::PhantomData }
    }

    /// The planes, in Conway's basis.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn load(self, block: &[T]) -> Bytes<T, Plane<B>> {
        let (cpu, bytes) = (self.field.cpu(), cast_slice(block));
        let mut rows = [self.grouping; MAX_PLANES];
        for i in 0..size_of::<T>() {
            let row = cpu.load(&bytes[i * Plane::<B>::BYTES..]);
            rows[i] = if size_of::<T>() > 1 { cpu.shuffle(row, self.grouping) } else { row };
        }
        T::Level::from_slice(&match size_of::<T>() {
            2 => zip_rounds::<8, _>(rows, 2),
            4 => zip_rounds::<4, _>(rows, 4),
            8 => zip_rounds::<2, _>(rows, 8),
            _ => rows,
        })
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn factors(self, block: &[T]) -> Bytes<T, B::Factor> {
        T::Level::map(
            self.load(block),
            #[inline(always)]
            |x| self.field.factor(self.field.import(x)),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn forms(self, block: &[T]) -> Bytes<T, B::Forms> {
        T::Level::map(
            self.load(block),
            #[inline(always)]
            |x| self.field.forms(self.field.import(x)),
        )
    }

    /// Back from the basis of `factors` and `forms` to Conway's.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn export(self, planes: Bytes<T, Plane<B>>) -> Bytes<T, Plane<B>> {
        T::Level::map(
            planes,
            #[inline(always)]
            |x| self.field.export(x),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn store(self, block: &mut [T], planes: Bytes<T, Plane<B>>) {
        let (rows, bytes) = (self.rows(planes), cast_slice_mut(block));
        for i in 0..size_of::<T>() {
            rows[i].store(&mut bytes[i * Plane::<B>::BYTES..]);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add(self, block: &mut [T], planes: Bytes<T, Plane<B>>) {
        let (rows, bytes) = (self.rows(planes), cast_slice_mut(block));
        for i in 0..size_of::<T>() {
            let bytes = &mut bytes[i * Plane::<B>::BYTES..];
            (rows[i] ^ self.field.cpu().load(bytes)).store(bytes);
        }
    }

    /// The sum of the block's elements.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn sum(self, planes: Bytes<T, Plane<B>>) -> T {
        let rows = self.rows(planes);
        let mut sum = rows[0];
        for &row in &rows[1..size_of::<T>()] {
            sum = sum ^ row;
        }
        sum_of_elements(sum)
    }

    /// The first registers hold the elements, in the order that they were loaded in.
    #[cfg_attr(optimised, inline(always))]
    fn rows(self, planes: Bytes<T, Plane<B>>) -> [Plane<B>; MAX_PLANES] {
        let mut rows = [self.grouping; MAX_PLANES];
        T::Level::to_slice(planes, &mut rows);
        zip_rounds::<1, _>(rows, size_of::<T>())
    }
}

#[cfg_attr(optimised, inline(always))]
fn zip_rounds<const UNIT: usize, V: Vector>(
    mut rows: [V; MAX_PLANES],
    count: usize,
) -> [V; MAX_PLANES] {
    for _ in 0..count.ilog2() {
        let old = rows;
        for i in 0..count / 2 {
            [rows[2 * i], rows[2 * i + 1]] = old[i].zip::<UNIT>(old[i + count / 2]);
        }
    }
    rows
}

/// The shuffle that brings together the first bytes of a lane's elements, then the second, ...
const fn grouping(element_bytes: usize) -> [u8; 16] {
    let elements = 16 / element_bytes;
    let (mut order, mut i) = ([0; 16], 0);
    while i < 16 {
        order[i] = (i % elements * element_bytes + i / elements) as u8;
        i += 1;
    }
    order
}
