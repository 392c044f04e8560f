//! Slices of many lengths and alignments, cut from columns whose answers are known.

use std::ops::Range;

use nimfield_core::{Backend, Field};

use crate::backends::tested_backends;
use crate::common::elements;

/// The most elements that a kernel takes at once.
const BLOCK: usize = 64;

/// Around the sizes at which a kernel may change strategy.
const LONG_LENGTHS: [usize; 10] = [255, 256, 257, 511, 513, 1023, 1024, 2049, 4096, 5000];

/// Columns repeat, to spare the oracle. A prime period puts each value in each lane.
const PERIOD: usize = 251;

/// The longest window at the largest offset, with a guard block on each side.
const COLUMN_LEN: usize = 5000 + 3 * BLOCK;

pub fn column<T: Field>(seed: u64) -> Vec<T> {
    repeated(elements(seed))
}

/// Repeats the first period of `values`, and evaluates no more than that.
pub fn repeated<T: Field>(values: impl Iterator<Item = T>) -> Vec<T> {
    let period: Vec<T> = values.take(PERIOD).collect();
    period.into_iter().cycle().take(COLUMN_LEN).collect()
}

pub fn zip_with<T: Field>(a: &[T], b: &[T], f: fn(T, T) -> T) -> Vec<T> {
    repeated(a.iter().zip(b).map(|(&a, &b)| f(a, b)))
}

/// A back end, and the part of the columns to run it on.
#[derive(Debug)]
pub struct Window {
    pub backend: Backend,
    range: Range<usize>,
}

/// Each length up to three blocks at three offsets, and the long lengths.
/// The third offset moves with the length, so that every offset within a block occurs.
pub fn windows(backend: Backend) -> impl Iterator<Item = Window> {
    let short = (0..=3 * BLOCK)
        .flat_map(|len| [0, 1, (5 * len + len / BLOCK + 2) % BLOCK].map(|offset| (offset, len)));
    let long = LONG_LENGTHS.into_iter().enumerate();
    short.chain(long).map(move |(offset, len)| Window::new(backend, offset, len))
}

pub fn windows_on_every_backend() -> impl Iterator<Item = Window> {
    tested_backends().flat_map(windows)
}

impl Window {
    fn new(backend: Backend, offset: usize, len: usize) -> Self {
        let start = BLOCK + offset;
        Self { backend, range: start..start + len }
    }

    pub fn start(&self) -> usize {
        self.range.start
    }

    /// Picks about 50 windows: the shortest, those beside a power of two, and the long ones.
    pub fn is_landmark(&self) -> bool {
        let len = self.range.len();
        let is_beside_a_power = (len.max(1) - 1..=len + 1).any(usize::is_power_of_two);
        len > 3 * BLOCK || (self.range.start == BLOCK + 1 && (len < 24 || is_beside_a_power))
    }

    pub fn of<'a, T>(&self, column: &'a [T]) -> &'a [T] {
        &column[self.range.clone()]
    }

    /// Asserts that `operation` turns this window of `before` into that of `after`, and leaves a
    /// block on each side alone.
    #[track_caller]
    pub fn assert_writes<T: Field>(
        &self,
        before: &[T],
        after: &[T],
        operation: impl FnOnce(&mut [T]),
    ) {
        let Range { start, end } = self.range;
        // The output is aligned like the inputs for some lengths, and unlike them for others.
        let skew = self.range.len() % 3;
        let mut buffer = [&before[..skew], &before[..end + BLOCK]].concat();
        let guarded = &mut buffer[skew..];
        operation(&mut guarded[start..end]);

        assert!(guarded[..start] == before[..start], "{self:?} wrote before its start");
        assert!(guarded[end..] == before[end..end + BLOCK], "{self:?} wrote past its end");
        for (i, (actual, expected)) in self.of(guarded).iter().zip(self.of(after)).enumerate() {
            assert_eq!(actual, expected, "element {i} of {self:?}");
        }
    }
}
