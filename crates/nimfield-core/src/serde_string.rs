//! An element as a decimal string, for `#[serde(with = "nimfield::serde_string")]`.
//!
//! By itself an element is serialised as its plain integer. Serde cannot read a 128-bit integer
//! inside `#[serde(flatten)]` or an untagged enum, `serde_json::Value` cannot hold one, and
//! JavaScript rounds every number past 2^53. A string survives them all.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, Visitor};
use serde::{Deserializer, Serializer};

use crate::field::Field;
use crate::parse::ParseNimberError;

/// Writes the element in decimal.
///
/// # Errors
///
/// If the serialiser fails.
pub fn serialize<T: Field, S: Serializer>(element: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(element)
}

/// Reads a string in any spelling of a nimber. In a text format it reads a plain integer too, if
/// the format delivers that exactly, as JSON does below 2^64.
///
/// # Errors
///
/// If the value is neither, or is too wide.
pub fn deserialize<'de, T: Field, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_any(Spelling(PhantomData))
    } else {
        deserializer.deserialize_str(Spelling(PhantomData))
    }
}

struct Spelling<T>(PhantomData<T>);

impl<T: Field> Visitor<'_> for Spelling<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a nimber of {} bits, as a string or an exact integer", T::BITS)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<T, E> {
        self.visit_u128(value.try_into().map_err(|_| E::custom(ParseNimberError::Negative))?)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<T, E> {
        self.visit_u128(value.into())
    }

    fn visit_u128<E: Error>(self, value: u128) -> Result<T, E> {
        let too_large = |_| E::custom(ParseNimberError::TooLarge { bits: T::BITS });
        value.try_into().map(T::new).map_err(too_large)
    }
}
