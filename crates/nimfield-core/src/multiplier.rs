//! One constant, prepared for many slices.

use core::fmt;

use bytemuck::Zeroable;

use crate::backend::Backend;
use crate::field::Field;
use crate::kernel::jobs::{Constant, Job, Prepared, Scaling};
use crate::kernel::nibble_tables::tabulate;
use crate::lengths::assert_same_length;

/// One constant, prepared once for multiplying many slices by it.
///
/// Building one costs about as much as [`BITS`](Field::BITS) scalar products. It pays on short
/// slices and on back ends without vectors; on long slices the functions of
/// [`slice`](crate::slice) are as fast.
///
/// ```
/// # use nimfield::{Multiplier, Nim64};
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
    prepared: Prepared<T>,
}

impl<T: Field> Multiplier<T> {
    /// Prepares `constant` for the best back end.
    pub fn new(constant: T) -> Self {
        Self::with_backend(Backend::detect(), constant)
    }

    /// Prepares `constant` for this back end.
    ///
    /// ```
    /// # use nimfield::{Backend, Multiplier, Nim8};
    /// let by_four = Multiplier::with_backend(Backend::portable(), Nim8::new(4));
    /// let mut acc = [Nim8::ONE];
    /// by_four.add_scaled(&mut acc, &[by_four.constant()]);
    /// assert_eq!(acc, [Nim8::new(1 ^ 6)]);
    /// ```
    pub fn with_backend(backend: Backend, constant: T) -> Self {
        let tables = tabulate(|bit: T| bit * constant);
        let mut prepared = Prepared { for_planes: Zeroable::zeroed(), tables };
        #[cfg(planes)]
        crate::kernel::planes::blocks::prepare(constant, &mut prepared.for_planes);
        let _ = &mut prepared;
        Self { backend, constant, prepared }
    }

    /// The constant.
    pub fn constant(&self) -> T {
        self.constant
    }

    /// `xs[i] *= constant`.
    pub fn scale(&self, xs: &mut [T]) {
        self.apply(xs, None, Scaling::Assign);
    }

    /// `acc[i] += xs[i] * constant`.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn add_scaled(&self, acc: &mut [T], xs: &[T]) {
        assert_same_length(acc, xs);
        self.apply(acc, Some(xs), Scaling::Add);
    }

    #[inline]
    fn apply(&self, out: &mut [T], xs: Option<&[T]>, form: Scaling) {
        let constant = Constant { value: self.constant, prepared: Some(&self.prepared) };
        T::prepared_scalings()
            .of(self.backend.0)
            .run(out.len(), Job::new(out, [xs], (form, constant)));
    }
}

impl<T: Field> fmt::Debug for Multiplier<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Multiplier");
        fields.field("backend", &self.backend).field("constant", &self.constant);
        fields.finish_non_exhaustive()
    }
}
