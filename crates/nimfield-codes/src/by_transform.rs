//! A Cauchy product by the additive FFT.
//!
//! Cut the points into *cosets*, aligned runs of 2^k, and let f interpolate the sources in the
//! coset at c. By Lagrange's formula their *share* (contribution) in a target at x is f(x) W_k' /
//! W_k(x + c), where W_k vanishes on the first coset. The factor of f(x) is constant across the
//! target's coset. In the sources' own coset the share is f'(x). So each coset takes one transform,
//! and each pair of cosets a scaled sum.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_algebra::internal::{Points, with_list};
use nimfield_core::internal::{self, Twiddles, Work};
use nimfield_core::{Field, Nim8, Nim16};
use nimfield_tables::TWIDDLES;

use crate::by_matrix::ByMatrix;
use crate::room::{BLOCK_BYTES, columns_at_once, with_room};
use crate::shape::Shape;
use crate::slab::{self, Node, Slab};
use crate::symbols::Symbols;

/// The limit on the buffer. With very many rows, slabs are shortened to fit.
const MAX_SCRATCH_BYTES: usize = 16 << 20;
/// The bytes of two versions of a shard that are added at once.
const SUM_BYTES: usize = 8 << 10;

#[derive(Clone)]
pub(crate) struct ByTransform {
    shape: Shape,
    sources: Vec<Node>,
    targets: Vec<Node>,
    /// A coset has 2^`levels` points.
    levels: u32,
    /// Absent where the places are the points.
    points: Option<Points<Nim16>>,
}

impl ByTransform {
    /// The `levels` of the cheapest coset size, and its picoseconds per byte of shard length.
    pub fn cheapest(shape: Shape, sources: &[Node], targets: &[Node]) -> (u32, u64) {
        let (backend, is_wide) = (shape.backend, !shape.is_bytewise());
        let (from, to) = (coset_counts(sources), coset_counts(targets));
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
            let ends = |nodes: &[Node]| {
                [nodes.first(), nodes.last()]
                    .map(|end| end.map(|node| u32::from(node.place) >> levels))
            };
            let ([a, b], [c, d]) = (ends(sources), ends(targets));
            let derivatives = if a <= d && c <= b { from.min(to) * k * sum } else { 0 };
            (transforms + from * to * (mixed + sum) + derivatives) << levels
        };
        let most = if is_wide { 16 } else { 8 };
        let (cost, levels) =
            (0..=most).map(|levels| (cost(levels), levels)).fold((u64::MAX, 0), Ord::min);
        (levels, cost)
    }

    pub fn new(shape: Shape, mut sources: Vec<Node>, mut targets: Vec<Node>, levels: u32) -> Self {
        // A weight common to a whole coset is merged into the factor of its shares, at no cost.
        for nodes in [&mut sources, &mut targets] {
            for run in nodes.chunk_by_mut(|a, b| u32::from(a.place ^ b.place) >> levels == 0) {
                let common = run[0].weight;
                if run.iter().all(|node| node.weight == common) {
                    run.iter_mut()
                        .for_each(|node| (node.weight, node.of_coset) = (Nim16::ONE, common));
                }
            }
        }
        let bits = if shape.is_bytewise() { 8 } else { 16 };
        let basis = (0..bits).map(|bit| Nim16::new(shape.format.point(1 << bit)));
        let points = shape
            .format
            .points()
            .and_then(|_| Points::new(basis, bits.min(levels as usize + 1)).ok());
        Self { shape, sources, targets, levels, points }
    }

    #[inline]
    pub fn apply(&self, sources: &[&[u8]], targets: &mut [&mut [u8]], adds: bool) {
        self.in_cosets(&self.sources, self.levels).apply(sources, targets, adds);
    }

    /// Adds the share of the source at `index` to the targets, for each of its `versions`.
    #[inline]
    pub fn add_shares(&self, index: usize, versions: &[&[u8]], targets: &mut [&mut [u8]]) {
        let (shape, len) = (self.shape, versions[0].len());
        if shape.is_bytewise() && shape.kernels.is_some() {
            let nodes = (&self.sources[index], &self.targets[..]);
            return ByMatrix::add_cauchy_shares(shape, nodes, versions, targets);
        }
        // One source gains nothing from cosets of more than a point.
        let product = self.in_cosets(&self.sources[index..=index], 0);
        for columns in (0..len).step_by(SUM_BYTES).map(|start| start..len.min(start + SUM_BYTES)) {
            with_room(columns.len(), |sum| {
                for version in versions.iter().map(|version| &version[columns.clone()]) {
                    sum.iter_mut().zip(version).for_each(|(sum, byte)| *sum ^= byte);
                }
                let parts = targets.iter_mut().map(|shard| &mut shard[columns.clone()]);
                with_list(parts.len(), parts, |parts| product.apply(&[sum], parts, true));
            });
        }
    }

    fn in_cosets<'a>(&'a self, sources: &'a [Node], levels: u32) -> InCosets<'a> {
        let (shape, targets, points) = (self.shape, &self.targets, self.points.as_ref());
        InCosets { shape, sources, targets, levels, points }
    }
}

/// The product from some of the sources, in cosets of 2^`levels` points.
struct InCosets<'a> {
    shape: Shape,
    sources: &'a [Node],
    targets: &'a [Node],
    levels: u32,
    points: Option<&'a Points<Nim16>>,
}

impl InCosets<'_> {
    #[inline]
    fn apply(&self, sources: &[&[u8]], targets: &mut [&mut [u8]], adds: bool) {
        let (from, to) = (self.cosets(self.sources), self.cosets(self.targets));
        // The side with fewer cosets stays in the buffer; the other side's pass through one at a
        // time.
        let held = from.clone().count().min(to.clone().count());
        let is_one_pair = from.clone().chain(to).count() == 2 && self.starts_in_place();
        let rows = (held + usize::from(!is_one_pair)) << self.levels;
        let [row, tile] = slab::best_bytes(self.shape);
        let best = row.max(tile / rows).min(MAX_SCRATCH_BYTES / rows);
        let len = sources[0].len();
        let most = columns_at_once(self.shape, rows, len, best);
        with_room(rows * most, |room| {
            for start in (0..len).step_by(most) {
                let columns = start..len.min(start + most);
                let room: &mut [Nim16] =
                    cast_slice_mut(&mut room[..rows * columns.len().next_multiple_of(BLOCK_BYTES)]);
                let slab = Slab {
                    shape: self.shape,
                    twiddles: self.twiddles(),
                    columns,
                    width: room.len() / rows,
                };
                if self.shape.is_bytewise() {
                    let slab = Slab { width: 2 * slab.width, ..slab };
                    self.run::<Nim8>(&slab, cast_slice_mut(room), held, sources, targets, adds)
                } else {
                    self.run(&slab, room, held, sources, targets, adds)
                }
            }
        });
    }

    fn run<T: Field>(
        &self,
        slab: &Slab,
        room: &mut [T],
        held: usize,
        sources: &[&[u8]],
        targets: &mut [&mut [u8]],
        adds: bool,
    ) {
        let (coset, from, to) =
            (slab.width << self.levels, self.cosets(self.sources), self.cosets(self.targets));
        let (kept, work) = room.split_at_mut(held * coset);
        let read = |f: &mut [T], (base, run): (usize, Range<usize>)| {
            slab.interpolate(f, base, &self.sources[run.clone()], &sources[run]);
        };
        let mut write = |f: &mut [T], (base, run): (usize, Range<usize>)| {
            slab.evaluate(f, base, &self.targets[run.clone()], &mut targets[run], adds);
        };
        if to.clone().count() > held {
            kept.chunks_mut(coset).zip(from.clone()).for_each(|(f, source)| read(f, source));
            for target in to {
                for (number, (f, (_, run))) in kept.chunks(coset).zip(from.clone()).enumerate() {
                    self.share(work, Some(f), [run.start, target.1.start], number > 0);
                }
                write(work, target);
            }
            return;
        }
        for (number, source) in from.enumerate() {
            let first = source.1.start;
            if number == 0 && self.starts_in_place() {
                read(kept, source);
                self.share(kept, None, [first, 0], false);
                continue;
            }
            read(work, source);
            for (sum, (_, run)) in kept.chunks_mut(coset).zip(to.clone()) {
                self.share(sum, Some(work), [first, run.start], number > 0);
            }
        }
        kept.chunks_mut(coset).zip(to).for_each(|(sum, target)| write(sum, target));
    }

    /// Writes or adds to `sum` the share of `f`, from the coset of `source` to that of `target`.
    /// Without `f`, `sum` holds the polynomial and is scaled in place.
    fn share<T: Field>(
        &self,
        sum: &mut [T],
        f: Option<&[T]>,
        [source, target]: [usize; 2],
        adds: bool,
    ) {
        let (source, target) = (&self.sources[source], &self.targets[target]);
        let (distance, weight) =
            (self.base(source) ^ self.base(target), source.of_coset * target.of_coset);
        if let (0, Some(f)) = (distance, f) {
            if !adds {
                sum.fill(T::ZERO);
            }
            return self.add_derivative(sum, f, self.levels, weight);
        }
        let divisor = Nim16::from_low_bits(self.twiddles().at(self.levels, distance as u32));
        Symbols(self.shape).scale(
            sum,
            f.map(cast_slice),
            weight * self.slope(self.levels) / divisor,
            None,
            adds,
        );
    }

    /// The derivative of low + W high is low' + W' high + W high'.
    fn add_derivative<T: Field>(&self, sum: &mut [T], f: &[T], levels: u32, weight: Nim16) {
        if let Some(level) = levels.checked_sub(1) {
            let ((sum_low, sum_high), (low, high)) =
                (sum.split_at_mut(f.len() / 2), f.split_at(f.len() / 2));
            self.add_derivative(sum_low, low, level, weight);
            Symbols(self.shape).scale(
                sum_low,
                Some(cast_slice(high)),
                weight * self.slope(level),
                None,
                true,
            );
            self.add_derivative(sum_high, high, level, weight);
        }
    }

    /// The derivative of the W of a level, which is a constant.
    fn slope(&self, level: u32) -> Nim16 {
        self.points.map_or(Nim16::ONE, |points| points.scales[..=level as usize].iter().product())
    }

    fn twiddles(&self) -> Twiddles<'_> {
        Twiddles {
            of_bits: self.points.map_or(&TWIDDLES, |points| &points.of_bits),
            of_offset: None,
        }
    }

    /// Whether all targets lie in one coset, and the first share can be computed in its buffer.
    fn starts_in_place(&self) -> bool {
        let [first, last] = [0, self.targets.len() - 1].map(|i| self.base(&self.targets[i]));
        first == last && first != self.base(&self.sources[0])
    }

    fn base(&self, node: &Node) -> usize {
        usize::from(node.place) >> self.levels << self.levels
    }

    /// The runs of nodes that share a coset, each with its first point.
    fn cosets(&self, nodes: &[Node]) -> impl Iterator<Item = (usize, Range<usize>)> + Clone {
        let run = move |start: usize| {
            let base = self.base(nodes.get(start)?);
            let within = &nodes[start..nodes.len().min(start + (1 << self.levels))];
            Some((base, start..start + within.partition_point(|node| self.base(node) == base)))
        };
        core::iter::successors(run(0), move |(_, last)| run(last.end))
    }
}

/// How many runs of the nodes share a coset of 1, 2, 4, ... points.
fn coset_counts(nodes: &[Node]) -> [u64; 17] {
    let mut counts = [0; 17];
    counts[16] = u64::from(!nodes.is_empty());
    for pair in nodes.windows(2) {
        if let Some(level) = (pair[0].place ^ pair[1].place).checked_ilog2() {
            counts[level as usize] += 1;
        }
    }
    (0..16).rev().for_each(|level| counts[level] += counts[level + 1]);
    counts
}
