//! Coin-turning games on a row, and their products on a grid.
//!
//! A position is worth the nim sum of its heads. In a product, a move turns every coin whose x is
//! turned by a move of one game and whose y by a move of the other; the Tartan theorem says that
//! the coin at (x, y) is worth the nim product of what x and y are worth.

use std::ops::Range;

use nimfield_core::Nim64;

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
    move_counts: Vec<u64>,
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

    fn total(&self) -> Nim64 {
        Nim64::new(self.prefixes[self.prefixes.len() - 1].into())
    }

    /// Each move from `coin`: all the runs that it turns, and what they are worth together.
    fn turns(&self, coin: usize) -> impl Iterator<Item = (Vec<Range<usize>>, Nim64)> {
        self.game.moves(coin).map(move |runs| {
            let runs = Vec::from_iter(runs.into_iter().chain(Some(coin..coin + 1)));
            let value = worth(&self.prefixes, runs.iter().cloned());
            (runs, Nim64::new(value.into()))
        })
    }
}

fn worth(prefixes: &[u32], runs: impl IntoIterator<Item = Range<usize>>) -> u32 {
    runs.into_iter().fold(0, |sum, run| sum ^ prefixes[run.start] ^ prefixes[run.end])
}

/// The product of two coin-turning games. [`CoinGame`] has an example.
#[derive(Clone, Copy, Debug)]
pub struct Tartan<'a, A, B> {
    across: &'a CoinRow<A>,
    down: &'a CoinRow<B>,
}

/// A move in a [`Tartan`]: it turns each coin whose x lies in `xs` and whose y lies in `ys`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TartanMove {
    /// The runs of the first game's move.
    pub xs: Vec<Range<usize>>,
    /// The runs of the second game's move.
    pub ys: Vec<Range<usize>>,
}

impl<'a, A: CoinGame, B: CoinGame> Tartan<'a, A, B> {
    /// The grid with `across` as its x and `down` as its y.
    pub fn new(across: &'a CoinRow<A>, down: &'a CoinRow<B>) -> Self {
        Self { across, down }
    }

    /// The Grundy value of the position with these distinct heads.
    ///
    /// # Panics
    ///
    /// If a coin is off the grid.
    pub fn grundy(&self, heads: impl IntoIterator<Item = [usize; 2]>) -> u64 {
        let worth = |[x, y]: [usize; 2]| {
            Nim64::new(self.across.grundy(x)) * Nim64::new(self.down.grundy(y))
        };
        heads.into_iter().map(worth).sum::<Nim64>().get()
    }

    /// Every winning move of the position with these distinct heads, as it is found.
    ///
    /// # Panics
    ///
    /// If a coin is off the grid.
    pub fn winning_moves(&self, heads: &[[usize; 2]]) -> impl Iterator<Item = TartanMove> {
        let value = Nim64::new(self.grundy(heads.iter().copied()));
        heads.iter().flat_map(move |&[x, y]| {
            let mut downs = Vec::from_iter(self.down.turns(y));
            downs.sort_by_key(|&(_, worth)| worth);
            self.across.turns(x).flat_map(move |(xs, worth)| {
                // A move always changes the value, so `worth` is not zero.
                let wanted = value / worth;
                let first = downs.partition_point(|down| down.1 < wanted);
                let matches = downs[first..].iter().take_while(|down| down.1 == wanted);
                Vec::from_iter(matches.map(|(ys, _)| TartanMove { xs: xs.clone(), ys: ys.clone() }))
            })
        })
    }

    /// The number of winning moves when every coin shows heads, without listing them.
    pub fn count_winning_openings(&self) -> u128 {
        let value = self.across.total() * self.down.total();
        let partners = |worth: u64| {
            let wanted = usize::try_from((value / Nim64::new(worth)).get()).ok()?;
            self.down.move_counts.get(wanted).copied()
        };
        let counts = self.across.move_counts.iter().zip(0..).skip(1);
        counts
            .map(|(&count, worth)| u128::from(count) * u128::from(partners(worth).unwrap_or(0)))
            .sum()
    }
}
