//! Elements in NumPy's memory at any stride, and the slice kernels on them.
//!
//! Operands may coincide, and in a reduction the output feeds back into the first input. An output
//! may be uninitialised, so it becomes a `&mut [T]` only once it has been written.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::slice;

use nimfield::bulk::Parallel;
use nimfield::{Backend, Field};
use numpy::npyffi::npy_intp;

use crate::backend::is_interrupted;
use crate::operations::Binary;

/// Strided elements are gathered in pieces that stay in the cache.
const PIECE: usize = 256;
/// Runs shorter than this are done element by element, without a kernel.
const FEW: usize = 8;

/// One operand of a running callback. It does not outlive that call.
#[derive(Clone, Copy)]
pub(super) struct Run<T> {
    start: *mut c_void,
    step: isize,
    len: usize,
    element: PhantomData<T>,
}

// SAFETY: NumPy keeps the memory alive during the callback, whichever thread does the work.
unsafe impl<T: Send> Send for Run<T> {}
// SAFETY: as above. Sharing a run only lets a closure copy it.
unsafe impl<T: Send> Sync for Run<T> {}

impl<T: Copy> Run<T> {
    /// # Safety
    ///
    /// There are `len` elements at `start`, `step` bytes apart, and any bits are a `T`. The run is
    /// written to only if it is an output.
    pub unsafe fn new(start: *mut c_void, step: npy_intp, len: npy_intp) -> Self {
        Self { start, step, len: len as usize, element: PhantomData }
    }

    pub fn len(self) -> usize {
        self.len
    }

    /// The repeated element, if the stride is 0 and the run is long enough for a kernel.
    pub fn constant(self) -> Option<T> {
        (self.step == 0 && self.len >= FEW).then(|| self.get(0))
    }

    fn at(self, index: usize) -> *mut T {
        self.start.wrapping_byte_offset(index as isize * self.step).cast()
    }

    pub fn get(self, index: usize) -> T {
        assert!(index < self.len);
        // SAFETY: the element is in NumPy's array.
        unsafe { self.at(index).read_unaligned() }
    }

    pub fn set(self, index: usize, value: T) {
        assert!(index < self.len);
        // SAFETY: the element is in NumPy's output, to which no reference is alive.
        unsafe { self.at(index).write_unaligned(value) }
    }

    pub fn iter(self) -> impl Iterator<Item = T> {
        (0..self.len).map(move |index| self.get(index))
    }

    fn is_slice(self) -> bool {
        self.step == size_of::<T>() as isize && self.at(0).is_aligned() && self.len > 0
    }

    fn is(self, other: Self) -> bool {
        (self.start, self.step) == (other.start, other.step)
    }

    /// Whether the two runs' address ranges intersect. Neither run may be empty.
    fn overlaps(self, other: Self) -> bool {
        let [a, b] = [self, other].map(|run| {
            let (first, last) = (run.at(0).addr(), run.at(run.len - 1).addr());
            first.min(last)..first.max(last) + size_of::<T>()
        });
        a.start < b.end && b.start < a.end
    }

    /// Whether this output repays a kernel, and each piece of `inputs` can be read before the same
    /// piece of it is written.
    pub fn suits_kernels(self, inputs: [Self; 2]) -> bool {
        let is_apart = |&input: &Self| input.is(self) || !input.overlaps(self);
        self.len >= FEW && self.step != 0 && inputs.iter().all(is_apart)
    }

    fn gather(self, piece: Range<usize>, room: &mut [T; PIECE]) -> &mut [T] {
        let room = &mut room[..piece.len()];
        room.iter_mut().zip(piece).for_each(|(x, index)| *x = self.get(index));
        room
    }

    fn pieces(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.len).step_by(PIECE).map(move |start| start..self.len.min(start + PIECE))
    }

    /// # Safety
    ///
    /// It is a slice, and nothing writes to it while the result lives.
    unsafe fn as_slice<'a>(self) -> &'a [T] {
        // SAFETY: as above.
        unsafe { slice::from_raw_parts(self.at(0), self.len) }
    }

    /// # Safety
    ///
    /// It is the output and a slice, and nothing else touches it while the result lives.
    unsafe fn as_output<'a>(self) -> &'a mut [MaybeUninit<T>] {
        // SAFETY: as above.
        unsafe { slice::from_raw_parts_mut(self.at(0).cast(), self.len) }
    }
}

impl<T: Field> Run<T> {
    /// `self = operation(input)`, for an operation that works in place.
    pub fn map(self, input: Self, operation: impl Fn(&mut [T])) {
        if input.is_slice() && self.is_slice() {
            // SAFETY: both are slices. The copy allows overlap, and initialises the output.
            return unsafe {
                if !input.is(self) {
                    self.at(0).copy_from(input.at(0), self.len);
                }
                operation(self.as_output().assume_init_mut())
            };
        }
        self.in_pieces([input], |xs, _| operation(xs));
    }

    /// `self = operation(inputs)`, where the operation writes over its copy of the first input.
    pub fn in_pieces<const N: usize>(self, inputs: [Self; N], operation: impl Fn(&mut [T], &[T])) {
        let [first, second] = &mut [[T::ZERO; PIECE]; 2];
        // Where NumPy lets them overlap, the output trails the input.
        for piece in self.pieces() {
            let values = inputs[0].gather(piece.clone(), first);
            let others = inputs.get(1).map(|input| &*input.gather(piece.clone(), second));
            operation(values, others.unwrap_or_default());
            values.iter().zip(piece).for_each(|(&value, index)| self.set(index, value));
        }
    }

    /// `self = operation(a, b)`.
    pub fn combine(self, [a, b]: [Self; 2], operation: &Binary<T>, kernels: Parallel) {
        if self.len >= FEW && self.step == 0 && a.is(self) && !b.overlaps(self) {
            return self.set(0, (operation.of_two)(a.get(0), b.reduce(operation, kernels)));
        } else if !self.suits_kernels([a, b]) {
            return (0..self.len).for_each(|i| self.set(i, (operation.of_two)(a.get(i), b.get(i))));
        }
        let [a, b] = if a.step == 0 || b.is(self) && !a.is(self) { [b, a] } else { [a, b] };
        if let Some(c) = b.constant() {
            self.map(a, |xs| (operation.assign_one)(kernels, xs, c));
        } else if [a, b, self].iter().all(|run| run.is_slice()) && !b.is(self) {
            // SAFETY: all are slices, and those that are only read do not overlap the output. An
            // output that is an input too is initialised.
            unsafe {
                let (out, b) = (self.as_output(), b.as_slice());
                match a.is(self) {
                    true => (operation.assign)(kernels, out.assume_init_mut(), b),
                    false => (operation.into)(kernels, out, a.as_slice(), b),
                }
            }
        } else {
            self.in_pieces([a, b], |xs, others| (operation.assign)(kernels, xs, others));
        }
    }

    fn reduce(self, operation: &Binary<T>, kernels: Parallel) -> T {
        if self.is_slice() {
            // SAFETY: it is a slice, and nothing is written here.
            return (operation.reduce)(kernels, unsafe { self.as_slice() });
        }
        let room = &mut [T::ZERO; PIECE];
        let parts =
            self.pieces().map(|piece| (operation.reduce)(kernels, self.gather(piece, room)));
        parts.fold((operation.reduce)(kernels, &[]), operation.of_two)
    }

    /// `self = a / b`, for an output that [suits kernels](Self::suits_kernels) and no zero in `b`.
    pub fn divide(self, [a, b]: [Self; 2], kernels: Parallel) {
        if let Some(c) = b.constant() {
            self.map(a, |xs| kernels.scale(xs, T::ONE / c));
        } else if self.is_slice() && !a.is(self) {
            self.map(b, |xs| kernels.invert(xs));
            self.combine([self, a], &Binary::MULTIPLY, kernels);
        } else {
            self.in_pieces([b, a], |xs, dividends| {
                kernels.invert(xs);
                kernels.mul_assign(xs, dividends);
            });
        }
    }

    /// After Ctrl-C it leaves an exception for NumPy, and the result means nothing.
    pub fn dot(self, other: Self, backend: Backend) -> T {
        if is_interrupted(self.len) {
            return T::ZERO;
        } else if self.is_slice() && other.is_slice() {
            // SAFETY: both are slices, and nothing is written here.
            return unsafe { Parallel::new(backend).dot(self.as_slice(), other.as_slice()) };
        } else if self.len < FEW {
            return self.iter().zip(other.iter()).map(|(a, b)| a * b).sum();
        }
        let [a, b] = &mut [[T::ZERO; PIECE]; 2];
        let term =
            |piece: Range<_>| backend.dot(self.gather(piece.clone(), a), other.gather(piece, b));
        // A broadcast run may be longer than any memory.
        self.pieces().take_while(|piece| !is_interrupted(piece.len())).map(term).sum()
    }

    pub fn append_to(self, values: &mut Vec<T>) {
        match self.is_slice() {
            // SAFETY: it is a slice, and only the vector is written.
            true => values.extend_from_slice(unsafe { self.as_slice() }),
            false => values.extend(self.iter()),
        }
    }

    pub fn write(self, values: &[T]) {
        match self.is_slice() {
            // SAFETY: it is the output and a slice, and `values` is not NumPy's.
            true => _ = unsafe { self.as_output() }.write_copy_of_slice(values),
            false => values.iter().enumerate().for_each(|(index, &x)| self.set(index, x)),
        }
    }
}
