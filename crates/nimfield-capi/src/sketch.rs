//! Sketches of sets, with and without a check.

use nimfield::{Minisketch, Sketch, SketchError};
use pastey::paste;

use crate::algebra::check_memory;
use crate::arrays::{Array, store_count, store_counted};
use crate::backend::in_context;
use crate::handles::{borrow, borrow_mut, create, free};
use crate::status::{Outcome, Status};
use crate::symbols::{export, export_total};

/// A sketch that cannot be built from many ids, or decoded, is refused when it is made.
fn check_capacity(capacity: usize) -> Outcome {
    check_memory::<[u64; 16]>(&[capacity])
}

/// What the two kinds do in different words.
trait Either<I> {
    /// The bytes before the sums.
    const HEADER: usize;

    fn add(&mut self, ids: &[I]) -> Result<(), SketchError>;
    fn at_most(&self, most: usize) -> Outcome<Vec<I>>;
}

impl<I: nimfield::SketchId> Either<I> for Sketch<I> {
    const HEADER: usize = 16;

    fn add(&mut self, ids: &[I]) -> Result<(), SketchError> {
        self.toggle(ids);
        Ok(())
    }

    fn at_most(&self, most: usize) -> Outcome<Vec<I>> {
        Some(self.decode()?).filter(|ids| ids.len() <= most).ok_or(Status::TooManyIds)
    }
}

impl<I: nimfield::SketchId> Either<I> for Minisketch<I> {
    const HEADER: usize = 0;

    fn add(&mut self, ids: &[I]) -> Result<(), SketchError> {
        self.toggle(ids)
    }

    fn at_most(&self, most: usize) -> Outcome<Vec<I>> {
        Ok(self.decode(most)?)
    }
}

macro_rules! sketch {
    ($(#[$doc:meta])* $Handle:ident, $Kind:ident<$I:ident>) => { paste! {
        $(#[$doc])*
        /// While one thread toggles it or merges into it, no other may use it.
        pub struct $Handle($Kind<$I>);

        export! { [<$Handle:lower>]
            /// Makes an empty sketch, from which up to `capacity` ids can be decoded.
            fn new(out: *mut *mut $Handle, capacity: usize) {
                let make = || check_capacity(capacity).map(|()| $Handle($Kind::new(capacity)));
                // SAFETY: by the caller's contract, `out` has room for a pointer.
                unsafe { create(out, make) }?;
            }
            /// Makes the sketch whose `len` bytes `to_bytes` wrote.
            fn from_bytes(out: *mut *mut $Handle, bytes: *const u8, len: usize) {
                let make = || {
                    // SAFETY: the caller's contract, and `out` is written only after this use has ended.
                    let bytes = unsafe { Array::new(bytes, len)?.read() };
                    check_capacity(len / size_of::<$I>())?;
                    Ok($Handle($Kind::from_bytes(bytes)?))
                };
                // SAFETY: by the caller's contract, `out` has room for a pointer.
                unsafe { create(out, make) }?;
            }
            /// Adds the ids that are absent, and removes those that are present.
            fn toggle(sketch: *mut $Handle, ids: *const $I, len: usize) {
                // SAFETY: the caller's contract, and C has no pointer into the sketch's memory.
                let (sketch, ids) = unsafe { (borrow_mut(sketch)?, Array::new(ids, len)?.read()) };
                in_context(|| sketch.0.add(ids))?;
            }
            /// Leaves in `sketch` the ids that are in just one of the two, at the lesser capacity.
            fn merge(sketch: *mut $Handle, other: *const $Handle) {
                // SAFETY: by the caller's contract it is alive. The copy lets the two be one.
                let other = unsafe { borrow(other) }?.0.clone();
                // SAFETY: the caller's contract, and the other borrow has ended.
                unsafe { borrow_mut(sketch) }?.0.merge(&other);
            }
            /// `ids` = the ids, ascending, and `*count` = their number. `ids` has room for `most`.
            fn decode(sketch: *const $Handle, ids: *mut $I, count: *mut usize, most: usize) {
                // SAFETY: by the caller's contract, the sketch is alive.
                let sketch = unsafe { borrow(sketch) }?;
                // SAFETY: the caller's contract, and no array is borrowed.
                unsafe { store_counted(ids, count, most, || in_context(|| sketch.0.at_most(most))) }?;
            }
            /// `*out` = the most ids that can be decoded.
            fn capacity(sketch: *const $Handle, out: *mut usize) {
                // SAFETY: by the caller's contract, the sketch is alive and `out` is writable.
                unsafe { store_count(out, || Ok(borrow(sketch)?.0.capacity())) }?;
            }
            /// `*out` = the number of bytes that `to_bytes` writes.
            fn size(sketch: *const $Handle, out: *mut usize) {
                // SAFETY: by the caller's contract, the sketch is alive.
                let sums = unsafe { borrow(sketch) }?.0.capacity() * size_of::<$I>();
                // SAFETY: by the caller's contract, `out` is writable.
                unsafe { store_count(out, || Ok(<$Kind<$I> as Either<$I>>::HEADER + sums)) }?;
            }
            /// Writes the bytes to send. `len` is what `size` gives.
            fn to_bytes(sketch: *const $Handle, out: *mut u8, len: usize) {
                // SAFETY: by the caller's contract, the sketch is alive.
                let (out, bytes) = (Array::new(out, len)?, unsafe { borrow(sketch) }?.0.to_bytes());
                if bytes.len() != len {
                    return Err(Status::NotASketch);
                }
                // SAFETY: the caller's contract, and `out` is the only array.
                unsafe { out.overwrite() }.write_copy_of_slice(&bytes);
            }
        }

        /// Frees a sketch. Null is allowed.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn [<nimfield_ $Handle:lower _free>](sketch: *mut $Handle) {
            // SAFETY: by the caller's contract, this library made the sketch and its use has ended.
            unsafe { free(sketch) }
        }
    } };
}

macro_rules! width {
    ($bits:literal, $I:ident) => {
        paste! {
            sketch! {
                /// A short summary of a set of ids, which gives the set back if that is within its capacity.
                [<Sketch $bits>], Sketch<$I>
            }
            sketch! {
                /// A sketch with the bytes of minisketch. It has no check, so past its capacity or on ids that
                /// are not hashed it can decode wrongly. It refuses the id 0.
                [<Minisketch $bits>], Minisketch<$I>
            }
            export_total! { [<minisketch $bits>]
                /// The least capacity at which decoding at most `most` hashed ids is wrong with a chance of
                /// at most 2^-`error_bits`.
                fn capacity_for(most: usize, error_bits: u32) -> usize {
                    Minisketch::<$I>::capacity_for(most, error_bits)
                }
            }
        }
    };
}

width!(32, u32);
width!(64, u64);
