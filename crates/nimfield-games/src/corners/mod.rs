//! Turning Corners, the game that defines the nim product.

mod factor;

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use nimfield_core::Nim64;
use nimfield_core::support::padded;

use crate::drawing::{MAX_HEAPS_SHOWN, mark_heaps};
use crate::summand::{Moves, Summand};
use crate::words::{list, move_numbers, pairs};
use crate::{Analysis, Budget, Game, GameError, Playable, memory};

/// All winning moves are listed if they are few, and that takes at most this many divisions.
const MAX_TRIALS: u128 = 1 << 22;

/// The coins that show heads, on a grid counted from 0. A move turns over the four corners of a
/// rectangle, of which the one farthest from the origin must show heads.
///
/// It parses from coins such as `3,5 2,2`. Analysis always finds the value and a winning move, and
/// lists all of them where they are few.
///
/// ```
/// # use nimfield::games::{Budget, Game, TurningCorners};
/// let position = TurningCorners::from_iter([[6, 13]]);
/// assert_eq!(position.analyse(&Budget::default())?.grundy, Some(15));
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TurningCorners {
    heads: BTreeSet<[u64; 2]>,
}

/// A rectangle. It displays as two opposite corners, such as `3,5 1,0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CornersMove {
    /// The corner farthest from the origin, which shows heads.
    pub far: [u64; 2],
    /// The opposite corner, less in both coordinates.
    pub near: [u64; 2],
}

fn worth([x, y]: [u64; 2]) -> Nim64 {
    Nim64::new(x) * Nim64::new(y)
}

impl TurningCorners {
    pub(crate) fn text(&self) -> String {
        format!("corners {}", list(self.heads.iter().map(|[x, y]| format!("{x},{y}"))))
    }

    fn sum(&self) -> Nim64 {
        self.heads.iter().copied().map(worth).sum()
    }

    /// The four corners add up to (x + x')(y + y'), so each x' fixes the one y' that fits.
    fn all_moves_changing(&self, change: Nim64) -> impl Iterator<Item = CornersMove> {
        self.heads.iter().flat_map(move |&far| {
            let (short, long) = if far[0] <= far[1] { (0, 1) } else { (1, 0) };
            (0..far[short]).filter_map(move |lower| {
                let mut near = [lower; 2];
                near[long] = far[long] ^ (change / Nim64::new(far[short] ^ lower)).get();
                (near[long] < far[long]).then_some(CornersMove { far, near })
            })
        })
    }

    fn one_move_changing(&self, change: Nim64) -> Option<CornersMove> {
        let &far @ [x, y] = self.heads.iter().find(|&&coin| worth(coin) + change < worth(coin))?;
        let (u, v) = factor::factor(change, Nim64::new(x), Nim64::new(y));
        Some(CornersMove { far, near: [x ^ u.get(), y ^ v.get()] })
    }
}

impl FromIterator<[u64; 2]> for TurningCorners {
    /// A coin that is named twice still shows heads.
    fn from_iter<I: IntoIterator<Item = [u64; 2]>>(heads: I) -> Self {
        Self { heads: heads.into_iter().collect() }
    }
}

impl Game for TurningCorners {
    type Move = CornersMove;

    fn moves(&self) -> impl Iterator<Item = CornersMove> {
        self.heads.iter().filter(|far| far[1] > 0).flat_map(|&far| {
            (0..far[0])
                .flat_map(move |x| (0..far[1]).map(move |y| CornersMove { far, near: [x, y] }))
        })
    }

    fn play(&self, &CornersMove { far, near }: &CornersMove) -> Self {
        Self {
            heads: &self.heads ^ &BTreeSet::from([far, near, [far[0], near[1]], [near[0], far[1]]]),
        }
    }

    fn known_grundy(&self) -> Option<u64> {
        Some(self.sum().get())
    }

    fn heap_size(&self) -> usize {
        memory::of_set(&self.heads)
    }

    fn analyse(&self, budget: &Budget) -> Result<Analysis<CornersMove>, GameError> {
        self.analysis(budget)
    }
}

impl Summand for TurningCorners {
    fn value(&self, _: &Budget) -> Result<u64, GameError> {
        Ok(self.sum().get())
    }

    fn moves_changing(&self, change: u64, _: &Budget) -> Result<Moves<CornersMove>, GameError> {
        let change = Nim64::new(change);
        let trials: u128 = self.heads.iter().map(|&[x, y]| u128::from(x.min(y))).sum();
        let all = (trials <= MAX_TRIALS).then(|| Moves::first_of(self.all_moves_changing(change)));
        Ok(all
            .filter(|moves| moves.is_complete)
            .unwrap_or_else(|| Moves::some(self.one_move_changing(change))))
    }
}

impl Playable for TurningCorners {
    const MOVE_HELP: &'static str =
        "type a coin that shows heads and a lower opposite corner, such as `3,5 1,0`";

    fn how_to_play(&self) -> Option<String> {
        Some(
            "Turn over the four corners of a rectangle. The one farthest from 0,0 must show heads."
                .into(),
        )
    }

    fn parse_move(&self, text: &str) -> Result<CornersMove, GameError> {
        let [x, y, lower_x, lower_y] = move_numbers(text, Self::MOVE_HELP)?;
        if !self.heads.contains(&[x, y]) {
            Err(GameError::IllegalMove(format!("the coin {x},{y} does not show heads")))
        } else if lower_x >= x || lower_y >= y {
            Err(GameError::IllegalMove(
                "the opposite corner must be less in both coordinates".into(),
            ))
        } else {
            Ok(CornersMove { far: [x, y], near: [lower_x, lower_y] })
        }
    }

    fn describe(&self, &CornersMove { far: [x, y], near: [a, b] }: &CornersMove) -> String {
        format!("turn the coins at {x},{y} {a},{y} {x},{b} and {a},{b}")
    }

    fn draw_move(&self, chosen: &CornersMove) -> String {
        let next = self.play(chosen);
        let turned = next.heads.iter().enumerate().filter(|(_, coin)| !self.heads.contains(*coin));
        mark_heaps(&next.to_string(), turned.map(|(index, _)| index))
    }
}

impl FromStr for TurningCorners {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let mut heads = BTreeSet::new();
        for (word, coin) in pairs(text, ',', "coins")? {
            if !heads.insert(coin) {
                return Err(word.fault("this coin is listed twice"));
            }
        }
        Ok(Self { heads })
    }
}

impl fmt::Display for TurningCorners {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            write!(formatter, "Turning Corners, with heads at")?;
            for &[x, y] in self.heads.iter().take(MAX_HEAPS_SHOWN) {
                write!(formatter, "\n  {x},{y}, worth {x} ⊗ {y} = {}", worth([x, y]))?;
            }
            match self.heads.len().saturating_sub(MAX_HEAPS_SHOWN) {
                0 => Ok(()),
                more => write!(formatter, "\n  and {more} more"),
            }
        })
    }
}

impl fmt::Display for CornersMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            let Self { far: [x, y], near: [a, b] } = self;
            write!(formatter, "{x},{y} {a},{b}")
        })
    }
}
