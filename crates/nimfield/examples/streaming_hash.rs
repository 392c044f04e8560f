//! A keyed polynomial hash of bytes that arrive in pieces of any size.
//!
//! With the key k and the words w of the message, it is k (length + k (w0 + w1 k + w2 k^2 + ...)).
//! The length tells trailing zeros apart, and every term is multiplied by the key. Two different
//! messages of at most n words then collide under at most n + 1 of the 2^128 keys.
//!
//! That holds for a random key that is unknown to whoever chooses the messages. A hash can reveal the
//! key, so keep the hashes private too.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use nimfield::{Gf128, slice};

const WORD: usize = size_of::<Gf128>();

struct Hasher {
    key: Gf128,
    /// What the whole words so far contribute, and the power of the key for the next one.
    sum: Gf128,
    power: Gf128,
    /// The start of a word that is not whole yet.
    partial: Vec<u8>,
    length: u64,
}

impl Hasher {
    fn new(key: Gf128) -> Self {
        Self { key, sum: Gf128::ZERO, power: Gf128::ONE, partial: Vec::new(), length: 0 }
    }

    fn update(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        let (start, rest) = bytes.split_at(bytes.len().min(WORD - self.partial.len()));
        self.partial.extend(start);
        if rest.is_empty() {
            return;
        }
        let (words, tail) = rest.split_at(rest.len() - rest.len() % WORD);
        for part in [&self.partial, words] {
            self.sum += self.power * slice::evaluate_bytes(part, self.key);
            self.power *= self.key.pow((part.len() / WORD) as u64);
        }
        self.partial.clear();
        self.partial.extend(tail);
    }

    fn finish(&self) -> Gf128 {
        let words = self.sum + self.power * slice::evaluate_bytes(&self.partial, self.key);
        self.key * (Gf128::new(self.length.into()) + self.key * words)
    }
}

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn main() -> io::Result<()> {
    let [low, high] = [0, 1].map(|half| u128::from(RandomState::new().hash_one(half)));
    let key = Gf128::new(high << 64 | low);
    let hash = |pieces: &[&str]| -> io::Result<Gf128> {
        let mut hasher = Hasher::new(key);
        pieces.iter().try_for_each(|piece| hasher.write_all(piece.as_bytes()))?;
        Ok(hasher.finish())
    };
    for pieces in [&["nim", "ber"][..], &["nimber\0"]] {
        println!("{pieces:?} has the hash of \"nimber\": {}", hash(pieces)? == hash(&["nimber"])?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    const KEY: Gf128 = Gf128::new(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);

    fn hash(key: Gf128, bytes: &[u8], piece: usize) -> Gf128 {
        let mut hasher = Hasher::new(key);
        bytes.chunks(piece).for_each(|piece| hasher.update(piece));
        hasher.finish()
    }

    #[test]
    fn pieces_of_any_size_give_the_formula() {
        for len in [0, 1, 16, 17, 32, 1000] {
            let bytes = Vec::from_iter((0..len).map(|i| (i * i % 251) as u8 + 1));
            let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |x, &b| x << 8 | u128::from(b));
            let terms = bytes.chunks(WORD).zip(2..).map(|(w, i)| Gf128::new(word(w)) * KEY.pow(i));
            let expected = KEY * Gf128::new(len as u128) + terms.sum::<Gf128>();
            for piece in [1, 5, 16, 17, 100, 1000] {
                assert_eq!(hash(KEY, &bytes, piece), expected, "{len} bytes in pieces of {piece}");
            }
        }
    }

    #[test]
    fn trailing_zeros_count_and_the_first_word_meets_the_key() {
        assert_eq!(HashSet::<_>::from_iter((0..50).map(|n| hash(KEY, &vec![0; n], 7))).len(), 50);
        let difference = |key| hash(key, b"a", 1) + hash(key, b"b", 1);
        assert_ne!(difference(KEY), difference(KEY.square()));
        main().unwrap();
    }
}
