//! A field's inner loops in NumPy's own ufuncs, which supply broadcasting, reductions and `out=`.

use std::ffi::{c_char, c_int, c_void};

use nimfield::Matrix;
use nimfield::bulk::{Parallel, threads};
use numpy::npyffi::{NPY_TYPES, npy_intp};
use numpy::{PY_UFUNC_API, PyArrayDescrMethods};
use pyo3::ffi::PyObject;
use pyo3::prelude::*;

use super::run::Run;
use super::{checked, counts, detach_if_long, dtype, report_unless_trial};
use crate::errors::{Outcome, division_by_zero};
use crate::fields::Listed;
use crate::integers::Exponent;
use crate::operations::Binary;
use crate::{backend, matrices};

pub(super) fn register<T: Listed>(py: Python) -> PyResult<()> {
    let own = dtype::of(T::ID).number;
    let [boolean, object] = [NPY_TYPES::NPY_BOOL, NPY_TYPES::NPY_OBJECT].map(|it| it as c_int);
    let [signed, unsigned] = [numpy::dtype::<i64>(py).num(), numpy::dtype::<u64>(py).num()];
    let loops: [(&str, &[c_int], Loop); _] = [
        ("add", &[own; 3], |call| call.combine::<T>(&Binary::ADD)),
        ("subtract", &[own; 3], |call| call.combine::<T>(&Binary::ADD)),
        ("multiply", &[own; 3], |call| call.combine::<T>(&Binary::MULTIPLY)),
        ("divide", &[own; 3], Call::divide::<T>),
        ("negative", &[own; 2], |call| call.map::<T>(|_, _| ())),
        ("positive", &[own; 2], |call| call.map::<T>(|_, _| ())),
        ("square", &[own; 2], |call| call.map::<T>(Parallel::square)),
        ("sqrt", &[own; 2], |call| call.map::<T>(Parallel::sqrt)),
        ("reciprocal", &[own; 2], |call| {
            refuse_zeros(call.operand::<T>(0)).and_then(|()| call.map::<T>(Parallel::invert))
        }),
        // A Python int takes the first loop that it might fit. NumPy lists the later of these first.
        ("power", &[own, unsigned, own], Call::power::<T, u64>),
        ("power", &[own, signed, own], Call::power::<T, i64>),
        ("power", &[own, object, own], Call::power_by_objects::<T>),
        ("equal", &[own, own, boolean], |call| call.compare::<T>(true)),
        ("not_equal", &[own, own, boolean], |call| call.compare::<T>(false)),
        ("isnan", &[own, boolean], |call| call.answer(false)),
        ("isinf", &[own, boolean], |call| call.answer(false)),
        ("isfinite", &[own, boolean], |call| call.answer(true)),
        ("matmul", &[own; 3], |call| Ok(call.multiply_matrices::<T>()?)),
    ];
    let numpy = py.import("numpy")?;
    for (name, types, work) in loops {
        let ufunc = numpy.getattr(name)?;
        // SAFETY: the ufunc has as many operands as `types`, which it copies, and `work` takes
        // elements of those types.
        checked(py, unsafe {
            let (ufunc, types) = (ufunc.as_ptr().cast(), types.as_ptr().cast_mut());
            PY_UFUNC_API.PyUFunc_RegisterLoopForType(py, ufunc, own, Some(enter), types, work as _)
        })?;
    }
    counts::refuse(&numpy.getattr("multiply")?, T::ID)?;
    counts::refuse(&numpy.getattr("divide")?, T::ID)
}

type Loop = fn(Call) -> PyResult<()>;

unsafe extern "C" fn enter(
    starts: *mut *mut c_char,
    sizes: *mut npy_intp,
    steps: *mut npy_intp,
    work: *mut c_void,
) {
    // SAFETY: `register` gave NumPy a `Loop` to pass back.
    let work = unsafe { std::mem::transmute::<*mut c_void, Loop>(work) };
    report_unless_trial(work(Call { starts, sizes, steps }));
}

/// The arguments of a running loop. Only the `Loop` that was registered for its types sees them.
#[derive(Clone, Copy)]
struct Call {
    starts: *mut *mut c_char,
    sizes: *mut npy_intp,
    steps: *mut npy_intp,
}

fn refuse_zeros<T: Listed>(divisors: Run<T>) -> PyResult<()> {
    let has_zero = divisors.iter().fold(false, |found, x| found | (x == T::ZERO));
    if has_zero { Err(division_by_zero()) } else { Ok(()) }
}

/// Runs `work` on the chosen back end, for an output of `len` elements.
fn compute<T, R: Send>(len: usize, work: impl FnOnce(Parallel) -> R + Send) -> R {
    let kernels = Parallel::new(backend::chosen());
    detach_if_long(len * size_of::<T>(), || work(kernels))
}

/// Like `compute`, but Ctrl-C can stop it: for work far slower than a pass over its elements.
fn compute_interruptibly<R: Send>(
    len: usize,
    work: impl FnOnce(Parallel) -> R + Send,
) -> PyResult<R> {
    const FEW: usize = 64;
    let kernels = Parallel::new(backend::chosen());
    if len < FEW {
        return Ok(work(kernels));
    }
    Python::attach(|py| backend::interruptibly(py, || work(kernels)))
}

impl Call {
    fn operand<T: Copy>(self, index: usize) -> Run<T> {
        // SAFETY: NumPy gives a start and a step for each operand, and each loop reads an operand
        // as the type that it was registered for.
        unsafe { Run::new((*self.starts.add(index)).cast(), *self.steps.add(index), *self.sizes) }
    }

    fn map<T: Listed>(self, operation: fn(Parallel, &mut [T])) -> PyResult<()> {
        let [input, out] = [0, 1].map(|index| self.operand::<T>(index));
        compute::<T, _>(out.len(), |kernels| out.map(input, |xs| operation(kernels, xs)));
        Ok(())
    }

    fn combine<T: Listed>(self, operation: &Binary<T>) -> PyResult<()> {
        let [a, b, out] = [0, 1, 2].map(|index| self.operand::<T>(index));
        compute::<T, _>(out.len(), |kernels| out.combine([a, b], operation, kernels));
        Ok(())
    }

    fn divide<T: Listed>(self) -> PyResult<()> {
        let [a, b, out] = [0, 1, 2].map(|index| self.operand::<T>(index));
        if out.suits_kernels([a, b]) {
            refuse_zeros(b)?;
            compute::<T, _>(out.len(), |kernels| out.divide([a, b], kernels));
            return Ok(());
        }
        (0..out.len()).try_for_each(|i| {
            out.set(i, a.get(i) * b.get(i).inverse().ok_or_else(division_by_zero)?);
            Ok(())
        })
    }

    fn power<T: Listed, E: Copy + Send + Into<i128>>(self) -> PyResult<()> {
        let ([bases, out], exponents) =
            ([0, 2].map(|i| self.operand::<T>(i)), self.operand::<E>(1));
        let Some(exponent) = exponents.constant().filter(|_| out.suits_kernels([bases; 2])) else {
            return compute_interruptibly(out.len(), |_| {
                (0..out.len()).try_for_each(|i| {
                    threads::checkpoint(threads::of_products::<T>(256));
                    let exponent: i128 = exponents.get(i).into();
                    out.set(i, raise(bases.get(i), exponent.unsigned_abs(), exponent < 0)?);
                    Ok(())
                })
            })?;
        };
        let exponent: i128 = exponent.into();
        if exponent < 0 {
            refuse_zeros(bases)?;
        }
        compute_interruptibly(out.len(), |kernels| {
            out.map(bases, |xs| {
                if exponent < 0 {
                    kernels.invert(xs);
                }
                kernels.pow(xs, exponent.unsigned_abs() as u64);
            });
        })
    }

    fn power_by_objects<T: Listed>(self) -> PyResult<()> {
        let [bases, out] = [0, 2].map(|index| self.operand::<T>(index));
        let exponents = self.operand::<*mut PyObject>(1);
        Python::attach(|py| {
            (0..out.len()).try_for_each(|i| {
                py.check_signals()?;
                // SAFETY: the array holds a reference to the object, or null for `None`.
                let object = unsafe { Bound::from_borrowed_ptr_or_opt(py, exponents.get(i)) };
                let exponent: Exponent = object.unwrap_or(py.None().into_bound(py)).extract()?;
                out.set(
                    i,
                    raise(bases.get(i), exponent.within_group::<T>(), exponent.is_negative)?,
                );
                Ok(())
            })
        })
    }

    fn compare<T: Listed>(self, when_equal: bool) -> PyResult<()> {
        let ([a, b], out) = ([0, 1].map(|index| self.operand::<T>(index)), self.operand::<u8>(2));
        (0..out.len()).for_each(|i| out.set(i, ((a.get(i) == b.get(i)) == when_equal).into()));
        Ok(())
    }

    fn answer(self, for_each: bool) -> PyResult<()> {
        let out = self.operand::<u8>(1);
        (0..out.len()).for_each(|i| out.set(i, for_each.into()));
        Ok(())
    }

    fn multiply_matrices<T: Listed>(self) -> Outcome<()> {
        // SAFETY: for `matmul` NumPy gives the number of products and their three sides; and for
        // each operand a start, a step between matrices, and then steps between rows and columns.
        let ([count, m, k, n], starts, between, within) = unsafe {
            let between = self.steps.cast::<[isize; 3]>().read();
            let within = self.steps.add(3).cast::<[[isize; 2]; 3]>().read();
            (
                self.sizes.cast::<[isize; 4]>().read(),
                self.starts.cast::<[_; 3]>().read(),
                between,
                within,
            )
        };
        let starts: [*mut c_void; 3] = starts;
        // A row of a matrix or, along axis 1, a column.
        let line = |operand: usize, index: isize, axis: usize, number: isize, len| {
            let offset = index * between[operand] + number * within[operand][axis];
            let start = starts[operand].wrapping_byte_offset(offset);
            // SAFETY: the callers stay within the sides of the operand.
            unsafe { Run::<T>::new(start, within[operand][1 - axis], len) }
        };
        let backend = backend::chosen();
        for index in (0..count).filter(|_| m > 0 && n > 0) {
            if m == 1 && n == 1 {
                let (row, column) = (line(0, index, 0, 0, k), line(1, index, 1, 0, k));
                let sum = compute::<T, _>(row.len(), |_| row.dot(column, backend));
                line(2, index, 0, 0, 1).set(0, sum);
                continue;
            }
            matrices::ask_for_product::<T>([m, k, n].map(|side| side as usize))?;
            let [a, b] = [(0, m, k), (1, k, n)].map(|(operand, rows, columns)| {
                let mut entries = Vec::with_capacity((rows * columns) as usize);
                (0..rows)
                    .for_each(|row| line(operand, index, 0, row, columns).append_to(&mut entries));
                Matrix::new(rows as usize, columns as usize, entries)
            });
            let product = Python::attach(|py| {
                py.check_signals()?;
                backend::interruptibly(py, || a?.try_mul(&b?))
            })??;
            (0..m).for_each(|row| line(2, index, 0, row, n).write(product.row(row as usize)));
        }
        Ok(())
    }
}

fn raise<T: Listed>(base: T, magnitude: u128, is_negative: bool) -> PyResult<T> {
    let base = if is_negative { base.inverse().ok_or_else(division_by_zero)? } else { base };
    Ok(base.pow_u128(magnitude))
}
