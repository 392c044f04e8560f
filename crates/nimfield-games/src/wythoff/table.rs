//! The Grundy values of Wythoff's game, which have no known formula.
//!
//! The table is filled a column at a time. Each row, column and diagonal keeps the set of its values
//! as bits, and a mex is the first gap in the union of three.

use std::ops::Range;

use crate::{Budget, GameError, memory};

/// The values that lead to a position, by the counters taken, from 1.
pub(super) struct Lines {
    pub(super) value: u64,
    /// Taken from the smaller heap, the larger one, and both.
    pub(super) options: [Vec<u32>; 3],
}

#[derive(Clone)]
struct Set {
    words: Vec<u64>,
    /// The words before this one are full.
    full: usize,
    touched: Range<usize>,
}

impl Set {
    fn insert(&mut self, value: usize) {
        let word = value / 64;
        self.words[word] |= 1 << (value % 64);
        self.full += self.words[self.full..].iter().take_while(|&&word| word == u64::MAX).count();
        let Range { start, end } =
            if self.touched.is_empty() { word..word } else { self.touched.clone() };
        self.touched = start.min(word)..end.max(word + 1);
    }

    fn clear(&mut self) {
        self.words[std::mem::take(&mut self.touched)].fill(0);
        self.full = 0;
    }
}

pub(super) fn lines(small: u64, large: u64, budget: &Budget) -> Result<Lines, GameError> {
    // A mex scans a span of values about as wide as the smaller heap.
    let of_column = small.saturating_add(1).saturating_mul(1 + small / 512);
    budget.expect(of_column.saturating_mul(large.saturating_add(1)))?;
    let bytes = small
        .saturating_add(2)
        .saturating_mul(large / 2 + 16)
        .saturating_add(large.saturating_mul(8));
    let bytes = bytes.try_into().ok().filter(|_| large < 1 << 31).unwrap_or(usize::MAX);
    budget.afford(bytes)?;
    memory::ask_system(0, bytes)?;

    let (small, large) = (small as usize, large as usize);
    // No value exceeds the counters, since no game is longer.
    let empty = Set { words: vec![0; (small + large) / 64 + 2], full: 0, touched: 0..0 };
    let (mut rows, mut column) = (vec![empty.clone(); small + 1], empty);
    // A column meets only so many diagonals, so they take turns.
    let mut diagonals = rows.clone();
    let (mut options, mut visited) = ([(); 3].map(|()| Vec::new()), 0);
    for y in 0..=large {
        budget.visit(&mut visited, of_column)?;
        column.clear();
        diagonals.rotate_right(1);
        diagonals[0].clear();
        for (x, (row, diagonal)) in rows.iter_mut().zip(&mut diagonals).enumerate() {
            let union = |word: usize| row.words[word] | column.words[word] | diagonal.words[word];
            let word = (row.full.max(column.full)..).find(|&word| union(word) != u64::MAX);
            let value = word.map_or(0, |word| 64 * word + union(word).trailing_ones() as usize);
            [row, &mut column, diagonal].into_iter().for_each(|set| set.insert(value));
            for (line, is_on) in
                options.iter_mut().zip([y == large, x == small, y + small == large + x])
            {
                line.extend(is_on.then_some(value as u32));
            }
        }
    }
    let value = options.each_mut().map(Vec::pop)[0].map_or(0, u64::from);
    options.iter_mut().for_each(|line| line.reverse());
    Ok(Lines { value, options })
}
