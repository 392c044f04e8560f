//! One constant, prepared for many slices.

use core::fmt;

use crate::kernel::{Kernels, NibbleTables, assert_same_length, each};
use crate::{Backend, Field};

/// One constant's tables, for multiplying many slices by it.
///
/// Building one costs about as much as [`BITS`](Field::BITS) scalar products. It pays on short
/// slices and on back ends without vectors; on long slices the functions of
/// [`slice`](crate::slice) are as fast.
///
/// ```
/// # use nimfield_core::{Multiplier, Nim64};
/// let by_four = Multiplier::new(Nim64::new(4));
/// let mut rows = [[3, 4].map(Nim64::new), [7, 2].map(Nim64::new)];
/// for row in &mut rows {
///     by_four.scale(row);
/// }
/// assert_eq!(rows, [[12, 6].map(Nim64::new), [10, 8].map(Nim64::new)]);
/// ```
#[derive(Clone)]
pub struct Multiplier<T: Field> {
    backend: Backend,
    constant: T,
    tables: NibbleTables<T>,
}

impl<T: Field> Multiplier<T> {
    /// Prepares `constant` for the best back end.
    pub fn new(constant: T) -> Self {
        Self::with_backend(Backend::detect(), constant)
    }

    /// Prepares `constant` for this back end.
    ///
    /// ```
    /// # use nimfield_core::{Backend, Multiplier, Nim8};
    /// let by_four = Multiplier::with_backend(Backend::portable(), Nim8::new(4));
    /// let mut acc = [Nim8::ONE];
    /// by_four.add_scaled(&mut acc, &[by_four.constant()]);
    /// assert_eq!(acc, [Nim8::new(1 ^ 6)]);
    /// ```
    pub fn with_backend(backend: Backend, constant: T) -> Self {
        Self { backend, constant, tables: NibbleTables::new(|bit| bit * constant) }
    }

    /// The constant.
    pub fn constant(&self) -> T {
        self.constant
    }

    /// `xs[i] *= constant`.
    pub fn scale(&self, xs: &mut [T]) {
        let kernels = self.backend.kernels::<T>();
        let (blocks, rest) = xs.split_at_mut(kernels.vector_length(xs.len()));
        kernels.scale(blocks, self.constant);
        each::map(rest, |x| self.tables.apply(x));
    }

    /// `acc[i] += xs[i] * constant`.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn add_scaled(&self, acc: &mut [T], xs: &[T]) {
        assert_same_length(acc, xs);
        let kernels = self.backend.kernels::<T>();
        let split = kernels.vector_length(xs.len());
        kernels.add_scaled(&mut acc[..split], &xs[..split], self.constant);
        each::update(&mut acc[split..], &xs[split..], |sum, x| sum + self.tables.apply(x));
    }
}

impl<T: Field> fmt::Debug for Multiplier<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Multiplier");
        fields.field("backend", &self.backend).field("constant", &self.constant);
        fields.finish_non_exhaustive()
    }
}
