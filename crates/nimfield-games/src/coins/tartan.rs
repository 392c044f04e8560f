//! The product of two rows of any games.

use std::ops::Range;

use super::product::{Product, Side, partners};
use super::row::{CoinGame, CoinRow};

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
        Product(self.across, self.down).value(heads)
    }

    /// Every winning move of the position with these distinct heads, as it is found.
    ///
    /// # Panics
    ///
    /// If a coin is off the grid.
    pub fn winning_moves(&self, heads: &[[usize; 2]]) -> impl Iterator<Item = TartanMove> {
        let (product, value) =
            (Product(self.across, self.down), self.grundy(heads.iter().copied()));
        let from =
            move |&[x, y]: &[usize; 2]| product.moves([x, y], partners(value, self.down.bound(y)));
        heads.iter().flat_map(from).map(|[xs, ys]| TartanMove { xs, ys })
    }

    /// The number of winning moves when every coin shows heads, without listing them.
    pub fn count_winning_openings(&self) -> u128 {
        let value = self.across.total() * self.down.total();
        let (across, down) = (&self.across.move_counts, &self.down.move_counts);
        let count = |(worth, wanted): (usize, usize)| {
            Some(u128::from(down[worth]) * u128::from(*across.get(wanted)?))
        };
        partners(value.get(), down.len()).filter_map(count).sum()
    }
}
