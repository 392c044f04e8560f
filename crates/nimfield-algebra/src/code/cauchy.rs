//! The product by a weighted Cauchy matrix: target t is w(t) Σ w(s) source(s) / (t + s).
//!
//! For few shards it is a byte matrix, and for many a transform. Both give the same bytes.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use nimfield_core::internal::{self, ByteProduct, Convolution, PlaneKernels};
use nimfield_core::{Nim8, Nim16};
use nimfield_tables::LinearMap;

use super::by_transform::ByTransform;
use super::columns::in_columns;
use super::format::Format;
use super::shape::Shape;
use super::slab::Node;
use crate::lists::with_list;

/// The widest tile of the byte kernel.
const TILE: usize = 256;

#[derive(Clone)]
pub(super) struct Cauchy {
    /// The indices of the caller's sources and targets by ascending place, unless that is their order.
    orders: [Option<Vec<usize>>; 2],
    method: Method,
    cost: u64,
}

#[derive(Clone)]
enum Method {
    Matrix(ByMatrix),
    Transform(ByTransform),
}

#[derive(Clone)]
struct ByMatrix {
    kernels: &'static dyn PlaneKernels,
    products: Option<LinearMap<'static>>,
    weights: Vec<u8>,
    blocks: Option<Blocks>,
}

/// The matrix as a [`Convolution`].
#[derive(Clone)]
struct Blocks {
    /// The first target's place among the four.
    first: usize,
    weights: Vec<[u8; 4]>,
}

impl Cauchy {
    /// The shards all differ. A source is multiplied by its `weight`, and a target divided by it.
    #[inline]
    pub fn new(
        shape: Shape,
        sources: &[usize],
        targets: &[usize],
        weight: impl Fn(usize) -> Nim16,
    ) -> Self {
        let [(sources, from), (targets, to)] =
            [(sources, false), (targets, true)].map(|(shards, divides)| {
                let node = |&shard: &usize| {
                    let weight = if divides { Nim16::ONE / weight(shard) } else { weight(shard) };
                    Node { place: shape.place(shard), weight, of_coset: Nim16::ONE }
                };
                in_order(shards.iter().map(node).collect())
            });
        let (backend, orders) = (shape.backend, [from, to]);
        let (levels, cost) = ByTransform::cheapest(shape, &sources, &targets);
        let terms = sources.len() as u64 * targets.len() as u64;
        match internal::planes(backend).zip(internal::byte_product_cost(backend)) {
            Some((kernels, term)) if !shape.is_wide() && terms * term <= cost => {
                let (products, weights) =
                    (shape.format.byte_products(), matrix(shape.format, &sources, &targets));
                let blocks = if products.is_none() { blocks(&sources, &targets) } else { None };
                let method = Method::Matrix(ByMatrix { kernels, products, weights, blocks });
                Self { orders, method, cost: terms * term }
            }
            _ => Self {
                orders,
                method: Method::Transform(ByTransform::new(shape, sources, targets, levels)),
                cost,
            },
        }
    }

    /// The picoseconds for each byte of the shards' length.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    pub fn is_transform(&self) -> bool {
        matches!(self.method, Method::Transform(_))
    }

    /// Overwrites the targets, on as many threads as pay.
    #[inline]
    pub fn write(&self, sources: &mut [&[u8]], targets: &mut [&mut [u8]]) {
        in_columns(self.cost(), sources, targets, |sources, targets| {
            self.apply(sources, targets, false, &mut Vec::new())
        });
    }

    /// On this thread. `scratch` is kept for the next call.
    #[inline]
    pub fn apply(
        &self,
        sources: &[&[u8]],
        targets: &mut [&mut [u8]],
        adds: bool,
        scratch: &mut Vec<Nim16>,
    ) {
        let mut run = |sources: &[&[u8]], targets: &mut [&mut [u8]]| match &self.method {
            _ if targets.is_empty() => {}
            Method::Matrix(matrix) => matrix.apply(sources, targets, adds),
            Method::Transform(transform) => transform.apply(sources, targets, adds, scratch),
        };
        let mut with_sources = |targets: &mut [&mut [u8]]| match &self.orders[0] {
            None => run(sources, targets),
            Some(order) => with_list(order.len(), order.iter().map(|&i| sources[i]), |sources| {
                run(sources, targets)
            }),
        };
        let Some(order) = &self.orders[1] else { return with_sources(targets) };
        with_list(
            order.len(),
            order.iter().map(|_| Default::default()),
            |sorted: &mut [&mut [u8]]| {
                // Swapping twice leaves the caller's list as it was.
                order
                    .iter()
                    .zip(&mut *sorted)
                    .for_each(|(&i, slot)| mem::swap(slot, &mut targets[i]));
                with_sources(sorted);
                order.iter().zip(sorted).for_each(|(&i, slot)| mem::swap(slot, &mut targets[i]));
            },
        );
    }
}

fn in_order(nodes: Vec<Node>) -> (Vec<Node>, Option<Vec<usize>>) {
    if nodes.is_sorted_by_key(|node| node.place) {
        return (nodes, None);
    }
    let mut order = Vec::from_iter(0..nodes.len());
    order.sort_by_key(|&index| nodes[index].place);
    (order.iter().map(|&index| nodes[index]).collect(), Some(order))
}

impl ByMatrix {
    fn apply(&self, sources: &[&[u8]], targets: &mut [&mut [u8]], adds: bool) {
        let (Self { kernels, products, weights, .. }, len) = (self, sources[0].len());
        let multiply = |out: &mut [&mut [u8]], rows: &[&[u8]], adds| {
            kernels.byte_product(ByteProduct {
                out,
                weights,
                stride: rows.len(),
                rows,
                adds,
                products: *products,
            });
        };
        let whole = len - len % TILE;
        let convolves = |blocks: &Blocks| {
            let mut out = [const { None }; 4];
            out[blocks.first..]
                .iter_mut()
                .zip(&mut *targets)
                .for_each(|(out, target)| *out = Some(&mut **target));
            kernels.convolve(Convolution {
                out,
                weights: &blocks.weights,
                rows: sources,
                len: whole,
            })
        };
        let is_convolved = !adds && whole > 0 && self.blocks.as_ref().is_some_and(convolves);
        if whole == len && is_convolved {
            return;
        } else if !is_convolved && (products.is_none() || whole == len) {
            return multiply(targets, sources, adds);
        } else if !is_convolved {
            with_list(
                targets.len(),
                targets.iter_mut().map(|target| &mut target[..whole]),
                |out| multiply(out, sources, adds),
            );
        }
        // The kernels that were just used take only whole tiles, so the rest is padded.
        let mut room = vec![0; TILE * (sources.len() + targets.len())];
        let (rows, sums) = room.split_at_mut(TILE * sources.len());
        rows.chunks_mut(TILE)
            .zip(sources)
            .for_each(|(row, source)| row[..len - whole].copy_from_slice(&source[whole..]));
        with_list(sources.len(), rows.chunks(TILE), |rows| {
            with_list(targets.len(), sums.chunks_mut(TILE), |out| multiply(out, rows, false));
        });
        for (target, sums) in targets.iter_mut().zip(sums.chunks(TILE)) {
            target[whole..]
                .iter_mut()
                .zip(sums)
                .for_each(|(byte, sum)| *byte = if adds { *byte ^ sum } else { *sum });
        }
    }
}

fn matrix(format: Format, sources: &[Node], targets: &[Node]) -> Vec<u8> {
    let bytes = |node: &Node| {
        [format.point(node.place), node.weight.get()].map(|value| Nim8::new(value as u8))
    };
    let (sources, mut weights) = (Vec::from_iter(sources.iter().map(bytes)), Vec::new());
    for [t, of_t] in targets.iter().map(bytes) {
        weights.extend(sources.iter().map(|&[s, of_s]| (of_t * of_s / (t + s)).get()));
    }
    weights
}

/// Where plain points fill aligned runs of four, an entry depends on their sum alone.
fn blocks(sources: &[Node], targets: &[Node]) -> Option<Blocks> {
    let is_run = |nodes: &[Node]| {
        (usize::from(nodes[0].place)..)
            .zip(nodes)
            .all(|(point, node)| (usize::from(node.place), node.weight) == (point, Nim16::ONE))
    };
    let first = usize::from(targets.first()?.place % 4);
    let fits = targets.len() * sources.len() >= 32
        && targets.len() >= 3
        && first + targets.len() <= 4
        && sources[0].place.is_multiple_of(4);
    let block = |run: &[Node]| {
        let distance = (run[0].place ^ targets[0].place) as u8 & !3;
        let [a, b, c, d] = [0, 1, 2, 3].map(|j| Nim8::new(distance ^ j).inverse());
        Some([a? + b? + c? + d?, b? + d?, c? + d?, d?].map(Nim8::get))
    };
    if !(fits && is_run(sources) && is_run(targets)) {
        return None;
    }
    Some(Blocks { first, weights: sources.chunks(4).map(block).collect::<Option<_>>()? })
}

#[cfg(test)]
mod tests {
    use crate::code::ReedSolomon;
    use nimfield_core::{Backend, internal};

    #[test]
    fn few_shards_take_the_matrix_and_many_the_transform() {
        for backend in Backend::available() {
            let by_matrix = |k, m| {
                let code = ReedSolomon::with_backend(backend, k, m).unwrap();
                !code.encoder.is_transform()
            };
            assert_eq!(by_matrix(10, 4), internal::planes(backend).is_some(), "{backend}");
            assert!(!by_matrix(128, 128) && !by_matrix(1000, 200), "{backend}");
        }
    }
}
