//! The product by a weighted Cauchy matrix: target t is w(t) Σ w(s) source(s) / (t + s).
//!
//! For few shards it is a byte matrix, and for many a transform. Both give the same bytes.

use alloc::vec::Vec;

use nimfield_core::internal::{self, ByteProduct, PlaneKernels};
use nimfield_core::{Backend, Nim8, Nim16};

use super::by_transform::{ByTransform, Node};
use super::columns::in_columns;

#[derive(Clone)]
pub(super) enum Cauchy {
    ByMatrix { kernels: &'static dyn PlaneKernels, weights: Vec<u8>, cost: u64 },
    ByTransform(ByTransform),
}

impl Cauchy {
    /// All the points differ. Points that are close should be neighbours in their list.
    #[inline]
    pub fn new(backend: Backend, is_wide: bool, sources: Vec<Node>, targets: Vec<Node>) -> Self {
        let transform = ByTransform::new(backend, is_wide, sources, targets);
        let terms = transform.sources.len() as u64 * transform.targets.len() as u64;
        match internal::planes(backend).zip(internal::byte_product_cost(backend)) {
            Some((kernels, term)) if !is_wide && terms * term <= transform.cost => {
                Self::ByMatrix { kernels, weights: matrix(&transform), cost: terms * term }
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
            Self::ByMatrix { kernels, weights, .. } => {
                kernels.byte_product(ByteProduct {
                    out: targets,
                    weights,
                    stride: sources.len(),
                    rows: sources,
                    adds,
                });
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
