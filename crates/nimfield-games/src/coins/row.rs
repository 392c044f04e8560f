//! Any coin-turning game on a row, with the values of its coins found from its moves.

use std::ops::Range;
use std::rc::Rc;

use nimfield_core::Nim64;

use super::product::{Side, Turn};

/// The rules of a game on a row of coins. A move turns some coins, the last of them from heads.
///
/// ```
/// use nimfield::games::{CoinGame, CoinRow, Tartan};
/// use std::ops::Range;
///
/// /// Turn two coins.
/// struct Twins;
///
/// impl CoinGame for Twins {
///     fn moves(&self, coin: usize) -> impl Iterator<Item = impl IntoIterator<Item = Range<usize>>> {
///         (0..coin).map(|other| [other..other + 1])
///     }
/// }
///
/// let row = CoinRow::new(Twins, 16);
/// assert_eq!(row.grundy(13), 13);
/// // Twins times Twins is Turning Corners.
/// let corners = Tartan::new(&row, &row);
/// assert_eq!(corners.grundy([[6, 13]]), 15);
/// let winning = corners.winning_moves(&[[1, 1]]).next().unwrap();
/// assert_eq!((winning.xs, winning.ys), (vec![0..1, 1..2], vec![0..1, 1..2]));
/// // The values 0 to 15 have nim sum 0, so a board of heads is lost.
/// assert_eq!(corners.count_winning_openings(), 0);
/// ```
pub trait CoinGame {
    /// The moves whose last coin is `coin`, each as the disjoint runs of earlier coins that it also
    /// turns. A run costs the same whatever its length.
    fn moves(&self, coin: usize) -> impl Iterator<Item = impl IntoIterator<Item = Range<usize>>>;
}

/// A [`CoinGame`] with the values of its first coins.
#[derive(Clone, Debug)]
pub struct CoinRow<G> {
    game: G,
    /// The nim sum of the values before each coin, and then of them all.
    prefixes: Vec<u32>,
    /// For each n, the number of moves whose coins are worth n together.
    pub(super) move_counts: Vec<u64>,
}

impl<G: CoinGame> CoinRow<G> {
    /// Finds the values of `length` coins, in time linear in the number of their moves.
    ///
    /// # Panics
    ///
    /// If a move's run reaches its last coin.
    pub fn new(game: G, length: usize) -> Self {
        let (mut prefixes, mut move_counts) = (vec![0], vec![0]);
        let (mut options, mut seen) = (Vec::new(), vec![false]);
        for coin in 0..length {
            options.clear();
            options.extend(game.moves(coin).map(|runs| worth(&prefixes, runs) as usize));
            // Both tables cover a power of two above every value, and so every nim sum.
            seen.fill(false);
            options.iter().for_each(|&option| seen[option] = true);
            let value = seen.iter().take_while(|&&present| present).count();
            seen.resize(seen.len().max((value + 1).next_power_of_two()), false);
            move_counts.resize(seen.len(), 0);
            options.iter().for_each(|&option| move_counts[option ^ value] += 1);
            prefixes.push(prefixes[coin] ^ value as u32);
        }
        Self { game, prefixes, move_counts }
    }

    /// The Grundy value of `coin` when it shows heads.
    ///
    /// # Panics
    ///
    /// If `coin` is past the row's end.
    pub fn grundy(&self, coin: usize) -> u64 {
        (self.prefixes[coin] ^ self.prefixes[coin + 1]).into()
    }

    pub(super) fn total(&self) -> Nim64 {
        Nim64::new(self.prefixes[self.prefixes.len() - 1].into())
    }
}

impl<G: CoinGame> Side for &CoinRow<G> {
    /// By their worth.
    type Turns = Rc<[Vec<Turn>]>;

    fn worth(self, coin: usize) -> usize {
        self.grundy(coin) as usize
    }

    fn bound(self, coin: usize) -> usize {
        let bits = self.prefixes[..=coin + 1].iter().fold(0, |bits, prefix| bits | prefix);
        (bits as usize + 1).next_power_of_two()
    }

    fn ending_at(self, coin: usize) -> Self::Turns {
        let mut turns = vec![Vec::new(); self.bound(coin)];
        for runs in self.game.moves(coin) {
            let turn = Turn::from_iter(runs.into_iter().chain(Some(coin..coin + 1)));
            turns[worth(&self.prefixes, turn.iter().cloned()) as usize].push(turn);
        }
        turns.into()
    }

    fn turns_worth(self, turns: Self::Turns, worth: usize) -> impl Iterator<Item = Turn> {
        (0..turns[worth].len()).map(move |index| turns[worth][index].clone())
    }
}

fn worth(prefixes: &[u32], runs: impl IntoIterator<Item = Range<usize>>) -> u32 {
    runs.into_iter().fold(0, |sum, run| sum ^ prefixes[run.start] ^ prefixes[run.end])
}
