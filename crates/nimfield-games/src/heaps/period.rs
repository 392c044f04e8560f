//! The periodicity theorem of Guy and Smith.
//!
//! Let t be the largest take, and let G(n + p) = G(n) from n = e on, with e at least 1. If that is
//! seen up to n = 2e + p + t, it holds for ever: the larger piece of any later split lies in the
//! periodic part. Without splits a value depends only on the t before it, so up to e + t will do.

use std::num::Wrapping;

use super::rules::HeapRules;

/// A proved period: heaps from `preperiod` on are worth the same as those `length` larger. Both are
/// the least possible. [`Sequence`](crate::Sequence) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The distance between repeats.
    pub length: u64,
    /// The first heap of the periodic part.
    pub preperiod: u64,
}

/// The least period that `values` prove.
pub(super) fn prove(rules: &HeapRules, values: &[u16]) -> Option<Period> {
    // They are enough if e + p is at most this, so all values from here on must be repeats.
    let tail =
        (values.len() as u64).checked_sub(rules.largest_take())? >> u32::from(rules.splits());
    let start = previous_occurrence(values, tail as usize).filter(|&start| start > 0)?;
    let length = tail as usize - start;
    let exception = (0..start).rfind(|&heap| values[heap] != values[heap + length]);
    Some(Period { length: length as u64, preperiod: exception.map_or(0, |heap| heap as u64 + 1) })
}

/// Where `values[tail..]` last starts before `tail`. The rolling hash of Karp and Rabin needs no
/// table, which would be as large as the values.
fn previous_occurrence(values: &[u16], tail: usize) -> Option<usize> {
    const BASE: Wrapping<u64> = Wrapping(0x9e37_79b9_7f4a_7c15);
    let term = |value: u16| Wrapping(u64::from(value));
    let pattern = &values[tail..];
    let (mut wanted, mut power) = (Wrapping(0), Wrapping(1));
    for &value in pattern.iter().rev() {
        (wanted, power) = (wanted * BASE + term(value), power * BASE);
    }
    let mut hash = wanted;
    (0..tail).rfind(|&start| {
        let end = start + pattern.len();
        hash = hash * BASE + (term(values[start]) - power * term(values[end]));
        hash == wanted && values[start..end] == *pattern
    })
}
