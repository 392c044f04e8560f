//! What the bulk and algebra crates know of the engine. It is no part of the public API.

use crate::arch::select::Engine;
use crate::backend::Backend;
pub use crate::backend::is_inline;
use crate::field::Field;
pub use crate::group::{divide_modulo, prime_factors, scramble};
pub use crate::kernel::passes::{Layers, Passes, Twiddles};
pub use crate::kernel::plane_kernels::{ByteProduct, Convolution, Direction, PlaneKernels, Row};
use crate::kernel::routes::Routes;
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
    backend.0.cost_of_each::<T>(work)
}

/// The kernels on planes in memory, if the back end has them.
#[inline]
pub fn planes(backend: Backend) -> Option<&'static dyn PlaneKernels> {
    backend.plane_kernels()
}

/// The kernels for transforms of `T`, if the back end has them.
#[inline]
pub fn passes<T: Field>(backend: Backend) -> Option<&'static dyn Passes> {
    T::passes(backend.0)
}

/// The picoseconds for one term of a product of byte matrices.
#[inline]
pub fn byte_product_cost(backend: Backend) -> Option<u64> {
    backend.0.planes[Method::Planes as usize].map(|_| backend.0.routes.byte_product.into())
}

/// A back end that takes one method for all its work, so that routes can be measured.
#[expect(missing_debug_implementations)]
pub struct OneMethod(Routes, Engine);

impl OneMethod {
    /// The method runs on the instruction sets of `backend`.
    pub fn new(backend: Backend, method: Method) -> Self {
        Self(Routes::only(method), *backend.0)
    }

    /// With the elements in the method's block.
    pub fn backend(&'static mut self) -> (Backend, usize) {
        let Self(routes, engine) = self;
        engine.routes = routes;
        (Backend(engine), engine.block(engine.routes.basis_change.long.method))
    }
}
