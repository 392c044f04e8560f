//! Nim: take counters from one heap.
//!
//! With at most k taken at once, a heap acts like its remainder modulo k + 1. The player to move
//! loses when those have nim sum 0. In misère play the same holds until none exceeds 1, and from
//! then on the losing sum is 1.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::drawing::{MAX_HEAPS_SHOWN, draw_heaps, leaving, mark_heaps};
use crate::summand::{Moves, Summand};
use crate::words::{first_word, heap_sizes, list, move_numbers, on_its_lines, whole};
use crate::{Analysis, Budget, Game, GameError, Playable, memory};
use nimfield_core::support::padded;

/// Ends the title of a position in normal play.
pub(crate) const NORMAL_PLAY: &str = ": whoever takes the last counter wins";

/// Heaps of counters, in normal or misère play, with or without a limit on each take.
///
/// It parses from the sizes of the heaps. Analysis takes time linear in their number.
///
/// ```
/// # use nimfield::games::{Budget, Game, Nim};
/// let position = Nim::new(vec![1, 3, 1]).misere();
/// let analysis = position.analyse(&Budget::default())?;
/// assert_eq!(position.play(&analysis.winning_moves[0]).heaps(), [1, 1, 1]);
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nim {
    heaps: Vec<u64>,
    is_misere: bool,
    max_take: u64,
}

/// Counters taken from one heap. It displays as the heap's number, from 1, and the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NimMove {
    /// The index of the heap, from 0.
    pub heap: usize,
    /// How many counters are taken.
    pub take: u64,
}

impl Nim {
    /// Normal play with no limit: whoever takes the last counter wins.
    pub fn new(heaps: Vec<u64>) -> Self {
        Self { heaps, is_misere: false, max_take: u64::MAX }
    }

    /// Whoever takes the last counter loses.
    #[must_use]
    pub fn misere(self) -> Self {
        Self { is_misere: true, ..self }
    }

    /// At most `limit` counters may be taken in one move.
    ///
    /// # Errors
    ///
    /// If `limit` is zero.
    pub fn with_max_take(self, limit: u64) -> Result<Self, GameError> {
        if limit == 0 {
            return Err(GameError::BadPosition("the limit on a take must be at least 1".into()));
        }
        Ok(Self { max_take: limit, ..self })
    }

    /// The sizes of the heaps.
    pub fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    /// Heaps, with `--max-take K` anywhere among them.
    pub(crate) fn parse_with_limit(text: &str) -> Result<Self, GameError> {
        let Some((before, rest)) = text.split_once("--max-take") else { return text.parse() };
        let (limit, after) = first_word(rest.trim_start_matches('='));
        let limit = whole(limit).number().map_err(|error| error.within("--max-take"))?;
        format!("{before} {}", on_its_lines(after, rest)).parse::<Self>()?.with_max_take(limit)
    }

    pub(crate) fn text(&self) -> String {
        let limit = (self.max_take < u64::MAX).then(|| format!(" --max-take {}", self.max_take));
        let misere = if self.is_misere { " --misere" } else { "" };
        format!("nim {}{}{misere}", list(&self.heaps), limit.unwrap_or_default())
    }

    fn worth(&self, heap: u64) -> u64 {
        self.max_take.checked_add(1).map_or(heap, |period| heap % period)
    }

    fn values(&self) -> impl Iterator<Item = u64> {
        self.heaps.iter().map(|&heap| self.worth(heap))
    }

    fn nim_sum(&self) -> u64 {
        self.values().fold(0, |sum, value| sum ^ value)
    }

    /// The one take, if any, that leaves `heap` worth `target`.
    fn take_to(&self, heap: u64, target: u64) -> Option<u64> {
        let take = self.worth(heap.checked_sub(target)?);
        (take > 0 && target <= self.max_take).then_some(take)
    }
}

impl Summand for Nim {
    fn value(&self, _: &Budget) -> Result<u64, GameError> {
        self.known_grundy().ok_or(GameError::Misere)
    }

    fn moves_changing(&self, change: u64, _: &Budget) -> Result<Moves<NimMove>, GameError> {
        Ok(Moves::all(self.heaps.iter().enumerate().filter_map(|(heap, &size)| {
            Some(NimMove { heap, take: self.take_to(size, self.worth(size) ^ change)? })
        })))
    }
}

impl Game for Nim {
    type Move = NimMove;

    fn moves(&self) -> impl Iterator<Item = NimMove> {
        let heaps = self.heaps.iter().enumerate();
        heaps.flat_map(|(heap, &size)| {
            (1..=size.min(self.max_take)).map(move |take| NimMove { heap, take })
        })
    }

    fn play(&self, chosen: &NimMove) -> Self {
        let mut next = self.clone();
        let heap = &mut next.heaps[chosen.heap];
        *heap = heap.checked_sub(chosen.take).expect("a take fits in its heap");
        next
    }

    fn known_grundy(&self) -> Option<u64> {
        (!self.is_misere).then(|| self.nim_sum())
    }

    fn is_misere(&self) -> bool {
        self.is_misere
    }

    fn heap_size(&self) -> usize {
        memory::of_vec(&self.heaps)
    }

    fn analyse(&self, _: &Budget) -> Result<Analysis<NimMove>, GameError> {
        let sum = self.nim_sum();
        let above_one = self.values().filter(|&value| value > 1).count();
        let losing_sum = |above_one: usize| u64::from(self.is_misere && above_one == 0);
        let winning_moves = self.heaps.iter().enumerate().filter_map(|(heap, &size)| {
            let value = self.worth(size);
            let target = sum ^ value ^ losing_sum(above_one - usize::from(value > 1));
            Some(NimMove { heap, take: self.take_to(size, target)? })
        });
        Ok(Analysis {
            grundy: self.known_grundy(),
            first_player_wins: sum != losing_sum(above_one),
            ..Analysis::new(sum, winning_moves.collect())
        })
    }
}

impl Playable for Nim {
    const MOVE_HELP: &'static str = "type the heap's number and how many to take, such as `1 2`";

    fn how_to_play(&self) -> Option<String> {
        Some(match self.max_take {
            u64::MAX => "Take any number of counters from one heap.".into(),
            most => format!("Take counters from one heap, at most {most} at once."),
        })
    }

    fn parse_move(&self, text: &str) -> Result<NimMove, GameError> {
        let [number, take] = move_numbers(text, Self::MOVE_HELP)?;
        let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
        let cause = match index.and_then(|heap| Some((heap, *self.heaps.get(heap)?))) {
            None => format!("the heaps are numbered 1 to {}", self.heaps.len()),
            Some(_) if take == 0 => "take at least 1".to_owned(),
            Some((_, size)) if take > size => format!("heap {number} has only {size}"),
            Some(_) if take > self.max_take => format!("take at most {}", self.max_take),
            Some((heap, _)) => return Ok(NimMove { heap, take }),
        };
        Err(GameError::IllegalMove(cause))
    }

    fn describe(&self, chosen: &NimMove) -> String {
        let rest = self.heaps[chosen.heap] - chosen.take;
        let left = leaving(&self.heaps, rest, || self.play(chosen).heaps);
        format!("take {} from heap {}, {left}", chosen.take, chosen.heap + 1)
    }

    fn draw_move(&self, chosen: &NimMove) -> String {
        mark_heaps(&self.play(chosen).to_string(), [chosen.heap])
    }

    fn explain(&self) -> Option<String> {
        if self.heaps.len() > MAX_HEAPS_SHOWN {
            return None;
        }
        let mut text = match self.max_take.checked_add(1) {
            Some(period) => {
                format!("Each heap counts as its remainder modulo {period}. In binary:\n")
            }
            None => "In binary:\n".to_owned(),
        };
        let (sum, all_bits) = (self.nim_sum(), self.values().fold(1, |all, value| all | value));
        let (bits, digits) = (all_bits.ilog2() as usize + 1, all_bits.to_string().len());
        for (number, value) in (1..).zip(self.values()) {
            writeln!(text, "  heap {number:<2}  {value:>digits$} = {value:0bits$b}").ok()?;
        }
        writeln!(text, "  nim sum  {sum:>digits$} = {sum:0bits$b}").ok()?;
        text += "A winning move leaves an even number of ones in every column";
        text += if self.is_misere {
            ";\nbut if it leaves no heap that counts more than 1, an odd number."
        } else {
            "."
        };
        Some(text)
    }
}

impl FromStr for Nim {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        heap_sizes(text).map(Self::new)
    }
}

impl fmt::Display for Nim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            let misere = ": whoever takes the last counter loses";
            write!(formatter, "Nim{}", if self.is_misere { misere } else { NORMAL_PLAY })?;
            if self.max_take < u64::MAX {
                write!(formatter, "; take at most {}", self.max_take)?;
            }
            draw_heaps(formatter, &self.heaps)
        })
    }
}

impl fmt::Display for NimMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| write!(formatter, "{} {}", self.heap + 1, self.take))
    }
}
