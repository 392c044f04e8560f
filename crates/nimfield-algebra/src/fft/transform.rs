//! The one transform, under polynomials and codes alike.
//!
//! On a group of points, low + W high is low + twiddle * high on the first half, and that plus high
//! on the second. The recursion goes depth first, so that a tile is finished while it is cached.

use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_bulk::threads;
use nimfield_core::internal::is_nimber;
use nimfield_core::internal::{self, Direction, Layer, PlaneKernels, Work};
use nimfield_core::{Backend, Field, Nim8, Nim16, Nim32};
use nimfield_tables::TWIDDLES;

use super::twiddles::Twiddles;

/// Half of a first-level cache.
const TILE_BYTES: usize = 16 << 10;

pub(crate) struct Transform<T> {
    backend: Backend,
    kernels: Option<&'static dyn PlaneKernels>,
    twiddles: Twiddles<T>,
    /// The elements at each point: so many polynomials are transformed side by side.
    width: usize,
    /// Whether the caller holds the elements as planes.
    is_on_planes: bool,
    /// The points whose values are wanted or, going back, are not zero.
    live: Range<usize>,
}

impl<T: Field> Transform<T> {
    /// For one polynomial of up to `len` coefficients.
    pub(crate) fn of_elements(backend: Backend, len: usize, offset: T) -> Self {
        let suits = |kernels: &&dyn PlaneKernels| len >= 2 * kernels.register() && is_nimber::<T>();
        Self {
            backend,
            kernels: internal::planes(backend).filter(suits),
            twiddles: Twiddles::new(len.ilog2() as usize, offset),
            width: 1,
            is_on_planes: false,
            live: 0..usize::MAX,
        }
    }

    /// For rows of nimbers, which are whole blocks of planes if the back end has planes.
    pub(crate) fn of_rows(backend: Backend, width: usize, live: Range<usize>) -> Self {
        let kernels = internal::planes(backend);
        Self { backend, kernels, twiddles: Twiddles::OF_NIMBERS, width, is_on_planes: true, live }
    }

    /// Transforms on the points from `offset + position` on.
    pub(crate) fn run(&self, xs: &mut [T], position: usize, direction: Direction) {
        self.descend(xs, position, direction, self.is_on_planes);
    }

    fn descend(&self, xs: &mut [T], position: usize, direction: Direction, is_on_planes: bool) {
        let points = xs.len() / self.width;
        if points == 1 || self.live.end <= position || position + (points - 1) < self.live.start {
            return;
        }
        let (top, is_tile) = (points.ilog2() - 1, size_of_val(xs) <= TILE_BYTES);
        // A byte multiplies each byte alone, so the highest layers seldom need the planes.
        if let Some(kernels) = self.kernels.filter(|_| !is_on_planes)
            && (is_tile || self.twiddles.at(top, position).get().into() > 255)
        {
            kernels.transpose_in_order(
                cast_slice_mut(xs),
                size_of::<T>(),
                None,
                Direction::Forward,
            );
            self.descend(xs, position, direction, true);
            return kernels.transpose_in_order(
                cast_slice_mut(xs),
                size_of::<T>(),
                None,
                Direction::Inverse,
            );
        }
        if is_tile {
            threads::checkpoint(self.cost(points) * self.width as u64);
            return (0..=top).for_each(|step| {
                let level = if direction == Direction::Forward { top - step } else { step };
                self.layer(xs, position, level, direction);
            });
        }
        if direction == Direction::Forward {
            self.layer(xs, position, top, direction);
        }
        // Rows are shared among threads by their columns.
        let cost = if self.width == 1 { self.cost(points) } else { 0 };
        let (low, high) = xs.split_at_mut(xs.len() / 2);
        threads::join(
            cost,
            || self.descend(low, position, direction, is_on_planes),
            || self.descend(high, position + points / 2, direction, is_on_planes),
        );
        if direction == Direction::Inverse {
            self.layer(xs, position, top, direction);
        }
    }

    fn cost(&self, points: usize) -> u64 {
        let limbs = points * size_of::<T>() / size_of::<Nim16>();
        internal::cost::<Nim16>(self.backend, Work::Scaling, limbs / 2) * u64::from(points.ilog2())
    }

    fn layer(&self, xs: &mut [T], position: usize, level: u32, direction: Direction) {
        let half = self.width << level;
        let twiddle = self.twiddles.at(level, position);
        let Some(kernels) = self.kernels.filter(|_| twiddle != T::ZERO || xs.len() > 2 * half)
        else {
            for (number, group) in xs.chunks_exact_mut(2 * half).enumerate() {
                let (low, high) = group.split_at_mut(half);
                self.butterflies(
                    low,
                    high,
                    self.twiddles.at(level, position + (number << level << 1)),
                    direction,
                );
            }
            return;
        };
        let outer_half = half.max(kernels.register());
        let layer = Layer {
            planes: cast_slice_mut(xs),
            half: outer_half * size_of::<T>(),
            twiddle: twiddle.get().into(),
            steps: &TWIDDLES[level as usize][(outer_half / self.width).ilog2() as usize + 1..],
            direction,
        };
        if half == outer_half {
            kernels.layer(layer)
        } else {
            kernels.inner_layer(layer, size_of::<T>(), level)
        }
    }

    fn butterflies(&self, low: &mut [T], high: &mut [T], twiddle: T, direction: Direction) {
        if internal::is_inline::<T>(Work::Scaling, low.len()) && self.width == 1 {
            return low.iter_mut().zip(high).for_each(|(low, high)| {
                *high += if direction == Direction::Inverse { *low } else { T::ZERO };
                *low += *high * twiddle;
                *high += if direction == Direction::Forward { *low } else { T::ZERO };
            });
        }
        if direction == Direction::Inverse {
            self.backend.add_assign(high, low);
        }
        add_scaled_by_limbs(self.backend, low, high, twiddle);
        if direction == Direction::Forward {
            self.backend.add_assign(high, low);
        }
    }
}

/// `out += xs * c`, in the least field that holds `c`.
pub(crate) fn add_scaled_by_limbs<T: Field>(backend: Backend, out: &mut [T], xs: &[T], c: T) {
    fn within<S: Field, T: Field>(backend: Backend, out: &mut [T], xs: &[T], bits: u128) {
        backend.add_scaled(cast_slice_mut(out), cast_slice(xs), S::from_low_bits(bits));
    }
    let bits = c.get().into();
    match bits.checked_ilog2() {
        None => {}
        Some(_) if !is_nimber::<T>() => backend.add_scaled(out, xs, c),
        Some(..8) => within::<Nim8, T>(backend, out, xs, bits),
        Some(8..16) => within::<Nim16, T>(backend, out, xs, bits),
        Some(16..32) => within::<Nim32, T>(backend, out, xs, bits),
        Some(32..) => backend.add_scaled(out, xs, c),
    }
}
