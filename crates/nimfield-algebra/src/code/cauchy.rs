//! The product by a weighted Cauchy matrix: target t is w(t) Σ w(s) source(s) / (t + s).
//!
//! For few shards it is a byte matrix, and for many a transform. Both give the same bytes.

use alloc::vec::Vec;

use nimfield_core::internal::{self, ByteProduct, Convolution, PlaneKernels};
use nimfield_core::{Backend, Nim8, Nim16};

use super::by_transform::ByTransform;
use super::columns::in_columns;
use super::slab::Node;
use crate::lists::with_list;

#[derive(Clone)]
pub(super) enum Cauchy {
    ByMatrix {
        kernels: &'static dyn PlaneKernels,
        weights: Vec<u8>,
        blocks: Option<Blocks>,
        cost: u64,
    },
    ByTransform(ByTransform),
}

/// The matrix as a [`Convolution`].
#[derive(Clone)]
pub(super) struct Blocks {
    /// The first target's place among the four.
    first: usize,
    weights: Vec<[u8; 4]>,
}

impl Cauchy {
    /// All the points differ, and each list ascends.
    #[inline]
    pub fn new(backend: Backend, is_wide: bool, sources: Vec<Node>, targets: Vec<Node>) -> Self {
        let transform = ByTransform::new(backend, is_wide, sources, targets);
        let terms = transform.sources.len() as u64 * transform.targets.len() as u64;
        match internal::planes(backend).zip(internal::byte_product_cost(backend)) {
            Some((kernels, term)) if !is_wide && terms * term <= transform.cost => {
                let (weights, blocks) = (matrix(&transform), blocks(&transform));
                Self::ByMatrix { kernels, weights, blocks, cost: terms * term }
            }
            _ => Self::ByTransform(transform),
        }
    }

    /// The picoseconds for each byte of the shards' length.
    pub fn cost(&self) -> u64 {
        match self {
            Self::ByMatrix { cost, .. } => *cost,
            Self::ByTransform(transform) => transform.cost,
        }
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
        match self {
            _ if targets.is_empty() => {}
            Self::ByMatrix { kernels, weights, blocks, .. } => {
                let (stride, len) = (sources.len(), sources[0].len() & !127);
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
                        len,
                    })
                };
                if adds || len == 0 || !blocks.as_ref().is_some_and(convolves) {
                    kernels.byte_product(ByteProduct {
                        out: targets,
                        weights,
                        stride,
                        rows: sources,
                        adds,
                    });
                } else if len < sources[0].len() {
                    with_list(stride, sources.iter().map(|source| &source[len..]), |rows| {
                        with_list(
                            targets.len(),
                            targets.iter_mut().map(|target| &mut target[len..]),
                            |out| {
                                kernels.byte_product(ByteProduct {
                                    out,
                                    weights,
                                    stride,
                                    rows,
                                    adds,
                                });
                            },
                        );
                    });
                }
            }
            Self::ByTransform(transform) => transform.apply(sources, targets, adds, scratch),
        }
    }
}

fn matrix(ByTransform { sources, targets, .. }: &ByTransform) -> Vec<u8> {
    let byte = |value: u16| Nim8::new(value as u8);
    let entry =
        |t: &Node, s: &Node| (byte(t.weight) * byte(s.weight) / byte(t.point ^ s.point)).get();
    let mut weights = Vec::with_capacity(sources.len() * targets.len());
    targets
        .iter()
        .for_each(|target| weights.extend(sources.iter().map(|source| entry(target, source))));
    weights
}

/// Where plain points fill aligned runs of four, an entry depends on their sum alone.
fn blocks(ByTransform { sources, targets, .. }: &ByTransform) -> Option<Blocks> {
    let is_run = |nodes: &[Node]| {
        (usize::from(nodes[0].point)..)
            .zip(nodes)
            .all(|(point, node)| (usize::from(node.point), node.weight) == (point, 1))
    };
    let first = usize::from(targets.first()?.point % 4);
    let fits = targets.len() * sources.len() >= 32
        && targets.len() >= 3
        && first + targets.len() <= 4
        && sources[0].point % 4 == 0;
    let block = |run: &[Node]| {
        let distance = (run[0].point ^ targets[0].point) as u8 & !3;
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
    use crate::code::{ReedSolomon, cauchy::Cauchy};
    use nimfield_core::{Backend, internal};

    #[test]
    fn few_shards_take_the_matrix_and_many_the_transform() {
        for backend in Backend::available() {
            let by_matrix = |k, m| {
                let code = ReedSolomon::with_backend(backend, k, m).unwrap();
                matches!(code.encoder, Cauchy::ByMatrix { .. })
            };
            assert_eq!(by_matrix(10, 4), internal::planes(backend).is_some(), "{backend}");
            assert!(!by_matrix(128, 128) && !by_matrix(1000, 200), "{backend}");
        }
    }
}
