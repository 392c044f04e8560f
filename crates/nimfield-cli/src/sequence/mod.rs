//! A heap game's values, written as [`text`] or drawn as a [`picture`].

pub mod picture;
pub mod text;

use nimfield::games::Sequence;

/// The heaps below `count` whose values are known, each with its value.
fn entries(sequence: &Sequence, count: u64) -> impl Iterator<Item = (u64, u64)> {
    (0..count).zip(sequence.values())
}
