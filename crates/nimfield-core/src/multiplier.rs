//! One constant, prepared for many slices.

use core::fmt;

use bytemuck::{Zeroable, bytes_of, bytes_of_mut};

use crate::backend::Backend;
use crate::field::Field;
use crate::kernel::costs::{Cost, TABLES, Work};
use crate::kernel::driver::Job;
use crate::kernel::engine::WITH_TABLES;
use crate::kernel::nibble_tables::tabulate;
use crate::kernel::operations::{Constant, Scales, Scaling};
use crate::kernel::route::Cut;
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
    for_vectors: T::VectorConstant,
    tables: T::NibbleRows,
    /// What the vector kernel takes; the tables take the rest.
    cut: Cut,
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
        let long = T::routes(backend.0).scaling.long;
        let mut for_vectors = T::VectorConstant::zeroed();
        let has_vectors = long.cost.block > 1;
        if has_vectors {
            long.kernel.prepare(constant, bytes_of_mut(&mut for_vectors));
        }
        let by_tables = Cost { setup: 0, ..TABLES.get::<T>(Work::Scaling, 1) };
        let cut = if has_vectors {
            Cut::new(Cost { setup: 0, ..long.cost }, by_tables)
        } else {
            Cut::NONE
        };
        Self { backend, constant, for_vectors, tables: tabulate(|bit: T| bit * constant), cut }
    }

    /// The constant.
    pub fn constant(&self) -> T {
        self.constant
    }

    /// `xs[i] *= constant`.
    pub fn scale(&self, xs: &mut [T]) {
        self.apply(xs, &[], Scaling::Assign);
    }

    /// `acc[i] += xs[i] * constant`.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn add_scaled(&self, acc: &mut [T], xs: &[T]) {
        assert_same_length(acc, xs);
        self.apply(acc, xs, Scaling::Add);
    }

    #[inline]
    fn apply(&self, out: &mut [T], xs: &[T], form: Scaling) {
        let head = self.cut.head(out.len());
        let ((out, out_rest), (xs, xs_rest)) =
            (out.split_at_mut(head), xs.split_at(head.min(xs.len())));
        if !out.is_empty() {
            let kernel = T::routes(self.backend.0).scaling.long.kernel;
            let parameter = (form, Constant::Prepared(bytes_of(&self.for_vectors)));
            kernel.scale(&mut Job { out: out.into(), inputs: [xs], parameter });
        }
        if !out_rest.is_empty() {
            let parameter = (form, Constant::Prepared(bytes_of(&self.tables)));
            WITH_TABLES.scale(&mut Job { out: out_rest.into(), inputs: [xs_rest], parameter });
        }
    }
}

impl<T: Field> fmt::Debug for Multiplier<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Multiplier");
        fields.field("backend", &self.backend).field("constant", &self.constant);
        fields.finish_non_exhaustive()
    }
}
