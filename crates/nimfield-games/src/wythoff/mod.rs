//! Wythoff's game: take from one of two heaps, or the same from both.
//!
//! The lost positions are (⌊kφ⌋, ⌊kφ⌋ + k), where φ is the golden ratio. Every number is in just one
//! of these pairs.

mod table;

use std::fmt;
use std::str::FromStr;

use nimfield_core::support::padded;

use crate::drawing::{draw_heaps, mark_heaps};
use crate::summand::{Moves, Summand};
use crate::words::{heap_sizes, move_numbers};
use crate::{Analysis, Budget, Game, GameError, Playable};

/// Two heaps. It parses from their sizes, such as `3,5`.
///
/// The winner and the winning moves are known at any size. The Grundy value of a won position takes
/// a table of all smaller ones, and is left out where the budget does not allow that.
///
/// ```
/// # use nimfield::games::{Budget, Game, Wythoff};
/// assert_eq!(Wythoff::new(3, 5).analyse(&Budget::default())?.grundy, Some(0));
/// let huge = Wythoff::new(1 << 60, 1 << 61).analyse(&Budget::default())?;
/// assert!(huge.first_player_wins && huge.grundy.is_none());
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wythoff {
    heaps: [u64; 2],
}

/// The counters taken from each heap. It displays as `2,2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WythoffMove {
    /// They are equal, or one is 0.
    pub take: [u64; 2],
}

/// ⌊n / φ⌋, which is the greatest d with d (d + n) at most n^2.
fn over_phi(n: u64) -> u128 {
    let n = u128::from(n);
    let fits = |d: u128| d.checked_mul(d + n).is_some_and(|product| product <= n * n);
    (0..64).rev().fold(0, |d, bit| if fits(d | 1 << bit) { d | 1 << bit } else { d })
}

/// The heap that makes a lost position with this one.
fn partner(heap: u64) -> u128 {
    let k = over_phi(heap) + 1;
    let is_smaller = k + over_phi(k as u64) == heap.into();
    if is_smaller { u128::from(heap) + k } else { k - 1 }
}

impl Wythoff {
    pub(crate) fn text(&self) -> String {
        format!("wythoff {} {}", self.heaps[0], self.heaps[1])
    }

    /// The position with heaps of these sizes.
    pub fn new(first: u64, second: u64) -> Self {
        Self { heaps: [first, second] }
    }

    fn winning_moves(self) -> impl Iterator<Item = WythoffMove> {
        let [a, b] = self.heaps;
        let down_to = |heap: u64, left: u128| {
            u128::from(heap).checked_sub(left).filter(|&take| take > 0).map(|take| take as u64)
        };
        let k = a.abs_diff(b);
        let first = down_to(a, partner(b)).map(|take| [take, 0]);
        let second = down_to(b, partner(a)).map(|take| [0, take]);
        let both = down_to(a.min(b), u128::from(k) + over_phi(k)).map(|take| [take; 2]);
        [first, second, both].into_iter().flatten().map(|take| WythoffMove { take })
    }

    fn is_lost(self) -> bool {
        partner(self.heaps[0]) == self.heaps[1].into()
    }

    fn lines(self, budget: &Budget) -> Result<table::Lines, GameError> {
        let [a, b] = self.heaps;
        let mut lines = table::lines(a.min(b), a.max(b), budget)?;
        if a > b {
            lines.options.swap(0, 1);
        }
        Ok(lines)
    }
}

const DIRECTIONS: [[u64; 2]; 3] = [[1, 0], [0, 1], [1, 1]];

impl Summand for Wythoff {
    fn value(&self, budget: &Budget) -> Result<u64, GameError> {
        self.known_grundy().map_or_else(|| Ok(self.lines(budget)?.value), Ok)
    }

    fn moves_changing(
        &self,
        change: u64,
        budget: &Budget,
    ) -> Result<Moves<WythoffMove>, GameError> {
        let lines = self.lines(budget)?;
        let moves = lines.options.iter().zip(DIRECTIONS).filter_map(|(line, direction)| {
            let index = line.iter().position(|&value| u64::from(value) == lines.value ^ change)?;
            Some(WythoffMove { take: direction.map(|step| step * (index as u64 + 1)) })
        });
        Ok(Moves::all(moves))
    }
}

impl Game for Wythoff {
    type Move = WythoffMove;

    fn moves(&self) -> impl Iterator<Item = WythoffMove> {
        let [a, b] = self.heaps;
        DIRECTIONS.into_iter().zip([a, b, a.min(b)]).flat_map(|(direction, most)| {
            (1..=most).map(move |count| WythoffMove { take: direction.map(|step| step * count) })
        })
    }

    fn play(&self, chosen: &WythoffMove) -> Self {
        let left =
            |i: usize| self.heaps[i].checked_sub(chosen.take[i]).expect("a take fits in its heap");
        Self::new(left(0), left(1))
    }

    fn known_grundy(&self) -> Option<u64> {
        match self.heaps {
            [0, heap] | [heap, 0] => Some(heap),
            _ => self.is_lost().then_some(0),
        }
    }

    fn analyse(&self, budget: &Budget) -> Result<Analysis<WythoffMove>, GameError> {
        Ok(match self.is_lost() {
            true => Analysis::new(0, Vec::new()),
            false => Moves::all(self.winning_moves()).win(self.value(budget).ok()),
        })
    }
}

impl Playable for Wythoff {
    const MOVE_HELP: &'static str = "type how many to take from each heap, such as `2,0` or `3,3`";

    fn how_to_play(&self) -> Option<String> {
        Some("Take any number from one heap, or the same number from both.".into())
    }

    fn parse_move(&self, text: &str) -> Result<WythoffMove, GameError> {
        let take @ [a, b] = move_numbers(text, Self::MOVE_HELP)?;
        Err(GameError::IllegalMove(match (0..2).find(|&i| take[i] > self.heaps[i]) {
            Some(i) => format!("heap {} has only {}", i + 1, self.heaps[i]),
            None if take == [0, 0] => "take at least 1".into(),
            None if a != b && a.min(b) > 0 => "take from one heap, or the same from both".into(),
            None => return Ok(WythoffMove { take }),
        }))
    }

    fn describe(&self, chosen: &WythoffMove) -> String {
        let (count, from) = match chosen.take {
            [count, 0] => (count, "heap 1"),
            [0, count] => (count, "heap 2"),
            [count, _] => (count, "both heaps"),
        };
        let [a, b] = self.play(chosen).heaps;
        format!("take {count} from {from}, leaving {a},{b}")
    }

    fn draw_move(&self, chosen: &WythoffMove) -> String {
        mark_heaps(&self.play(chosen).to_string(), (0..2).filter(|&i| chosen.take[i] > 0))
    }

    fn explain(&self) -> Option<String> {
        Some("The lost positions are ⌊kφ⌋ and ⌊kφ⌋ + k, for the golden ratio φ: 1,2 3,5 4,7 6,10 ...".into())
    }

    fn best_move(&self, _: &Budget) -> Result<Option<WythoffMove>, GameError> {
        Ok(self.winning_moves().chain(self.moves()).next())
    }
}

impl FromStr for Wythoff {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let bare = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        match heap_sizes(bare.unwrap_or(text))?[..] {
            [first, second] => Ok(Self::new(first, second)),
            ref heaps => Err(GameError::BadPosition(format!(
                "Wythoff's game has two heaps, as in 3,5, and not {}",
                heaps.len()
            ))),
        }
    }
}

impl fmt::Display for Wythoff {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            write!(formatter, "Wythoff's game")?;
            draw_heaps(formatter, &self.heaps)
        })
    }
}

impl fmt::Display for WythoffMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| write!(formatter, "{},{}", self.take[0], self.take[1]))
    }
}
