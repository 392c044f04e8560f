//! A Cauchy product by its matrix of bytes.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_core::internal::{ByteProduct, Convolution, PlaneKernels};
use nimfield_core::{Nim8, Nim16};
use nimfield_tables::LinearMap;
use nimfield_tables::linear_maps::SHEAR_LEOPARD;

use super::format::Format;
use super::shape::Shape;
use super::slab::Node;
use super::symbols::Symbols;
use crate::lists::with_list;

/// The widest tile of the byte kernel.
const TILE: usize = 256;
/// Shards that pass through a buffer stay in the first-level cache if it is this small.
const BUFFER_BYTES: usize = 24 << 10;

#[derive(Clone)]
pub(super) struct ByMatrix {
    shape: Shape,
    kernels: &'static dyn PlaneKernels,
    weights: Vec<u8>,
    blocks: Option<Blocks>,
}

/// The matrix as a [`Convolution`].
#[derive(Clone)]
struct Blocks {
    counts: [usize; 2],
    weights: Vec<[u8; 4]>,
}

impl ByMatrix {
    /// Also returns the order in which the sources must be passed, if that differs from the given
    /// one.
    pub fn new(
        shape: Shape,
        kernels: &'static dyn PlaneKernels,
        sources: &[Node],
        targets: &[Node],
    ) -> (Self, Option<Vec<usize>>) {
        let bytes = |node: &Node| {
            [shape.format.point(node.place), node.weight.get()].map(|x| Nim8::new(x as u8))
        };
        let [mut sources, targets] =
            [sources, targets].map(|nodes| Vec::from_iter(nodes.iter().map(bytes)));
        let (blocks, order) =
            kernels.convolves().then(|| Blocks::find(&sources, &targets)).flatten().unzip();
        if let Some(order) = &order {
            sources = order.iter().map(|&index| sources[index]).collect();
        }
        let mut weights = Vec::with_capacity(sources.len() * targets.len());
        for &target in &targets {
            weights.extend(sources.iter().map(|&source| entry(target, source).get()));
        }
        (Self { shape, kernels, weights, blocks }, order.filter(|order| !order.is_sorted()))
    }

    pub fn apply(
        &self,
        sources: &[&[u8]],
        targets: &mut [&mut [u8]],
        adds: bool,
        scratch: &mut Vec<Nim16>,
    ) {
        let len = sources[0].len();
        // How many bytes skip the buffer. Only the plain nimber product handles a partial tile.
        let direct = match self.shape.format {
            Format::Nimfield if self.blocks.is_none() || adds || len < TILE => len,
            Format::Leopard if self.kernels.convolves() => 0,
            _ => len - len % TILE,
        };
        let shear = (self.shape.format == Format::Leopard).then_some(SHEAR_LEOPARD);
        if direct == len {
            return self.multiply(sources, targets, adds, shear);
        } else if direct > 0 {
            let starts = targets.iter_mut().map(|target| &mut target[..direct]);
            with_list(starts.len(), starts, |out| self.multiply(sources, out, adds, shear));
        }
        self.through_buffer(sources, targets, direct..len, adds, scratch);
    }

    fn multiply(
        &self,
        rows: &[&[u8]],
        out: &mut [&mut [u8]],
        adds: bool,
        shear: Option<LinearMap>,
    ) {
        let products = self.shape.format.byte_products();
        match &self.blocks {
            Some(Blocks { counts, weights }) if !adds && out[0].len().is_multiple_of(TILE) => {
                self.kernels.convolve(Convolution {
                    out,
                    weights,
                    blocks: *counts,
                    products,
                    rows,
                });
            }
            _ => {
                let (weights, stride) = (&self.weights, rows.len());
                self.kernels.byte_product(ByteProduct {
                    out,
                    weights,
                    stride,
                    rows,
                    adds,
                    products,
                    shear,
                });
            }
        }
    }

    /// Multiplies in a buffer, to pad the columns to whole tiles and convert Leopard's symbols.
    fn through_buffer(
        &self,
        sources: &[&[u8]],
        targets: &mut [&mut [u8]],
        columns: Range<usize>,
        adds: bool,
        scratch: &mut Vec<Nim16>,
    ) {
        let (count, symbols) = (sources.len() + targets.len(), Symbols(self.shape));
        let most = (BUFFER_BYTES / count).min(columns.len()).next_multiple_of(TILE).max(TILE);
        scratch.resize(count * most / 2 + 32, Nim16::ZERO);
        let aligned = scratch.as_ptr().align_offset(64).min(32);
        let room: &mut [Nim8] = cast_slice_mut(&mut scratch[aligned..]);
        for start in columns.clone().step_by(most) {
            let part = start..columns.end.min(start + most);
            let width = part.len().next_multiple_of(TILE);
            let (rows, sums) = room[..count * width].split_at_mut(sources.len() * width);
            if !symbols.read_all(cast_slice_mut(rows), sources, &part) {
                for (row, source) in rows.chunks_mut(width).zip(sources) {
                    symbols.read(row, &source[part.clone()], Nim16::ONE);
                }
            }
            with_list(sources.len(), cast_slice(rows).chunks(width), |rows| {
                let out = cast_slice_mut(sums).chunks_mut(width);
                with_list(out.len(), out, |out| self.multiply(rows, out, false, None));
            });
            if adds || !symbols.write_all(targets, &part, cast_slice(sums)) {
                for (sums, target) in sums.chunks_mut(width).zip(&mut *targets) {
                    symbols.write(&mut target[part.clone()], sums, Nim16::ONE, adds);
                }
            }
        }
    }
}

/// The matrix entry for a target and a source, each given as its point and weight. The points
/// coincide only for the dummy fourth target that `Blocks::find` adds.
fn entry([t, of_t]: [Nim8; 2], [s, of_s]: [Nim8; 2]) -> Nim8 {
    of_t * of_s * (t + s).inverse().unwrap_or(Nim8::ZERO)
}

impl Blocks {
    /// If the four targets' points sum to zero, two sources that differ as two targets do have the
    /// same denominators in another order. Where their weights agree too, they share a block.
    ///
    /// Gives the sources' indices, block by block. `None` unless that saves a fifth of the products.
    fn find(sources: &[[Nim8; 2]], targets: &[[Nim8; 2]]) -> Option<(Self, Vec<usize>)> {
        let plane = match *targets {
            [a, b, c] => [a, b, c, [a[0] + b[0] + c[0], c[1]]],
            [a, b, c, d] if a[0] + b[0] == c[0] + d[0] => [a, b, c, d],
            _ => return None,
        };
        let columns = Vec::from_iter(sources.iter().map(|&s| plane.map(|t| entry(t, s))));
        let mut unused = vec![None; 256];
        for (index, [point, _]) in sources.iter().enumerate() {
            unused[usize::from(point.get())] = Some(index);
        }
        let (mut order, mut weights, mut counts) = (Vec::new(), Vec::new(), [0; 3]);
        for (size, count) in [4, 2, 1].into_iter().zip(&mut counts) {
            for (&[point, _], &column) in sources.iter().zip(&columns) {
                let slot = |j: usize| usize::from((point + plane[0][0] + plane[j][0]).get());
                let fits = |j: usize| {
                    unused[slot(j)].is_some_and(|other: usize| {
                        columns[other] == [0, 1, 2, 3].map(|i| column[i ^ j])
                    })
                };
                if (0..size).all(fits) {
                    let [a, b, c, d] = column;
                    order.extend((0..size).filter_map(|j| unused[slot(j)].take()));
                    weights.push([a + b + c + d, b + d, c + d, d].map(Nim8::get));
                    *count += 1;
                }
            }
        }
        let [fours, twos, ones] = counts;
        let pays = 5 * (9 * fours + 6 * twos + 4 * ones) <= 4 * sources.len() * targets.len();
        pays.then_some((Self { counts: [fours, twos], weights }, order))
    }
}
