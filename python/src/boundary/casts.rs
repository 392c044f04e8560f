//! The casts of a field's dtype. Each keeps the integer, or raises `RangeError`.

use std::ffi::{
    c_int, c_long, c_longlong, c_schar, c_short, c_uchar, c_uint, c_ulong, c_ulonglong, c_ushort,
    c_void,
};

use numpy::PY_ARRAY_API;
use numpy::npyffi::{NPY_SCALARKIND, NPY_TYPES, npy_intp};
use pyo3::prelude::*;

use super::run::Run;
use super::{checked, dtype, report};
use crate::errors::out_of_range;
use crate::fields::{FieldId, Listed, in_field};

type Cast = unsafe extern "C" fn(*mut c_void, *mut c_void, npy_intp, *mut c_void, *mut c_void);

pub(super) fn register<T: Listed>(py: Python) -> PyResult<()> {
    let (own, boolean) = (dtype::of(T::ID).number, NPY_TYPES::NPY_BOOL as c_int);
    macro_rules! with_integers {
        ($($number:ident: $integer:ty),+) => {$(
            add(py, [NPY_TYPES::$number as c_int, own], convert::<$integer, T::Int>, true)?;
            add(py, [own, NPY_TYPES::$number as c_int], convert::<T::Int, $integer>, false)?;
        )+};
    }
    with_integers!(
        NPY_BYTE: c_schar, NPY_UBYTE: c_uchar, NPY_SHORT: c_short, NPY_USHORT: c_ushort,
        NPY_INT: c_int, NPY_UINT: c_uint, NPY_LONG: c_long, NPY_ULONG: c_ulong,
        NPY_LONGLONG: c_longlong, NPY_ULONGLONG: c_ulonglong
    );
    add(py, [boolean, own], convert::<Truth, T::Int>, true)?;
    add(py, [own, boolean], convert::<T::Int, Truth>, false)?;
    for &other in FieldId::ALL.iter().filter(|&&id| id != T::ID && id.shares_basis_with(T::ID)) {
        let numbers = [own, dtype::of(other).number];
        in_field!(other, U => {
            add(py, numbers, convert::<T::Int, <U as nimfield::Field>::Int>, T::BITS < U::BITS)
        })?;
    }
    Ok(())
}

/// Registers a cast. NumPy applies a safe one implicitly.
fn add(py: Python, [from, to]: [c_int; 2], cast: Cast, is_safe: bool) -> PyResult<()> {
    // SAFETY: both numbers are of dtypes, which live for ever, and `cast` takes their elements.
    unsafe {
        let from = PY_ARRAY_API.PyArray_DescrFromType(py, from);
        checked(py, PY_ARRAY_API.PyArray_RegisterCastFunc(py, from, to, Some(cast)))?;
        if is_safe {
            let any_value = NPY_SCALARKIND::NPY_NOSCALAR;
            checked(py, PY_ARRAY_API.PyArray_RegisterCanCast(py, from, to, any_value))?;
        }
    }
    Ok(())
}

/// NumPy's `bool`, which may hold any byte.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Truth(u8);

impl From<u128> for Truth {
    fn from(integer: u128) -> Self {
        Self((integer != 0).into())
    }
}

impl From<Truth> for u128 {
    fn from(Truth(byte): Truth) -> Self {
        (byte != 0).into()
    }
}

unsafe extern "C" fn convert<A: Copy + TryInto<u128>, B: Copy + TryFrom<u128>>(
    from: *mut c_void,
    to: *mut c_void,
    len: npy_intp,
    _: *mut c_void,
    _: *mut c_void,
) {
    // SAFETY: NumPy passes `len` elements of each type, side by side. Any bits are an `A`.
    let (from, to) = unsafe {
        (Run::<A>::new(from, size_of::<A>() as _, len), Run::<B>::new(to, size_of::<B>() as _, len))
    };
    report((0..to.len()).try_for_each(|i| {
        let refuse = |is_negative| out_of_range(is_negative, 8 * size_of::<B>());
        let integer: u128 = from.get(i).try_into().map_err(|_| refuse(true))?;
        to.set(i, integer.try_into().map_err(|_| refuse(false))?);
        Ok(())
    }));
}
