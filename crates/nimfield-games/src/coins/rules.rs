//! The named coin-turning games of Winning Ways, with the formulas for their values.

use std::fmt;
use std::iter::once;
use std::ops::Range;
use std::str::FromStr;

use nimfield_core::support::padded;

use super::product::{Side, Turn};
use super::row::CoinGame;
use crate::GameError;
use crate::words::whole;

/// A named coin-turning game. It parses from `turtles`, `mock-turtles` or `ruler`.
///
/// As a [`CoinGame`] its coins are counted from 0. In the text of [`Coins`](crate::Coins) they are
/// numbered as in Winning Ways: from 0 in Mock Turtles, and otherwise from 1.
///
/// ```
/// # use nimfield::games::{CoinRow, CoinRules};
/// let row = CoinRow::new(CoinRules::MockTurtles, 5);
/// assert!((0..5).map(|coin| row.grundy(coin)).eq([1, 2, 4, 7, 8]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CoinRules {
    /// Turning Turtles: turn one coin or two.
    Turtles,
    /// Turn up to three coins.
    MockTurtles,
    /// Turn any run of neighbouring coins.
    Ruler,
}

/// The turn of these runs, which are in order, with those that touch made one.
pub(super) fn joined(runs: impl IntoIterator<Item = Range<usize>>) -> Turn {
    let mut turn = Turn::new();
    for run in runs.into_iter().filter(|run| !run.is_empty()) {
        match turn.last_mut() {
            Some(last) if last.end == run.start => last.end = run.end,
            _ => turn.push(run),
        }
    }
    turn
}

fn one(coin: usize) -> Range<usize> {
    coin..coin + 1
}

impl CoinRules {
    /// The number of coin 0 in text.
    pub(super) fn first(self) -> usize {
        usize::from(self != Self::MockTurtles)
    }

    /// As it is parsed.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Turtles => "turtles",
            Self::MockTurtles => "mock-turtles",
            Self::Ruler => "ruler",
        }
    }

    pub(super) fn allows(self, turn: &Turn) -> bool {
        match self {
            Self::Turtles => turn.iter().map(Range::len).sum::<usize>() <= 2,
            Self::MockTurtles => turn.iter().map(Range::len).sum::<usize>() <= 3,
            Self::Ruler => turn.len() == 1,
        }
    }

    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Turtles => "one or two coins",
            Self::MockTurtles => "up to three coins",
            Self::Ruler => "a run of neighbouring coins",
        }
    }

    pub(super) fn turns(self, coin: usize) -> impl Iterator<Item = Turn> {
        self.others(coin).map(move |[a, b]| joined([a, b, one(coin)]))
    }

    /// The earlier coins that a move may also turn.
    fn others(self, coin: usize) -> impl Iterator<Item = [Range<usize>; 2]> {
        once([0..0, 0..0]).chain((0..coin).flat_map(move |other| {
            let thirds = (0..other).take_while(move |_| self == Self::MockTurtles).map(one);
            let run = if self == Self::Ruler { other..coin } else { one(other) };
            once(0..0).chain(thirds).map(move |third| [third, run.clone()])
        }))
    }
}

impl Side for CoinRules {
    /// The coin is enough: a formula finds its turns.
    type Turns = usize;

    fn worth(self, coin: usize) -> usize {
        match self {
            Self::Turtles => coin + 1,
            // The numbers with an odd count of ones, in order.
            Self::MockTurtles => 2 * coin + usize::from(coin.count_ones().is_multiple_of(2)),
            Self::Ruler => 1 << coin.trailing_ones(),
        }
    }

    fn bound(self, coin: usize) -> usize {
        (2 * coin + 2).next_power_of_two()
    }

    fn ending_at(self, coin: usize) -> usize {
        coin
    }

    fn turns_worth(self, coin: usize, worth: usize) -> impl Iterator<Item = Turn> {
        let rest = worth ^ self.worth(coin);
        let run = match self {
            _ if rest == 0 => Some(0..0),
            Self::Turtles => Some(rest - 1..rest),
            Self::MockTurtles => (rest.count_ones() % 2 == 1).then(|| one(rest / 2)),
            // The first n coins are together worth the Gray code of n.
            Self::Ruler => {
                let code = rest ^ coin ^ coin >> 1;
                let start = (0..usize::BITS).fold(0, |start, shift| start ^ code >> shift);
                (start < coin).then_some(start..coin)
            }
        };
        // Two coins of Mock Turtles differ by rest / 2, so the later one has its leading bit.
        let has_pairs =
            self == Self::MockTurtles && rest > 0 && rest.count_ones().is_multiple_of(2);
        let bit = if has_pairs { 1 << (rest / 2).ilog2() } else { coin + 1 };
        let laters =
            (bit..coin).step_by(2 * bit).flat_map(move |start| start..coin.min(start + bit));
        let pairs = laters.map(move |later| [one(later ^ (rest / 2)), one(later)]);
        let single = run.filter(|run| run.end <= coin).map(|run| [0..0, run]);
        single.into_iter().chain(pairs).map(move |[a, b]| joined([a, b, one(coin)]))
    }
}

impl CoinGame for CoinRules {
    fn moves(&self, coin: usize) -> impl Iterator<Item = impl IntoIterator<Item = Range<usize>>> {
        self.others(coin)
    }
}

impl FromStr for CoinRules {
    type Err = GameError;

    fn from_str(name: &str) -> Result<Self, GameError> {
        match name.to_ascii_lowercase().as_str() {
            "turtles" | "turning-turtles" => Ok(Self::Turtles),
            "mock-turtles" => Ok(Self::MockTurtles),
            "ruler" => Ok(Self::Ruler),
            _ => Err(whole(name).fault("a coin game is `turtles`, `mock-turtles` or `ruler`")),
        }
    }
}

impl fmt::Display for CoinRules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Turtles => "Turning Turtles",
            Self::MockTurtles => "Mock Turtles",
            Self::Ruler => "Ruler",
        };
        padded(formatter, |formatter| formatter.write_str(name))
    }
}
