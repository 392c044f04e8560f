//! The product by a weighted Cauchy matrix: target t is w(t) Σ w(s) source(s) / (t + s).
//!
//! For few shards it is a byte matrix, and for many a transform. Both give the same bytes.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::mem;

use nimfield_core::{Nim16, internal};

use super::by_matrix::ByMatrix;
use super::by_transform::ByTransform;
use super::columns::in_columns;
use super::shape::Shape;
use super::slab::Node;
use crate::lists::with_list;

#[derive(Clone)]
pub(super) struct Cauchy {
    /// The order in which the method takes the sources, and the targets. `None` is the caller's
    /// order.
    orders: [Option<Vec<usize>>; 2],
    method: Method,
    cost: u64,
}

#[derive(Clone)]
enum Method {
    Matrix(ByMatrix),
    Transform(ByTransform),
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
        let [sources, targets] = [(sources, false), (targets, true)].map(|(shards, divides)| {
            Vec::from_iter(shards.iter().map(|&shard| {
                let weight = if divides { Nim16::ONE / weight(shard) } else { weight(shard) };
                Node { place: shape.place(shard), weight, of_coset: Nim16::ONE }
            }))
        });
        let [(from, from_order), (to, to_order)] =
            [&sources, &targets].map(|nodes| in_order(nodes));
        let (levels, cost) = ByTransform::cheapest(shape, &from, &to);
        let terms = sources.len() as u64 * targets.len() as u64;
        match internal::planes(shape.backend).zip(internal::byte_product_cost(shape.backend)) {
            Some((kernels, term)) if shape.is_bytewise() && terms * term <= cost => {
                let (matrix, order) = ByMatrix::new(shape, kernels, &sources, &targets);
                Self { orders: [order, None], method: Method::Matrix(matrix), cost: terms * term }
            }
            _ => {
                let transform = ByTransform::new(shape, from.into(), to.into(), levels);
                Self { orders: [from_order, to_order], method: Method::Transform(transform), cost }
            }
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

    /// Computes the product on this thread. `scratch` can be reused by the next call.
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
            Method::Matrix(matrix) => matrix.apply(sources, targets, adds, scratch),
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

fn in_order(nodes: &[Node]) -> (Cow<'_, [Node]>, Option<Vec<usize>>) {
    if nodes.is_sorted_by_key(|node| node.place) {
        return (nodes.into(), None);
    }
    let mut order = Vec::from_iter(0..nodes.len());
    order.sort_by_key(|&index| nodes[index].place);
    (order.iter().map(|&index| nodes[index]).collect(), Some(order))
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
