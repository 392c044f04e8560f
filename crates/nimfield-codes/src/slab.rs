//! Transforms between a *slab*, one range of bytes from every shard, and the rows of a buffer.

use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_algebra::internal::{TILE_BYTES, Transform, with_list};
use nimfield_core::internal::{Direction, PlaneKernels, Twiddles, most_layers};
use nimfield_core::support::prefetch;
use nimfield_core::{Field, Nim16};

use crate::leopard;
use crate::room::with_lists;
use crate::shape::Shape;
use crate::symbols::Symbols;

/// How many shards ahead to prefetch, since the CPU cannot predict their addresses.
const AHEAD: usize = 2;

/// The bytes of each shard in a slab, and those of a tile. More would overflow the caches. Fewer would
/// not repay fetching a row and setting up its twiddles, least of all where a product is one instruction.
pub(crate) fn best_bytes(shape: Shape) -> [usize; 2] {
    let is_cheap = shape.kernels.is_some_and(|kernels| !kernels.convolves());
    [512, TILE_BYTES].map(|bytes| if is_cheap { 2 * bytes } else { bytes })
}

/// A source or target shard of a Cauchy product.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub place: u16,
    pub weight: Nim16,
    /// A further weight, which is the same throughout its coset.
    pub of_coset: Nim16,
}

pub(crate) struct Slab<'a> {
    pub shape: Shape,
    pub twiddles: Twiddles<'a>,
    pub columns: Range<usize>,
    /// The symbols in a row of the buffer: the columns, padded to whole blocks.
    pub width: usize,
}

impl Slab<'_> {
    /// Fills `rows` with the polynomial whose values are the weighted shards, and zero elsewhere.
    pub fn interpolate<T: Field>(
        &self,
        rows: &mut [T],
        first: usize,
        nodes: &[Node],
        shards: &[&[u8]],
    ) {
        let (transform, position) = (self.transform(Direction::Inverse), first as u32);
        if nodes.is_empty() {
            return rows.fill(T::ZERO);
        } else if !self.is_tile(rows, nodes) {
            return transform.around(rows, position, 0, |rows, span| {
                for (rows, first, run) in parts(rows, span * self.width, first, span, nodes) {
                    self.interpolate(rows, first, &nodes[run.clone()], &shards[run]);
                }
            });
        }
        let (levels, direct) = (transform.levels(rows), self.direct_levels(transform, rows, nodes));
        if let Some(passes) = transform.passes.filter(|_| direct > 0) {
            with_list(
                shards.len(),
                shards.iter().map(|shard| &shard[self.columns.clone()]),
                |from| {
                    let layers = transform.layers(0..direct, levels, position);
                    passes.across_blocks(&layers, &mut [cast_slice_mut(rows)], Some(from));
                },
            );
        } else if let Some((kernels, run)) = self.in_one_call(first, nodes) {
            rows[..run.start].fill(T::ZERO);
            rows[run.end..].fill(T::ZERO);
            let rows = cast_slice_mut(&mut rows[run]);
            if self.shape.format.is_split() {
                leopard::read(kernels, rows, shards, &self.columns);
            } else {
                let parts = shards.iter().map(|shard| &shard[self.columns.clone()]);
                with_lists(rows.chunks_mut(self.columns.len()), parts, |out, from| {
                    kernels.transpose((out, Some(from)), 2, Direction::Forward);
                });
            }
        } else {
            let (mut known, mut ahead) =
                (nodes.iter().zip(shards).peekable(), shards.iter().skip(AHEAD));
            shards.iter().take(AHEAD).for_each(|shard| fetch(&shard[self.columns.clone()]));
            for (point, row) in (first..).zip(rows.chunks_mut(self.width)) {
                match known.next_if(|(node, _)| usize::from(node.place) == point) {
                    Some((node, shard)) => {
                        if let Some(later) = ahead.next() {
                            fetch(&later[self.columns.clone()]);
                        }
                        Symbols(self.shape).read(row, &shard[self.columns.clone()], node.weight);
                    }
                    None => row.fill(T::ZERO),
                }
            }
        }
        transform.tile(rows, position, direct..levels, false);
    }

    /// Writes the weighted values of the polynomial in `rows` to the shards, or adds them.
    pub fn evaluate<T: Field>(
        &self,
        rows: &mut [T],
        first: usize,
        nodes: &[Node],
        shards: &mut [&mut [u8]],
        adds: bool,
    ) {
        let (transform, position) = (self.transform(Direction::Forward), first as u32);
        if nodes.is_empty() {
            return;
        } else if !self.is_tile(rows, nodes) {
            return transform.around(rows, position, 0, |rows, span| {
                for (rows, first, run) in parts(rows, span * self.width, first, span, nodes) {
                    self.evaluate(rows, first, &nodes[run.clone()], &mut shards[run], adds);
                }
            });
        }
        let levels = transform.levels(rows);
        let direct = if adds { 0 } else { self.direct_levels(transform, rows, nodes) };
        if direct == 0 {
            shards.iter().for_each(|shard| fetch(&shard[self.columns.clone()]));
        }
        transform.tile(rows, position, direct..levels, false);
        let at_once = self.in_one_call(first, nodes);
        if let Some((kernels, run)) = at_once.clone().filter(|_| self.shape.format.is_split()) {
            let rows = cast_slice_mut(&mut rows[run]);
            return leopard::write(kernels, shards, &self.columns, rows, adds);
        }
        let outputs = shards.iter_mut().map(|shard| &mut shard[self.columns.clone()]);
        if let Some((kernels, run)) = at_once.filter(|_| !adds) {
            let rows = cast_slice(&rows[run]).chunks(self.columns.len());
            return with_lists(outputs, rows, |out, from| {
                kernels.transpose((out, Some(from)), 2, Direction::Inverse);
            });
        }
        if let Some(passes) = transform.passes.filter(|_| direct > 0) {
            return with_list(nodes.len(), outputs, |out| {
                passes.across_blocks(
                    &transform.layers(0..direct, levels, position),
                    out,
                    Some(&[cast_slice(rows)]),
                );
            });
        }
        for (node, out) in nodes.iter().zip(outputs) {
            let row = &mut rows[(usize::from(node.place) - first) * self.width..][..self.width];
            Symbols(self.shape).write(out, row, node.weight, adds);
        }
    }

    fn transform<T: Field>(&self, direction: Direction) -> Transform<'_, T> {
        let mut transform = Transform::new(self.shape.backend, self.width, direction);
        (transform.planes, transform.twiddles) = (size_of::<T>(), self.twiddles);
        transform.products = self.shape.format.byte_products().copied();
        transform
    }

    /// Two-byte symbols change their layout in one call, if their rows are neighbours and have no
    /// weights. This gives the kernels, and where those rows lie.
    fn in_one_call(
        &self,
        first: usize,
        nodes: &[Node],
    ) -> Option<(&'static dyn PlaneKernels, Range<usize>)> {
        let [start, last] = [nodes.first()?, nodes.last()?].map(|it| usize::from(it.place) - first);
        let is_whole = self.shape.is_wide() && self.columns.len() == 2 * self.width;
        let fits = (is_whole || self.shape.format.is_split())
            && last + 1 - start == nodes.len()
            && is_unweighted(nodes);
        let kernels = self.shape.kernels.filter(|_| fits)?;
        Some((kernels, start * self.width..(last + 1) * self.width))
    }

    /// Whether to transform `rows` in one piece. Sparse rows are split further, to skip empty
    /// parts.
    fn is_tile<T>(&self, rows: &[T], nodes: &[Node]) -> bool {
        let (points, bytes) = (rows.len() / self.width, size_of_val(rows));
        let [_, tile] = best_bytes(self.shape);
        points == 1 || bytes <= if 2 * nodes.len() > points { tile } else { tile / 16 }
    }

    /// How many of the lowest layers can read or write the shards directly, without a copy.
    fn direct_levels<T: Field>(&self, transform: Transform<T>, rows: &[T], nodes: &[Node]) -> u32 {
        let is_plain = !self.shape.is_wide()
            && nodes.len() * self.columns.len() == rows.len()
            && is_unweighted(nodes);
        let most = transform.passes.filter(|_| is_plain).map_or(0, |_| most_layers::<T>(1));
        most.min(transform.levels(rows))
    }
}

/// Cuts `rows` into parts of `span` points, each with its first point and the range of its nodes.
fn parts<'a, T>(
    rows: &'a mut [T],
    len: usize,
    first: usize,
    span: usize,
    nodes: &[Node],
) -> impl Iterator<Item = (&'a mut [T], usize, Range<usize>)> {
    let mut start = 0;
    rows.chunks_mut(len).zip((first..).step_by(span)).map(move |(rows, first)| {
        let end = nodes.partition_point(|node| usize::from(node.place) < first + span);
        (rows, first, core::mem::replace(&mut start, end)..end)
    })
}

fn is_unweighted(nodes: &[Node]) -> bool {
    nodes.iter().all(|node| node.weight == Nim16::ONE)
}

fn fetch(bytes: &[u8]) {
    (0..bytes.len()).step_by(64).for_each(|line| prefetch(bytes.as_ptr(), line));
}
