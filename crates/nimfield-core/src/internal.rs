//! What the bulk and algebra crates know of the engine. It is no part of the public API.

use crate::backend::Backend;
use crate::field::Field;
pub use crate::group::{divide_modulo, prime_factors, scramble};
pub use crate::kernel::passes::{Layers, Passes, Twiddles, most_layers};
pub use crate::kernel::plane_kernels::{
    ByteProduct, Convolution, Direction, PlaneKernels, Row, Runs,
};
pub use crate::kernel::routes::{Method, Work};
pub use crate::lengths::{assert_one_weight_for_each, assert_same_length};

/// Whether the type's own bits are Conway's, so that its limbs are elements of subfields.
pub const fn is_nimber<T: Field>() -> bool {
    T::IS_NIMBER
}

/// The picoseconds that one call on `len` elements took, where the routes were measured.
#[inline]
pub fn cost<T: Field>(backend: Backend, work: Work, len: usize) -> u64 {
    backend.0.cost::<T>(work, len)
}

/// The same for each element of a long slice.
#[inline]
pub fn cost_of_each<T: Field>(backend: Backend, work: Work) -> u64 {
    backend.0.routes().cost_of_each::<T>(work)
}

/// Whether the back end has a carry-less multiplier, which makes `Gf64` the fastest wide field.
#[inline]
pub fn is_carryless(backend: Backend) -> bool {
    backend.0.is_carryless()
}

/// The kernels on planes in memory, if the back end has them.
#[inline]
pub fn planes(backend: Backend) -> Option<&'static dyn PlaneKernels> {
    backend.0.plane_kernels()
}

/// The kernels for transforms of `T`, if the back end has them.
#[inline]
pub fn passes<T: Field>(backend: Backend) -> Option<&'static dyn Passes> {
    T::passes(backend.0)
}

/// The picoseconds for one term of a product of byte matrices.
#[inline]
pub fn byte_product_cost(backend: Backend) -> Option<u64> {
    Some(backend.0.routes().byte_product.into()).filter(|&cost| cost > 0)
}

/// The sum of the pairs' products, inline. It is reduced only once.
#[inline(always)]
pub fn sum_of_products<T: Field>(pairs: impl Iterator<Item = (T, T)>) -> T {
    T::fastest_dot(pairs)
}

/// With `--cfg survey`: the back end with one method for all its work, and that method's block.
#[inline]
pub fn with_only(backend: Backend, method: Method) -> (Backend, usize) {
    use crate::kernel::dispatch::Routed;
    let engine = backend.0.with_only(method);
    (Backend(engine), usize::from(crate::types::Gf64::products().of(engine).tail_mask) + 1)
}
