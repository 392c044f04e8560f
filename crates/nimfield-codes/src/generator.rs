//! A code that is given by the caller's matrix, which need not have every square part invertible.

use alloc::vec::Vec;

use bytemuck::cast_slice;
use nimfield_algebra::Matrix;
use nimfield_bulk::threads;
use nimfield_core::Nim8;
use nimfield_tables::linear_maps::FROM_11D;

use crate::error::ReedSolomonError;
use crate::format::apply;
use crate::product::Product;
use crate::shape::Shape;

/// The parity's rows of coefficients, as nimbers.
#[derive(Clone)]
pub(crate) struct Generator(Vec<Nim8>);

impl Generator {
    pub fn new(shape: Shape, bytes: &[u8]) -> Result<Self, ReedSolomonError> {
        let (expected, found) = (shape.data * shape.parity, bytes.len());
        let nimber = |&byte: &u8| Nim8::new(apply(FROM_11D, byte.into()) as u8);
        let entries = (found == expected).then(|| bytes.iter().map(nimber).collect());
        entries.map(Self).ok_or(ReedSolomonError::MatrixSize { expected, found })
    }

    #[inline]
    pub fn encoder(&self, shape: Shape) -> Product {
        Product::of_matrix(shape, cast_slice(&self.0).to_vec(), shape.data)
    }

    /// How much of data shard `data` is in `shard`.
    fn entry(&self, shape: Shape, shard: usize, data: usize) -> Nim8 {
        let of_parity = |row: usize| self.0[row * shape.data + data];
        shard.checked_sub(shape.data).map_or(Nim8::new((shard == data).into()), of_parity)
    }

    /// The indices of the survivors to read, and the product from those to the wanted shards.
    #[inline]
    pub fn solve(
        &self,
        shape: Shape,
        survivors: &[usize],
        wanted: &[usize],
    ) -> Result<(Vec<usize>, Product), ReedSolomonError> {
        // Elimination prefers earlier columns, so a local parity is read in place of a global one.
        let terms =
            |shard| (0..shape.data).filter(|&j| self.entry(shape, shard, j) != Nim8::ZERO).count();
        let mut used = Vec::from_iter(0..survivors.len());
        used.sort_by_cached_key(|&index| (terms(survivors[index]), survivors[index]));
        let columns = |shards: &[usize]| {
            let entry = |j, column: usize| self.entry(shape, shards[column], j);
            Matrix::from_fn(shape.data, shards.len(), entry).expect("a code has few shards")
        };
        let known = columns(&Vec::from_iter(used.iter().map(|&index| survivors[index])));
        let solve = |shards: &[usize]| {
            let solved =
                threads::on_backend(shape.backend, || known.solve_columns(&columns(shards)));
            solved
                .expect("the shapes agree")
                .map(|(weights, _)| weights)
                .filter(|_| !used.is_empty())
        };
        let Some(weights) = solve(wanted) else {
            return Err(match wanted.iter().find(|&&shard| solve(&[shard]).is_none()) {
                Some(&shard) => ReedSolomonError::Undetermined(shard),
                None => ReedSolomonError::TooManyLost { lost: shape.total(), most: shape.parity },
            });
        };
        let is_read = |&row: &usize| weights.row(row).iter().any(|&weight| weight != Nim8::ZERO);
        let mut rows = Vec::from_iter((0..used.len()).filter(is_read));
        // A product has at least one source, even if all its weights are zero.
        rows.resize(rows.len().max(1), 0);
        let weights = (0..wanted.len())
            .flat_map(|i| rows.iter().map(move |&row| (row, i)))
            .map(|at| weights[at].get());
        let product = Product::of_matrix(shape, weights.collect(), rows.len());
        Ok((rows.iter().map(|&row| used[row]).collect(), product))
    }
}
