//! Other libraries' coordinates for the nimber fields.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield::{BasisError, Field, Nim8, Nim16, Nim32, Nim64, Nim128};
use wasm_bindgen::prelude::*;

use crate::slices::{FieldName, with_windows};

#[wasm_bindgen]
#[derive(Clone, Copy, Debug)]
pub enum Direction {
    ToNimbers,
    FromNimbers,
}

/// A basis of any width.
trait Convert: std::fmt::Debug {
    fn element(&self, direction: Direction, value: u128) -> u128;

    fn piece(&self, direction: Direction, len: usize);
}

impl<T: Field> Convert for nimfield::Basis<T> {
    fn element(&self, direction: Direction, value: u128) -> u128 {
        let x = T::from_low_bits(value);
        match direction {
            Direction::ToNimbers => self.to_nimber(x.get()).get().into(),
            Direction::FromNimbers => self.from_nimber(x).into(),
        }
    }

    fn piece(&self, direction: Direction, len: usize) {
        with_windows::<T, _>(len, |[out, xs, _]| match direction {
            Direction::ToNimbers => self.to_nimbers(out, cast_slice(xs)),
            Direction::FromNimbers => self.from_nimbers(cast_slice_mut(out), xs),
        });
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Basis(Box<dyn Convert>);

impl Basis {
    fn of<T: Field>(modulus: Option<u128>) -> Result<Self, BasisError> {
        Ok(Self(Box::new(match modulus {
            Some(modulus) => nimfield::Basis::<T>::polynomial(modulus)?,
            None => nimfield::Basis::wiedemann(),
        })))
    }
}

#[wasm_bindgen]
impl Basis {
    /// With no modulus, this is Wiedemann's tower.
    #[wasm_bindgen(constructor)]
    pub fn new(field: FieldName, modulus: Option<u128>) -> Result<Self, JsError> {
        Ok(match field {
            FieldName::Nim8 => Self::of::<Nim8>(modulus),
            FieldName::Nim16 => Self::of::<Nim16>(modulus),
            FieldName::Nim32 => Self::of::<Nim32>(modulus),
            FieldName::Nim64 => Self::of::<Nim64>(modulus),
            FieldName::Nim128 => Self::of::<Nim128>(modulus),
            FieldName::Gf64 | FieldName::Gf128 => unreachable!("`lib/basis.ts` refuses these"),
        }?)
    }

    pub fn element(&self, direction: Direction, value: u128) -> u128 {
        self.0.element(direction, value)
    }

    /// Converts `len` elements from the second window to the first.
    pub fn piece(&self, direction: Direction, len: usize) {
        self.0.piece(direction, len);
    }
}
