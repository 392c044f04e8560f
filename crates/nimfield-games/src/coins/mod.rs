//! Coin-turning games: on a [`row`], and as the [`product`] of two rows on a grid.
//!
//! A position is worth the nim sum of its heads. [`tartan`] multiplies rows of any game, and
//! [`position`] plays those with named [`rules`], whose values have formulas.

mod position;
mod product;
mod row;
mod rules;
mod tartan;
mod text;

pub use position::{Coins, CoinsMove};
pub use row::{CoinGame, CoinRow};
pub use rules::CoinRules;
pub use tartan::{Tartan, TartanMove};
