//! A chosen back end, and what work costs on it.

use core::mem::MaybeUninit;

use nimfield_core::internal::{Work, cost_of_each};
use nimfield_core::{Backend, Field};

use crate::pieces::update;

/// The operations on a chosen back end.
///
/// ```
/// # use nimfield::{bulk::Parallel, Backend, Nim8};
/// let parallel = Parallel::new(Backend::portable());
/// let mut xs = [6, 4].map(Nim8::new);
/// parallel.mul_assign(&mut xs, &[13, 4].map(Nim8::new));
/// assert_eq!(xs, [15, 6].map(Nim8::new));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parallel {
    pub(crate) backend: Backend,
}

impl Parallel {
    /// Runs every piece of every call on `backend`.
    #[inline]
    #[must_use]
    pub const fn new(backend: Backend) -> Self {
        Self { backend }
    }

    /// [`add`](Self::add) for the bindings, whose outputs may be uninitialised.
    #[doc(hidden)]
    pub fn add_uninit<T: Field>(self, out: &mut [MaybeUninit<T>], a: &[T], b: &[T]) {
        update(self.cost::<T>(Work::Sum), out, [a, b], |out, [a, b]| {
            self.backend.add_uninit(out, a, b)
        });
    }

    /// The same for [`mul`](Self::mul).
    #[doc(hidden)]
    pub fn mul_uninit<T: Field>(self, out: &mut [MaybeUninit<T>], a: &[T], b: &[T]) {
        update(self.cost::<T>(Work::Product), out, [a, b], |out, [a, b]| {
            self.backend.mul_uninit(out, a, b)
        });
    }

    #[track_caller]
    pub(crate) fn update<T: Field, U: Sync, const N: usize>(
        self,
        work: Work,
        out: &mut [T],
        inputs: [&[U]; N],
        kernel: impl Fn(&mut [T], [&[U]; N]) + Sync,
    ) {
        update(self.cost::<T>(work), out, inputs, kernel);
    }

    pub(crate) fn cost<T: Field>(self, work: Work) -> u64 {
        cost_of_each::<T>(self.backend, work)
    }

    pub(crate) fn cost_of_limbs<T: Field, S: Field>(self, work: Work) -> u64 {
        self.cost::<S>(work) * u64::from(T::BITS / S::BITS)
    }

    pub(crate) fn cost_of_evaluation<T: Field>(self) -> u64 {
        self.cost::<T>(Work::Dot).min(self.cost::<T>(Work::Scaling))
    }
}
