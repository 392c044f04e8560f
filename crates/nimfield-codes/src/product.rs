//! The product from some shards to others.
//!
//! By a weighted Cauchy matrix, target t is w(t) Σ w(s) source(s) / (t + s). For few shards that is a
//! byte matrix, and for many a transform. Both give the same bytes.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::mem;

use nimfield_core::{Nim16, internal};

use crate::by_matrix::ByMatrix;
use crate::by_transform::ByTransform;
use crate::columns::in_columns;
use crate::shape::Shape;
use crate::slab::Node;
use nimfield_algebra::internal::with_list;

#[derive(Clone)]
pub(crate) struct Product {
    method: Method,
    cost: u64,
}

#[derive(Clone)]
enum Method {
    Matrix(ByMatrix),
    /// With the order in which it takes the sources, and the targets. `None` is the caller's order.
    Transform(ByTransform, [Option<Vec<usize>>; 2]),
}

impl Product {
    /// `weights` has a row of nimbers for each target.
    #[inline]
    pub fn of_matrix(shape: Shape, weights: Vec<u8>, sources: usize) -> Self {
        let matrix = ByMatrix::new(shape, weights, sources);
        Self { cost: matrix.cost(), method: Method::Matrix(matrix) }
    }

    /// The shards all differ. A source is multiplied by its `weight`, and a target divided by it.
    #[inline]
    pub fn cauchy(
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
        match internal::byte_product_cost(shape.backend) {
            Some(term) if shape.is_bytewise() && terms * term <= cost => Self {
                method: Method::Matrix(ByMatrix::cauchy(shape, &sources, &targets)),
                cost: terms * term,
            },
            _ => {
                let transform = ByTransform::new(shape, from.into(), to.into(), levels);
                Self { method: Method::Transform(transform, [from_order, to_order]), cost }
            }
        }
    }

    /// The picoseconds for each byte of the shards' length.
    #[inline]
    pub fn cost(&self) -> u64 {
        self.cost
    }

    #[inline]
    pub fn matrix(&self) -> Option<&ByMatrix> {
        if let Method::Matrix(matrix) = &self.method { Some(matrix) } else { None }
    }

    /// See [`ByMatrix::apply_to_short`].
    #[inline(always)]
    pub fn apply_to_short<'a>(
        &self,
        index: Option<usize>,
        sources: impl Iterator<Item = &'a [u8]>,
        targets: &'a mut [impl AsMut<[u8]>],
    ) -> bool {
        let Some(matrix) = self.matrix() else { return false };
        matrix.apply_to_short(index, sources, targets.iter_mut().map(AsMut::as_mut))
    }

    /// Overwrites the targets, on as many threads as pay.
    #[inline]
    pub fn write(&self, sources: &[&[u8]], targets: &mut [&mut [u8]]) {
        in_columns(self.cost, sources, targets, |sources, targets| {
            self.apply(sources, targets, false)
        });
    }

    /// Computes the product on this thread.
    #[inline]
    pub fn apply(&self, sources: &[&[u8]], targets: &mut [&mut [u8]], adds: bool) {
        match &self.method {
            _ if targets.is_empty() => {}
            Method::Matrix(matrix) => matrix.apply(sources, targets, adds),
            Method::Transform(transform, [None, order]) => {
                in_their_order(order, targets, |targets| transform.apply(sources, targets, adds));
            }
            Method::Transform(transform, [Some(from), to]) => {
                with_list(from.len(), from.iter().map(|&index| sources[index]), |sources| {
                    in_their_order(to, targets, |targets| transform.apply(sources, targets, adds));
                });
            }
        }
    }

    /// Adds the share of source number `index` to the targets, for each of one or two `versions` of it.
    #[inline]
    pub fn add_shares(&self, index: usize, versions: &[&[u8]], targets: &mut [&mut [u8]]) {
        match &self.method {
            _ if targets.is_empty() => {}
            Method::Matrix(matrix) => matrix.add_shares(matrix.column(index), versions, targets),
            Method::Transform(transform, [from, to]) => {
                let sorted = from.iter().flatten().position(|&source| source == index);
                in_their_order(to, targets, |targets| {
                    transform.add_shares(sorted.unwrap_or(index), versions, targets);
                });
            }
        }
    }
}

#[inline]
fn in_their_order(
    order: &Option<Vec<usize>>,
    targets: &mut [&mut [u8]],
    work: impl FnOnce(&mut [&mut [u8]]),
) {
    let Some(order) = order else { return work(targets) };
    let blanks = order.iter().map(|_| Default::default());
    with_list(order.len(), blanks, |sorted: &mut [&mut [u8]]| {
        // Swapping twice leaves the caller's list as it was.
        order.iter().zip(&mut *sorted).for_each(|(&i, slot)| mem::swap(slot, &mut targets[i]));
        work(sorted);
        order.iter().zip(sorted).for_each(|(&i, slot)| mem::swap(slot, &mut targets[i]));
    });
}

fn in_order(nodes: &[Node]) -> (Cow<'_, [Node]>, Option<Vec<usize>>) {
    if nodes.is_sorted_by_key(|node| node.place) {
        return (nodes.into(), None);
    }
    let mut order = Vec::from_iter(0..nodes.len());
    order.sort_unstable_by_key(|&index| nodes[index].place);
    (order.iter().map(|&index| nodes[index]).collect(), Some(order))
}

#[cfg(test)]
mod tests {
    use crate::ReedSolomon;
    use nimfield_core::{Backend, internal};

    #[test]
    fn few_shards_take_the_matrix_and_many_the_transform() {
        for backend in Backend::available() {
            let by_matrix = |k, m| {
                let code = ReedSolomon::with_backend(backend, k, m).unwrap();
                code.encoder.matrix().is_some()
            };
            assert_eq!(by_matrix(10, 4), internal::planes(backend).is_some(), "{backend}");
            assert!(!by_matrix(128, 128) && !by_matrix(1000, 200), "{backend}");
        }
    }
}
