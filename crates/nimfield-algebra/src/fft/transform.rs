//! The one transform, under polynomials and codes alike.
//!
//! On a group of points, low + W high is low + twiddle * high on the first half, and that plus high
//! on the second. Each pass over memory does several such layers. The recursion goes depth first,
//! so that a *tile*, a part that fits in the first-level cache, is finished while it is cached.
//!
//! A *limb* is a part of an element, just wide enough to hold a twiddle, which multiplies it alone.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use arrayvec::ArrayVec;
use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_bulk::threads;
use nimfield_core::internal::{
    self, Direction, Layers, Passes, Twiddles, Work, is_nimber, most_layers,
};
use nimfield_core::{Backend, Field, Nim8, Nim16, Nim32};
use nimfield_tables::{LinearMap, TWIDDLES, TWIDDLES_GF};

use super::padding::copy_rows;
use crate::aligned::Aligned;

/// Half of a first-level cache.
pub const TILE_BYTES: usize = 16 << 10;
/// A few elements of fewer bytes are faster without the vector kernels.
const LEAST_BYTES: usize = 128;
/// From this level up, butterfly partners are whole blocks apart for any row length.
const PADDED_LEVELS: u32 = 6;
/// So many bytes take milliseconds, and need no checkpoint among their passes.
const UNCHECKED_BYTES: usize = 16 << 20;

/// Transforms one column of nimbers, on the points from `position` on.
pub(crate) fn transform<T: Field>(
    backend: Backend,
    xs: &mut [T],
    position: usize,
    direction: Direction,
) {
    Transform::new(backend, 1, direction).run(xs, position as u32);
}

/// An additive transform on rows of one width.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations)]
pub struct Transform<'a, T> {
    backend: Backend,
    /// The vector kernels, where the back end has any for this field.
    pub passes: Option<&'static dyn Passes>,
    /// Those of the points in use.
    pub twiddles: Twiddles<'a>,
    /// As in [`Layers`].
    pub products: Option<LinearMap<'static>>,
    /// The integer of what is added to every point.
    pub offset: u128,
    /// The elements at each point.
    width: usize,
    direction: Direction,
    /// The limb size for which the data are now transposed to planes, or 1 if they are not.
    pub planes: usize,
    element: PhantomData<T>,
}

impl<T: Field> Transform<'_, T> {
    /// On the points 0, 1, 2, ...
    pub fn new(backend: Backend, width: usize, direction: Direction) -> Self {
        let of_bits = if const { is_nimber::<T>() } {
            &TWIDDLES
        } else {
            &TWIDDLES_GF[T::BITS as usize / 128]
        };
        let (passes, twiddles) =
            (internal::passes::<T>(backend), Twiddles { of_bits, of_offset: None });
        Self {
            backend,
            passes,
            twiddles,
            products: None,
            offset: 0,
            width,
            direction,
            planes: 1,
            element: PhantomData,
        }
    }

    /// Transforms `xs` as the block at `position`.
    pub fn run(&self, xs: &mut [T], position: u32) {
        let has_many_rows = xs.len() >= 8 * self.width && size_of_val(xs) >= 16;
        let passes = self.passes.filter(|_| size_of_val(xs) >= LEAST_BYTES || has_many_rows);
        Self { passes, ..*self }.descend(xs, position);
    }

    fn descend(&self, xs: &mut [T], position: u32) {
        let (levels, row) = (self.levels(xs), self.width * size_of::<T>());
        if levels == 0 {
            return;
        }
        let limb = self.planes.max(self.limb(0, levels, position));
        let block = self.passes.map_or(1, |passes| passes.block(limb));
        let is_regular =
            row & (block - 1) == 0 || row.is_power_of_two() && size_of_val(xs) >= 2 * block;
        // A power of two or whole blocks, of the limbs that this many points take.
        let padded =
            if row < block { row.next_power_of_two() } else { (row + block - 1) & !(block - 1) };
        if !is_regular && (levels <= PADDED_LEVELS || padded << levels <= TILE_BYTES) {
            // A register for each row beats two copies, unless there are many rows that fill little of it.
            let is_in_place = 4 * row > block || 1 << levels <= 8 * row.max(4);
            if limb == 1 && is_in_place && size_of_val(xs) <= UNCHECKED_BYTES {
                if size_of_val(xs) > TILE_BYTES / 4 {
                    threads::checkpoint(self.cost(xs, levels));
                }
                return self.tile(xs, position, 0..levels, false);
            }
            return self.padded(xs, position, padded.max((2 * block) >> levels), block);
        }
        let is_tile = is_regular && size_of_val(xs) <= TILE_BYTES;
        // One-byte twiddles need no planes, and the highest layers seldom have wider ones.
        if limb > self.planes && (is_tile || self.limb(levels - 1, levels, position) > 1) {
            self.transpose(xs, limb, Direction::Forward);
            Self { planes: limb, ..*self }.descend(xs, position);
            return self.transpose(xs, limb, Direction::Inverse);
        }
        let floor =
            if is_regular { block.ilog2().saturating_sub(row.ilog2()) } else { PADDED_LEVELS };
        if is_tile {
            if size_of_val(xs) > TILE_BYTES / 4 {
                threads::checkpoint(self.cost(xs, levels));
            }
            return self.tile(xs, position, floor..levels, true);
        }
        let cost = self.cost(xs, levels);
        self.around(xs, position, floor, |xs, span| {
            let parts = xs.chunks_mut(span * self.width).enumerate();
            let descend = |(index, part)| self.descend(part, position + (index * span) as u32);
            threads::share(cost, parts, descend);
        });
    }

    /// Does one pass of the highest layers, none below `floor`. `rest` does the lower layers, after
    /// that pass or, for the inverse, before it. `rest` is given the number of points in each part.
    pub fn around(
        &self,
        xs: &mut [T],
        position: u32,
        floor: u32,
        rest: impl FnOnce(&mut [T], usize),
    ) {
        let all = self.levels(xs);
        let levels = self.highest(floor..all, all, position);
        if self.direction == Direction::Forward {
            self.large_pass(xs, self.layers(levels.clone(), all, position));
        }
        rest(xs, 1 << levels.start);
        if self.direction == Direction::Inverse {
            self.large_pass(xs, self.layers(levels, all, position));
        }
    }

    /// Does these layers on all of `xs`, and with `to_the_end` those below, which lie within blocks.
    pub fn tile(&self, xs: &mut [T], position: u32, levels: Range<u32>, to_the_end: bool) {
        let (all, mut rest, mut runs) = (self.levels(xs), levels.clone(), ArrayVec::<_, 32>::new());
        while !rest.is_empty() {
            // The lowest pass has the most groups to set up, so the highest is the one to fall short.
            let lowest = match self.passes {
                Some(_) if self.limb(rest.start, all, position) == 1 => {
                    rest.end - 1 - (rest.end - 1 - rest.start) % most_layers::<T>(1)
                }
                _ => self.highest(rest.clone(), all, position).start,
            };
            runs.push(lowest..rest.end);
            rest.end = lowest;
        }
        if self.direction == Direction::Forward {
            runs.iter().for_each(|run| self.pass(xs, &self.layers(run.clone(), all, position)));
        }
        if let Some(passes) = self.passes.filter(|_| to_the_end && levels.start > 0) {
            let layers =
                Layers { limb: self.planes, ..self.layers(0..levels.start, all, position) };
            passes.within_blocks(&layers, cast_slice_mut(xs));
        }
        if self.direction == Direction::Inverse {
            runs.iter()
                .rev()
                .for_each(|run| self.pass(xs, &self.layers(run.clone(), all, position)));
        }
    }

    /// The longest run at the top of `levels` that fits in one pass, in a transform of 2^`all`
    /// points.
    fn highest(&self, levels: Range<u32>, all: u32, position: u32) -> Range<u32> {
        let mut lowest = levels.end - 1;
        while self.passes.is_some() && lowest > levels.start {
            let limb = self.limb(lowest - 1, all, position);
            if limb > self.planes || levels.end - lowest >= most_layers::<T>(limb) {
                break;
            }
            lowest -= 1;
        }
        lowest..levels.end
    }

    /// What a kernel needs for these layers, out of `all`.
    pub fn layers(&self, levels: Range<u32>, all: u32, position: u32) -> Layers<'_> {
        let (apart, limb) =
            ((self.width * size_of::<T>()) << levels.start, self.limb(levels.start, all, position));
        Layers {
            levels,
            position,
            apart,
            limb,
            twiddles: self.twiddles,
            products: self.products,
            direction: self.direction,
        }
    }

    /// The bytes that a twiddle of `level` needs: among nimbers, one bit fewer at each level. Other
    /// fields use no planes, and get 1.
    #[inline]
    fn limb(&self, level: u32, all: u32, position: u32) -> usize {
        if self.passes.is_none() || !is_nimber::<T>() {
            return 1;
        }
        let bits = all.max(u128::BITS - (self.offset | u128::from(position)).leading_zeros());
        (bits.saturating_sub(level).div_ceil(8) as usize).next_power_of_two()
    }

    /// The logarithm of the count of rows.
    pub fn levels(&self, xs: &[T]) -> u32 {
        xs.len().ilog2() - self.width.ilog2()
    }

    fn cost(&self, xs: &[T], layers: u32) -> u64 {
        let of_byte = match is_nimber::<T>() {
            true => internal::cost_of_each::<Nim16>(self.backend, Work::Scaling) / 4,
            false => {
                internal::cost_of_each::<T>(self.backend, Work::Scaling)
                    / (2 * size_of::<T>() as u64)
            }
        };
        of_byte * size_of_val(xs) as u64 * u64::from(layers)
    }

    /// Does a pass whose butterflies form a single group, dividing its columns among the threads.
    fn large_pass(&self, xs: &mut [T], layers: Layers) {
        let cost = self.cost(xs, layers.levels.len() as u32);
        threads::checkpoint(cost);
        let (Some(passes), pieces @ 2..) = (self.passes, threads::pieces(cost)) else {
            return self.pass(xs, &layers);
        };
        let len = layers.apart.div_ceil(pieces).next_multiple_of(passes.block(self.planes));
        let runs = cast_slice_mut(xs).chunks_mut(layers.apart).map(|run| run.chunks_mut(len));
        let mut runs = Vec::from_iter(runs);
        let columns = (0..layers.apart.div_ceil(len))
            .map(|_| Vec::from_iter(runs.iter_mut().flat_map(Iterator::next)));
        threads::for_each(columns, |mut parts| {
            threads::checkpoint(cost / pieces as u64);
            passes.across_blocks(
                &Layers { apart: parts[0].len(), ..layers.clone() },
                &mut parts,
                None,
            );
        });
    }

    fn pass(&self, xs: &mut [T], layers: &Layers) {
        if let Some(passes) = self.passes {
            return passes.across_blocks(layers, &mut [cast_slice_mut(xs)], None);
        }
        let (level, half) = (layers.levels.start, layers.apart / size_of::<T>());
        for (number, group) in (0..).zip(xs.chunks_exact_mut(2 * half)) {
            let twiddle = self.twiddles.at(level, layers.position + (number << level << 1));
            let (low, high) = group.split_at_mut(half);
            self.butterflies(low, high, T::from_low_bits(twiddle));
        }
    }

    /// One layer of butterflies by slice operations, for when there are no transform kernels.
    fn butterflies(&self, low: &mut [T], high: &mut [T], twiddle: T) {
        let is_forward = self.direction == Direction::Forward;
        if low.len() < if is_nimber::<T>() { (12 / size_of::<T>()).max(2) } else { 5 } {
            return low.iter_mut().zip(high).for_each(|(low, high)| {
                *high += if is_forward { T::ZERO } else { *low };
                *low += *high * twiddle;
                *high += if is_forward { *low } else { T::ZERO };
            });
        }
        if !is_forward {
            self.backend.add_assign(high, low);
        }
        add_scaled_by_limbs(self.backend, low, high, twiddle);
        if is_forward {
            self.backend.add_assign(high, low);
        }
    }

    /// Takes rows of an awkward length through a buffer, where they have `row` bytes. Long rows go
    /// some columns at a time.
    fn padded(&self, xs: &mut [T], position: u32, row: usize, block: usize) {
        let points = 1 << self.levels(xs);
        let pieces = (row * points).div_ceil(2 * TILE_BYTES);
        let row =
            if pieces > 1 { row.div_ceil(pieces).next_multiple_of(block).min(row) } else { row };
        let width = row / size_of::<T>();
        let (mut buffer, inner) =
            (Aligned::<T>::zeros(points * width), Self { width, planes: 1, ..*self });
        self.transpose(xs, self.planes, Direction::Inverse);
        let mut start = 0;
        while start < self.width {
            let len = width.min(self.width - start);
            let (xs, shape) = (&mut xs[start..], [points, len, self.width, width]);
            copy_rows(self.backend, &mut buffer, xs, shape, Direction::Forward);
            inner.descend(&mut buffer, position);
            copy_rows(self.backend, xs, &buffer, shape, Direction::Inverse);
            start += width;
        }
        self.transpose(xs, self.planes, Direction::Forward);
    }

    fn transpose(&self, xs: &mut [T], limb: usize, direction: Direction) {
        if is_nimber::<T>()
            && limb > 1
            && let Some(kernels) = internal::planes(self.backend)
        {
            let pieces =
                if size_of_val(xs) > TILE_BYTES { threads::pieces(self.cost(xs, 1)) } else { 1 };
            let len = size_of_val(xs).div_ceil(pieces).next_multiple_of(TILE_BYTES);
            threads::for_each(cast_slice_mut(xs).chunks_mut(len), |part| {
                kernels.transpose((&mut [part], None), limb, direction)
            });
        }
    }
}

/// `out += xs * c`, in the least field that holds `c`.
pub fn add_scaled_by_limbs<T: Field>(backend: Backend, out: &mut [T], xs: &[T], c: T) {
    fn within<S: Field, T: Field>(backend: Backend, out: &mut [T], xs: &[T], bits: u128) {
        if const { S::BITS < T::BITS && is_nimber::<T>() } {
            backend.add_scaled(cast_slice_mut(out), cast_slice(xs), S::from_low_bits(bits));
        } else {
            backend.add_scaled(out, xs, T::from_low_bits(bits));
        }
    }
    let bits = c.get().into();
    match bits.checked_ilog2() {
        None => {}
        Some(..8) => within::<Nim8, T>(backend, out, xs, bits),
        Some(8..16) => within::<Nim16, T>(backend, out, xs, bits),
        Some(16..32) => within::<Nim32, T>(backend, out, xs, bits),
        Some(32..) => backend.add_scaled(out, xs, c),
    }
}
