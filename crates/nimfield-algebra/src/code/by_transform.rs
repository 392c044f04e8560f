//! A Cauchy product by the additive FFT.
//!
//! Cut the points into cosets of 2^k, and let f interpolate the sources in the one at c. By
//! Lagrange's formula their share of a target at x is f(x) / W_k(x + c), and that divisor is the
//! same across the target's coset. In the sources' own coset the share is f'(x). So each coset
//! takes one transform, and each pair of them a scaled sum.

use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_core::internal::{self, Direction, PlaneKernels, Work};
use nimfield_core::{Backend, Field, Nim8, Nim16};

use crate::fft::transform::{Transform, add_scaled_by_limbs};

/// The shards pass in slabs, of which a coset's rows should fit in the second-level cache.
const COSET_BYTES: usize = 256 << 10;
/// The least repays fetching a piece of a shard from memory.
const SLAB_BYTES: [usize; 2] = [512, 4096];
/// With very many rows, each is shorter.
const MAX_SCRATCH_BYTES: usize = 16 << 20;
/// A row is whole blocks of `Nim16` on any back end.
const BLOCK_BYTES: usize = 128;

/// A shard's place in the product.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub point: u16,
    pub weight: u16,
}

#[derive(Clone)]
pub(super) struct ByTransform {
    backend: Backend,
    is_wide: bool,
    pub sources: Vec<Node>,
    pub targets: Vec<Node>,
    /// A coset has 2^`levels` points.
    levels: u32,
    /// The picoseconds for each byte of the shards' length.
    pub cost: u64,
}

impl ByTransform {
    pub fn new(backend: Backend, is_wide: bool, sources: Vec<Node>, targets: Vec<Node>) -> Self {
        let (from, to) = (coset_counts(&sources), coset_counts(&targets));
        let byte = internal::cost_of_each::<Nim8>(backend, Work::Scaling);
        let mixed = if is_wide {
            (byte + internal::cost_of_each::<Nim16>(backend, Work::Scaling) / 2) / 2
        } else {
            byte
        };
        let sum = internal::cost_of_each::<Nim8>(backend, Work::Sum);
        let cost = |levels: u32| {
            let (from, to, k) = (from[levels as usize], to[levels as usize], u64::from(levels));
            let transforms = (from + to) * (k * mixed / 2 + 2 * sum);
            (transforms + from * to * mixed + from.min(to) * k * sum / 4) << levels
        };
        let most = if is_wide { 16 } else { 8 };
        let (cost, levels) =
            (0..=most).map(|levels| (cost(levels), levels)).fold((u64::MAX, 0), Ord::min);
        Self { backend, is_wide, sources, targets, levels, cost }
    }

    #[inline]
    pub fn apply(
        &self,
        sources: &[&[u8]],
        targets: &mut [&mut [u8]],
        adds: bool,
        scratch: &mut Vec<Nim16>,
    ) {
        // The one coset of sources may need no room of its own.
        let has_work = !self.starts_with_the_sum() || self.cosets(&self.sources).nth(1).is_some();
        let rows = (usize::from(has_work) + self.cosets(&self.targets).count()) << self.levels;
        let most = (COSET_BYTES >> self.levels).clamp(SLAB_BYTES[0], SLAB_BYTES[1]);
        let most = most.min((MAX_SCRATCH_BYTES / rows).next_multiple_of(BLOCK_BYTES));
        let len = sources[0].len();
        scratch.reserve_exact((rows * most / 2 + 32).saturating_sub(scratch.len()));
        scratch.resize(rows * most.min(len.next_multiple_of(BLOCK_BYTES)) / 2 + 32, Nim16::ZERO);
        let aligned = scratch.as_ptr().align_offset(64).min(32);
        for start in (0..len).step_by(most) {
            let columns = start..len.min(start + most);
            let room =
                &mut scratch[aligned..][..rows * columns.len().next_multiple_of(BLOCK_BYTES) / 2];
            let slab =
                Slab { product: self, kernels: internal::planes(self.backend), columns, adds };
            if self.is_wide {
                slab.run(room, rows, sources, targets)
            } else {
                slab.run::<Nim8>(cast_slice_mut(room), rows, sources, targets)
            }
        }
    }

    /// Whether the first share is f itself, and goes to the only coset of targets.
    fn starts_with_the_sum(&self) -> bool {
        let distance = usize::from(self.sources[0].point ^ self.targets[0].point);
        distance >> self.levels == 1 && self.cosets(&self.targets).nth(1).is_none()
    }

    /// The runs of nodes that share a coset, each with its first point.
    fn cosets<'a>(&self, nodes: &'a [Node]) -> impl Iterator<Item = (usize, &'a [Node])> + use<'a> {
        let levels = self.levels;
        let base = move |node: &Node| usize::from(node.point) >> levels << levels;
        nodes.chunk_by(move |a, b| base(a) == base(b)).map(move |run| (base(&run[0]), run))
    }
}

/// How many runs of the nodes share a coset of 1, 2, 4, ... points.
fn coset_counts(nodes: &[Node]) -> [u64; 17] {
    let mut counts = [0; 17];
    counts[16] = u64::from(!nodes.is_empty());
    for pair in nodes.windows(2) {
        if let Some(level) = (pair[0].point ^ pair[1].point).checked_ilog2() {
            counts[level as usize] += 1;
        }
    }
    (0..16).rev().for_each(|level| counts[level] += counts[level + 1]);
    counts
}

/// One range of columns.
struct Slab<'a> {
    product: &'a ByTransform,
    kernels: Option<&'static dyn PlaneKernels>,
    columns: core::ops::Range<usize>,
    adds: bool,
}

impl Slab<'_> {
    /// `room` holds a coset for each run of targets, and then one for the sources in turn.
    fn run<T: Field>(
        &self,
        room: &mut [T],
        rows: usize,
        sources: &[&[u8]],
        targets: &mut [&mut [u8]],
    ) {
        let (product, width) = (self.product, room.len() / rows);
        let coset = width << product.levels;
        let (sums, work) = room.split_at_mut(coset * product.cosets(&product.targets).count());
        let transform = |nodes: &[Node]| {
            let points = nodes.iter().map(|node| usize::from(node.point));
            let (first, last) =
                points.fold((usize::MAX, 0), |(first, last), p| (first.min(p), last.max(p)));
            Transform::of_rows(product.backend, width, first..last + 1)
        };
        let mut sources = sources.iter();
        for (number, (base, nodes)) in product.cosets(&product.sources).enumerate() {
            let is_sum = number == 0 && product.starts_with_the_sum();
            let f = if is_sum { &mut *sums } else { &mut *work };
            self.read_coset(f, width, nodes, &mut sources);
            transform(nodes).run(f, base, Direction::Inverse);
            if is_sum {
                continue;
            } else if number == 0 {
                sums.fill(T::ZERO);
            }
            for ((other, _), sum) in product.cosets(&product.targets).zip(sums.chunks_mut(coset)) {
                self.add_share(sum, work, width, base ^ other);
            }
        }
        let mut targets = targets.iter_mut();
        for ((base, nodes), sum) in product.cosets(&product.targets).zip(sums.chunks_mut(coset)) {
            transform(nodes).run(sum, base, Direction::Forward);
            for (node, shard) in nodes.iter().zip(&mut targets) {
                self.write(
                    shard,
                    &mut sum[(usize::from(node.point) - base) * width..][..width],
                    node.weight,
                );
            }
        }
    }

    fn add_share<T: Field>(&self, sum: &mut [T], f: &[T], width: usize, distance: usize) {
        let ByTransform { backend, levels, .. } = *self.product;
        let divisor = (0..levels).fold(T::from_low_bits(distance as u128), |x, _| x.square() + x);
        match (divisor.inverse(), self.kernels) {
            (None, _) => add_derivative(backend, sum, f, width),
            (Some(c), None) => add_scaled_by_limbs(backend, sum, f, c),
            (Some(c), Some(kernels)) => {
                kernels.add_scaled(cast_slice_mut(sum), cast_slice(f), c.get().into() as u16)
            }
        }
    }

    fn read_coset<'a, T: Field>(
        &self,
        rows: &mut [T],
        width: usize,
        nodes: &[Node],
        shards: impl Iterator<Item = &'a &'a [u8]>,
    ) {
        let mask = rows.len() / width - 1;
        let (first, last) =
            (usize::from(nodes[0].point) & mask, usize::from(nodes[nodes.len() - 1].point) & mask);
        if nodes.windows(2).all(|pair| pair[0].point.wrapping_add(1) == pair[1].point) {
            rows[..first * width].fill(T::ZERO);
            rows[(last + 1) * width..].fill(T::ZERO);
        } else {
            rows.fill(T::ZERO);
        }
        for (node, shard) in nodes.iter().zip(shards) {
            let row = &mut rows[(usize::from(node.point) & mask) * width..][..width];
            self.read(row, &shard[self.columns.clone()], node.weight);
        }
    }

    fn read<T: Field>(&self, row: &mut [T], bytes: &[u8], weight: u16) {
        if let Some(kernels) =
            self.kernels.filter(|_| weight == 1 && bytes.len() == size_of_val(row))
        {
            return kernels.transpose(
                cast_slice_mut(row),
                Some(bytes),
                size_of::<T>(),
                Direction::Forward,
            );
        }
        // What is left in the padding only reaches the padding.
        cast_slice_mut(row)[..bytes.len()].copy_from_slice(bytes);
        swap_if_big_endian(row);
        self.weigh(row, weight);
        self.transpose(row, Direction::Forward);
    }

    fn write<T: Field>(&self, shard: &mut [u8], row: &mut [T], weight: u16) {
        let out = &mut shard[self.columns.clone()];
        if let Some(kernels) =
            self.kernels.filter(|_| weight == 1 && !self.adds && out.len() == size_of_val(row))
        {
            return kernels.transpose(
                out,
                Some(cast_slice(row)),
                size_of::<T>(),
                Direction::Inverse,
            );
        }
        self.transpose(row, Direction::Inverse);
        self.weigh(row, weight);
        swap_if_big_endian(row);
        let bytes = &cast_slice(row)[..out.len()];
        if self.adds {
            self.product.backend.add_assign::<Nim8>(cast_slice_mut(out), cast_slice(bytes))
        } else {
            out.copy_from_slice(bytes)
        }
    }

    fn weigh<T: Field>(&self, row: &mut [T], weight: u16) {
        if weight != 1 {
            self.product.backend.scale(row, T::from_low_bits(weight.into()));
        }
    }

    fn transpose<T: Field>(&self, rows: &mut [T], direction: Direction) {
        if let Some(kernels) = self.kernels {
            kernels.transpose(cast_slice_mut(rows), None, size_of::<T>(), direction);
        }
    }
}

/// Each W_k has the derivative 1, so that of low + W high is low' + high + W high'.
fn add_derivative<T: Field>(backend: Backend, sum: &mut [T], f: &[T], width: usize) {
    if f.len() > width {
        let ((sum_low, sum_high), (low, high)) =
            (sum.split_at_mut(f.len() / 2), f.split_at(f.len() / 2));
        add_derivative(backend, sum_low, low, width);
        backend.add_assign(sum_low, high);
        add_derivative(backend, sum_high, high, width);
    }
}

fn swap_if_big_endian<T: Field>(symbols: &mut [T]) {
    if cfg!(target_endian = "big") {
        symbols.iter_mut().for_each(|symbol| bytemuck::bytes_of_mut(symbol).reverse());
    }
}
