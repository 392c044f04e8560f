//! What a calculator remembers.

use std::collections::BTreeMap;

use super::error::Cause;
use super::limits::{MAX_STORED_WORDS, MAX_VARIABLES};
use crate::OrdinalNimber;

#[derive(Clone, Debug)]
pub(super) struct Value {
    pub number: OrdinalNimber,
    /// Whether this is an order, a degree or a logarithm, which nim arithmetic would misread.
    pub is_integer: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Variables {
    named: BTreeMap<String, Value>,
    words: usize,
    last: Option<Value>,
}

#[inline]
pub(super) fn is_last_result(name: &str) -> bool {
    name == "_" || name.eq_ignore_ascii_case("ans")
}

impl Variables {
    #[inline]
    pub(super) fn get(&self, name: &str) -> Option<&Value> {
        if is_last_result(name) { self.last.as_ref() } else { self.named.get(name) }
    }

    #[inline]
    pub(super) fn set_last(&mut self, value: Value) {
        self.last = Some(value);
    }

    /// Changes nothing if there is no room.
    #[inline]
    pub(super) fn assign(&mut self, name: &str, value: Value) -> Result<(), Cause> {
        let size = |value: &Value| name.len() + value.number.words();
        let old = self.named.get(name);
        let words = self.words - old.map_or(0, size) + size(&value);
        if words > MAX_STORED_WORDS || (old.is_none() && self.named.len() == MAX_VARIABLES) {
            return Err(Cause::NoRoom);
        }
        self.words = words;
        self.named.insert(name.into(), value);
        Ok(())
    }
}
