//! Sketches of sets. Long work is done on a copy, so Ctrl-C loses nothing and the lock is held briefly.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::cast_slice;
use nimfield::{Minisketch, Nim32, Nim64, Sketch, SketchError};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::backend::interruptibly;
use crate::boundary::array::Elements;
use crate::errors::Outcome;
use crate::memory;
use crate::need::Need;

#[derive(Clone, Debug)]
enum Kind {
    Checked32(Sketch<u32>),
    Checked64(Sketch<u64>),
    Plain32(Minisketch<u32>),
    Plain64(Minisketch<u64>),
}

use Kind::{Checked32, Checked64, Plain32, Plain64};

macro_rules! of_any_kind {
    ($kind:expr, $sketch:ident => $body:expr) => {
        match $kind {
            Checked32($sketch) => $body,
            Checked64($sketch) => $body,
            Plain32($sketch) => $body,
            Plain64($sketch) => $body,
        }
    };
}

#[pyclass(frozen)]
#[derive(Debug)]
pub struct Sums(Mutex<Kind>);

impl Sums {
    fn kind(&self) -> MutexGuard<'_, Kind> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn snapshot(&self) -> PyResult<Kind> {
        memory::ask::<u64>(1, self.capacity())?;
        Ok(self.kind().clone())
    }

    fn add(&self, other: &Kind) -> PyResult<()> {
        match (&mut *self.kind(), other) {
            (Checked32(sketch), Checked32(other)) => sketch.merge(other),
            (Checked64(sketch), Checked64(other)) => sketch.merge(other),
            (Plain32(sketch), Plain32(other)) => sketch.merge(other),
            (Plain64(sketch), Plain64(other)) => sketch.merge(other),
            _ => {
                return Err(PyTypeError::new_err(
                    "sketches merge only if their kind and their bits agree",
                ));
            }
        }
        Ok(())
    }
}

fn empty(capacity: usize, is_checked: bool, is_wide: bool) -> PyResult<Kind> {
    memory::ask::<u64>(1, capacity)?;
    Ok(match (is_checked, is_wide) {
        (true, false) => Checked32(Sketch::new(capacity)),
        (true, true) => Checked64(Sketch::new(capacity)),
        (false, false) => Plain32(Minisketch::new(capacity)),
        (false, true) => Plain64(Minisketch::new(capacity)),
    })
}

#[pymethods]
impl Sums {
    #[new]
    fn new(capacity: usize, is_checked: bool, is_wide: bool) -> PyResult<Self> {
        Ok(Self(empty(capacity, is_checked, is_wide)?.into()))
    }

    /// Without `is_wide`, a checked sketch has the width that its bytes name.
    #[staticmethod]
    fn from_bytes(bytes: &[u8], is_checked: bool, is_wide: Option<bool>) -> Outcome<Self> {
        memory::ask::<u8>(2, bytes.len())?;
        Ok(Self(Mutex::new(match (is_checked, is_wide) {
            (true, Some(false)) => Checked32(Sketch::from_bytes(bytes)?),
            (true, _) => match Sketch::from_bytes(bytes) {
                Err(SketchError::OtherWidth { .. }) if is_wide.is_none() => {
                    Checked32(Sketch::from_bytes(bytes)?)
                }
                sketch => Checked64(sketch?),
            },
            (false, Some(true)) => Plain64(Minisketch::from_bytes(bytes)?),
            (false, _) => Plain32(Minisketch::from_bytes(bytes)?),
        })))
    }

    fn capacity(&self) -> usize {
        of_any_kind!(&*self.kind(), sketch => sketch.capacity())
    }

    fn is_wide(&self) -> bool {
        matches!(*self.kind(), Checked64(_) | Plain64(_))
    }

    fn toggle(&self, py: Python, ids: Elements) -> Outcome<()> {
        let is_checked = matches!(*self.kind(), Checked32(_) | Checked64(_));
        let capacity = self.capacity();
        let mut kind = empty(capacity, is_checked, self.is_wide())?;
        let (narrow, wide): (&[u32], &[u64]) = match self.is_wide() {
            false => (cast_slice(ids.as_slice::<Nim32>()?), &[]),
            true => (&[], cast_slice(ids.as_slice::<Nim64>()?)),
        };
        // Few ids need no more than the sums.
        let products = if narrow.len() + wide.len() > 16 {
            Need { width: 8 }.products(2 * capacity)
        } else {
            0
        };
        memory::ask::<u8>(1, products)?;
        interruptibly(py, || {
            match &mut kind {
                Checked32(sketch) => sketch.toggle(narrow),
                Checked64(sketch) => sketch.toggle(wide),
                Plain32(sketch) => sketch.toggle(narrow)?,
                Plain64(sketch) => sketch.toggle(wide)?,
            }
            Ok::<_, SketchError>(())
        })??;
        Ok(self.add(&kind)?)
    }

    fn merge(&self, other: &Self) -> PyResult<()> {
        self.add(&other.snapshot()?)
    }

    fn copy(&self) -> PyResult<Self> {
        Ok(Self(self.snapshot()?.into()))
    }

    /// Only a `Minisketch` reads `most`.
    fn decode(&self, py: Python, most: usize) -> Outcome<Vec<u64>> {
        let (need, capacity) = (Need { width: 8 }, self.capacity());
        need.ask(capacity, need.roots(capacity.min(most)))?;
        let widen = |ids: Vec<u32>| ids.into_iter().map(u64::from).collect();
        let kind = self.snapshot()?;
        Ok(interruptibly(py, || match &kind {
            Checked32(sketch) => sketch.decode().map(widen),
            Checked64(sketch) => sketch.decode(),
            Plain32(sketch) => sketch.decode(most).map(widen),
            Plain64(sketch) => sketch.decode(most),
        })??)
    }

    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        memory::ask::<u64>(3, self.capacity())?;
        Ok(of_any_kind!(&*self.kind(), sketch => sketch.to_bytes()))
    }
}

#[pyfunction]
pub fn capacity_for(most: usize, error_bits: u32, is_wide: bool) -> usize {
    match is_wide {
        false => Minisketch::<u32>::capacity_for(most, error_bits),
        true => Minisketch::<u64>::capacity_for(most, error_bits),
    }
}
