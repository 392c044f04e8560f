//! Positions of the named coin-turning games, and of their products.
//!
//! A row is its game times one coin of Turning Turtles, which is worth 1. So both are grids here.

use std::collections::BTreeSet;

use super::product::{Product, Side, Turn, partners};
use super::rules::CoinRules;
use crate::summand::{MAX_MOVES_LISTED, Moves, Summand};
use crate::{Analysis, Budget, Game, GameError, memory};

/// The coins that show heads, in a game of [`CoinRules`] or in the product of two.
///
/// It parses from text such as `turtles 2 5`, `ruler THTTH` or `product turtles ruler 3,5 2,2`. A row
/// has up to 2^20 coins, and a product 1,024 on each side. Up to 1,000 winning moves are listed.
///
/// ```
/// # use nimfield::games::{Budget, Coins, Game};
/// let position: Coins = "product turtles ruler 3,4".parse()?;
/// assert_eq!(position.analyse(&Budget::default())?.grundy, Some(12));
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coins {
    pub(super) across: CoinRules,
    pub(super) down: Option<CoinRules>,
    /// Counted from 0.
    pub(super) heads: BTreeSet<[usize; 2]>,
}

/// The coins that a move turns. It displays as `2 5-7`, or in a product as `2 5 x 3-6`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CoinsMove {
    pub(super) across: CoinRules,
    pub(super) down: Option<CoinRules>,
    pub(super) turns: [Turn; 2],
}

impl Coins {
    pub(super) fn rules(&self) -> [CoinRules; 2] {
        [self.across, self.down.unwrap_or(CoinRules::Turtles)]
    }

    pub(super) fn product(&self) -> Product<CoinRules, CoinRules> {
        let [across, down] = self.rules();
        Product(across, down)
    }

    fn sum(&self) -> u64 {
        self.product().value(self.heads.iter().copied())
    }

    pub(super) fn turning(&self, turns: [Turn; 2]) -> CoinsMove {
        CoinsMove { across: self.across, down: self.down, turns }
    }
}

impl CoinsMove {
    pub(super) fn coins(&self) -> impl Iterator<Item = [usize; 2]> {
        let along = |axis: usize| self.turns[axis].iter().cloned().flatten();
        along(0).flat_map(move |x| along(1).map(move |y| [x, y]))
    }
}

impl Summand for Coins {
    fn value(&self, _: &Budget) -> Result<u64, GameError> {
        Ok(self.sum())
    }

    fn moves_changing(&self, change: u64, budget: &Budget) -> Result<Moves<CoinsMove>, GameError> {
        let (product @ Product(_, down), mut found, mut visited) = (self.product(), Vec::new(), 0);
        let widest = self.heads.iter().map(|&[_, y]| down.bound(y)).max().unwrap_or(0);
        let partners = Vec::from_iter(partners(change, widest));
        for &[x, y] in self.heads.iter().rev() {
            budget.visit(&mut visited, down.bound(y) as u64)?;
            let in_reach = partners.iter().copied().take_while(|&(worth, _)| worth < down.bound(y));
            let moves = product.moves([x, y], in_reach).map(|turns| self.turning(turns));
            found.extend(moves.take(MAX_MOVES_LISTED + 1 - found.len()));
            if found.len() > MAX_MOVES_LISTED {
                return Ok(Moves::first_of(found));
            }
        }
        Ok(Moves::all(found))
    }
}

impl Game for Coins {
    type Move = CoinsMove;

    fn moves(&self) -> impl Iterator<Item = CoinsMove> {
        let [across, down] = self.rules();
        self.heads.iter().flat_map(move |&[x, y]| {
            across
                .turns(x)
                .flat_map(move |xs| down.turns(y).map(move |ys| self.turning([xs.clone(), ys])))
        })
    }

    fn play(&self, chosen: &CoinsMove) -> Self {
        Self { heads: &self.heads ^ &chosen.coins().collect(), ..*self }
    }

    fn known_grundy(&self) -> Option<u64> {
        Some(self.sum())
    }

    fn heap_size(&self) -> usize {
        memory::of_set(&self.heads)
    }

    fn analyse(&self, budget: &Budget) -> Result<Analysis<CoinsMove>, GameError> {
        self.analysis(budget)
    }
}
