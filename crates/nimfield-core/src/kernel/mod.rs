//! Each slice algorithm once, generic over width and instruction set.
//!
//! An intrinsic inlines only into a function that has its target feature. So everything between
//! [`Cpu::enter`] and the intrinsics is always inlined, closures included.

#[cfg(carryless)]
mod batch_inverse;
#[cfg(carryless)]
pub(crate) mod carryless;
pub(crate) mod each;
mod halved;
pub(crate) mod loops;
mod nibble_tables;
#[cfg(planes)]
pub(crate) mod planes;
mod route;
#[cfg(vectors)]
pub(crate) mod vector;

pub(crate) use halved::Halved;
pub(crate) use nibble_tables::NibbleTables;
pub(crate) use route::Engine;

/// A token that proves that the CPU has some instructions.
pub(crate) trait Cpu: Copy + Sync + 'static {
    /// Runs `kernel` inside a function that is compiled with those instructions.
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R;
}

/// The slice operations on one type, by one method. The slices of a call are equally long.
pub(crate) trait Kernels<T>: Sync {
    fn add(&self, out: &mut [T], a: &[T], b: &[T]);
    /// Without `a`, multiplies `out` in place.
    fn mul(&self, out: &mut [T], a: Option<&[T]>, b: &[T]);
    fn scale(&self, xs: &mut [T], c: T);
    fn add_scaled(&self, acc: &mut [T], xs: &[T], c: T);
    fn dot(&self, a: &[T], b: &[T]) -> T;
    fn invert(&self, xs: &mut [T]);

    /// How many of `length` elements would be multiplied in vector registers.
    fn vector_length(&self, _length: usize) -> usize {
        0
    }
}

/// The change between the two bases of the 64-bit field.
pub(crate) trait BasisChange: Sync {
    /// Converts as many whole blocks as there are, and returns the number of elements in them.
    fn convert(&self, out: &mut [u64], xs: &[u64], to_nimbers: bool) -> usize;
}

#[inline]
#[track_caller]
pub(crate) fn assert_same_length<A, B>(a: &[A], b: &[B]) {
    #[cold]
    #[track_caller]
    fn fail(a: usize, b: usize) -> ! {
        panic!("slices differ in length: {a} and {b}")
    }
    if a.len() != b.len() {
        fail(a.len(), b.len());
    }
}
