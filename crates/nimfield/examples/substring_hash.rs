//! Compares substrings without reading them, by a polynomial hash over `Nim64`.
//!
//! Addition is XOR, so hash(a XOR b) = hash(a) + hash(b), which no hash modulo a prime offers.
//! Two different strings of length n collide for fewer than n of the 2^64 bases.

use std::hash::{BuildHasher, RandomState};
use std::iter::successors;
use std::ops::Range;

use nimfield::Nim64;

struct Hashes {
    /// The hash of each prefix.
    prefixes: Vec<Nim64>,
    powers: Vec<Nim64>,
}

impl Hashes {
    fn new(text: &[u8], base: Nim64) -> Self {
        let mut prefixes = vec![Nim64::ZERO];
        for (i, &byte) in text.iter().enumerate() {
            prefixes.push(prefixes[i] * base + Nim64::new(byte.into()));
        }
        let powers = successors(Some(Nim64::ONE), |power| Some(power * base));
        Self { powers: powers.take(prefixes.len()).collect(), prefixes }
    }

    /// One product, however long the range is. Compare ranges of equal length only.
    fn of(&self, range: Range<usize>) -> Nim64 {
        self.prefixes[range.end] - self.prefixes[range.start] * self.powers[range.len()]
    }
}

/// Where `text` holds `word` with the case of every letter swapped: an XOR with spaces.
fn find_swapped_case(text: &[u8], word: &[u8], base: Nim64) -> Vec<usize> {
    let whole = |bytes: &[u8]| Hashes::new(bytes, base).of(0..bytes.len());
    let wanted = whole(word) + whole(&vec![b' '; word.len()]);
    let hashes = Hashes::new(text, base);
    let starts = 0..(text.len() + 1).saturating_sub(word.len());
    starts.filter(|&start| hashes.of(start..start + word.len()) == wanted).collect()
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
