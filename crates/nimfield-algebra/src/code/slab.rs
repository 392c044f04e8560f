//! Transforms between some columns of the shards and the rows of a buffer.

use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_core::internal::{self, Direction, Row};
use nimfield_core::support::prefetch;
use nimfield_core::{Backend, Field, Nim8};

use crate::fft::transform::{TILE_BYTES, Transform, add_scaled_by_limbs};
use crate::lists::with_list;

/// The shards that are fetched ahead of the one that is read. A CPU cannot guess where they lie.
const AHEAD: usize = 2;

/// A shard's place in a product.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub point: u16,
    pub weight: u16,
}

pub(super) struct Slab {
    pub backend: Backend,
    pub columns: Range<usize>,
    /// The symbols in a row of the buffer: the columns, padded to whole blocks.
    pub width: usize,
}

impl Slab {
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
        } else {
            let (mut known, mut ahead) =
                (nodes.iter().zip(shards).peekable(), shards.iter().skip(AHEAD));
            shards.iter().take(AHEAD).for_each(|shard| fetch(&shard[self.columns.clone()]));
            for (point, row) in (first..).zip(rows.chunks_mut(self.width)) {
                match known.next_if(|(node, _)| usize::from(node.point) == point) {
                    Some((node, shard)) => {
                        ahead
                            .next()
                            .into_iter()
                            .for_each(|shard| fetch(&shard[self.columns.clone()]));
                        self.read(row, &shard[self.columns.clone()], node.weight);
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
        let outputs = shards.iter_mut().map(|shard| &mut shard[self.columns.clone()]);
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
            let row = &mut rows[(usize::from(node.point) - first) * self.width..][..self.width];
            self.write(out, row, node.weight, adds);
        }
    }

    fn transform<T: Field>(&self, direction: Direction) -> Transform<'static, T> {
        let mut transform = Transform::new(self.backend, self.width, direction);
        transform.planes = size_of::<T>();
        transform
    }

    /// A sparse part is cut further, since its empty parts take no work.
    fn is_tile<T>(&self, rows: &[T], nodes: &[Node]) -> bool {
        let (points, bytes) = (rows.len() / self.width, size_of_val(rows));
        points == 1 || bytes <= if 2 * nodes.len() > points { TILE_BYTES } else { TILE_BYTES / 16 }
    }

    /// The lowest layers can take whole rows of plain bytes straight from the shards, or to them.
    fn direct_levels<T: Field>(&self, transform: Transform<T>, rows: &[T], nodes: &[Node]) -> u32 {
        let is_plain = size_of::<T>() == 1
            && nodes.len() * self.columns.len() == rows.len()
            && nodes.iter().all(|node| node.weight == 1);
        let most = transform.passes.filter(|_| is_plain).map_or(0, |passes| passes.most_layers(1));
        most.min(transform.levels(rows))
    }

    fn read<T: Field>(&self, row: &mut [T], bytes: &[u8], weight: u16) {
        let mut from = Some(bytes);
        if bytes.len() < size_of_val(row) || internal::planes(self.backend).is_none() {
            // What is left in the padding only reaches the padding.
            cast_slice_mut(row)[..bytes.len()].copy_from_slice(bytes);
            swap_if_big_endian(row);
            from = None;
        }
        self.scale(row, from, weight, Some(Direction::Forward), false);
    }

    fn write<T: Field>(&self, out: &mut [u8], row: &mut [T], weight: u16, adds: bool) {
        let (is_wide, change) = (size_of::<T>() == 2, Some(Direction::Inverse));
        if let Some(kernels) =
            internal::planes(self.backend).filter(|_| out.len() == size_of_val(row))
        {
            let from = Some(cast_slice(row));
            return kernels.scale_row(&mut Row {
                out,
                from,
                factor: weight,
                is_wide,
                change,
                adds,
            });
        }
        self.scale(row, None, weight, change, false);
        swap_if_big_endian(row);
        let bytes = &cast_slice(row)[..out.len()];
        if adds {
            self.backend.add_assign::<Nim8>(cast_slice_mut(out), cast_slice(bytes))
        } else {
            out.copy_from_slice(bytes)
        }
    }

    /// A [`Row`] on any back end. Without planes, `from` holds aligned symbols.
    pub fn scale<T: Field>(
        &self,
        out: &mut [T],
        from: Option<&[u8]>,
        factor: u16,
        change: Option<Direction>,
        adds: bool,
    ) {
        let (c, is_wide) = (T::from_low_bits(factor.into()), size_of::<T>() == 2);
        match (internal::planes(self.backend), from) {
            (_, None) if factor == 1 && change.is_none() => {}
            (Some(kernels), _) => kernels.scale_row(&mut Row {
                out: cast_slice_mut(out),
                from,
                factor,
                is_wide,
                change,
                adds,
            }),
            (None, Some(from)) => {
                if !adds {
                    out.fill(T::ZERO);
                }
                add_scaled_by_limbs(self.backend, out, cast_slice(from), c);
            }
            (None, None) if factor != 1 => self.backend.scale(out, c),
            (None, None) => {}
        }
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
        let end = nodes.partition_point(|node| usize::from(node.point) < first + span);
        (rows, first, core::mem::replace(&mut start, end)..end)
    })
}

fn fetch(bytes: &[u8]) {
    bytes.iter().step_by(64).for_each(prefetch);
}

fn swap_if_big_endian<T: Field>(symbols: &mut [T]) {
    if cfg!(target_endian = "big") {
        symbols.iter_mut().for_each(|symbol| bytemuck::bytes_of_mut(symbol).reverse());
    }
}
