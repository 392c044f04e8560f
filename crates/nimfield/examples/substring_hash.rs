//! Compares substrings without reading them, by a polynomial hash over `Nim64`.
//!
//! Addition is XOR, so hash(a XOR b) = hash(a) + hash(b), which no hash modulo a prime offers.
//! Two different strings of length n collide for fewer than n of the 2^64 bases.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use nimfield::bytemuck::cast_slice;
use nimfield::{Nim8, Nim64, slice};

/// The hash of a text is the sum of `text[i] * base^i`.
struct Hashes {
    /// The hash of each prefix.
    prefixes: Vec<Nim64>,
    powers: Vec<Nim64>,
}

impl Hashes {
    fn new(text: &[u8], base: Nim64) -> Self {
        let mut powers = vec![Nim64::ZERO; text.len()];
        slice::powers(&mut powers, base);
        let mut prefixes =
            Vec::from_iter([0].iter().chain(text).map(|&byte| Nim64::new(byte.into())));
        slice::mul_assign(&mut prefixes[1..], &powers);
        for i in 0..text.len() {
            prefixes[i + 1] = prefixes[i + 1] + prefixes[i];
        }
        Self { prefixes, powers }
    }

    /// The hash of a word no longer than the text, whose bytes lie in a subfield.
    fn of_word(&self, word: &[u8]) -> Nim64 {
        slice::dot_subfield(&self.powers[..word.len()], cast_slice::<u8, Nim8>(word))
    }

    /// One product, however long the range is.
    fn is(&self, range: Range<usize>, hash: Nim64) -> bool {
        self.prefixes[range.end] - self.prefixes[range.start] == hash * self.powers[range.start]
    }
}

/// Where `text` holds `word` with the case of every letter swapped: an XOR with spaces.
fn find_swapped_case(text: &[u8], word: &[u8], base: Nim64) -> Vec<usize> {
    if word.is_empty() || word.len() > text.len() {
        return Vec::new();
    }
    let hashes = Hashes::new(text, base);
    let wanted = hashes.of_word(word) + hashes.of_word(&vec![b' '; word.len()]);
    let starts = 0..=text.len() - word.len();
    starts.filter(|&start| hashes.is(start..start + word.len(), wanted)).collect()
}

fn main() {
    // A base chosen at run time leaves nobody a collision to prepare.
    let base = Nim64::new(RandomState::new().hash_one(0));
    let text = "Nim nIM NIM aNIMal nIMble";
    println!("\"Nim\" with its case swapped is in {text:?}");
    println!("at {:?}", find_swapped_case(text.as_bytes(), b"Nim", base));
}

#[test]
fn the_hash_finds_what_a_direct_search_finds() {
    let text = b"Nim nIM NIM aNIMal nIMble nIM";
    let direct: Vec<_> = (0..text.len()).filter(|&i| text[i..].starts_with(b"nIM")).collect();
    assert_eq!(direct.len(), 3);
    assert_eq!(find_swapped_case(text, b"Nim", Nim64::new(0x9e37_79b9_7f4a_7c15)), direct);
    main();
}
