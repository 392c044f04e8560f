//! Impartial games: who wins, and how.
//!
//! Every position of a finite impartial game is worth a nimber, its Grundy value. The player to
//! move loses exactly when that is zero, and the value of a sum of games is the nim sum of theirs.
//!
//! Implement [`Game`] for your own positions and a [`Solver`] does the rest. The classic games here
//! implement it too, and replace the search by their own theory.
//!
//! ```
//! use nimfield::games::{Budget, Game, Nim};
//!
//! let analysis = Nim::new(vec![3, 4, 5]).analyse(&Budget::default())?;
//! assert_eq!(analysis.grundy, Some(2));
//! assert_eq!(analysis.winning_moves[0].to_string(), "1 2"); // from heap 1, take 2
//! # Ok::<(), nimfield::games::GameError>(())
//! ```

mod any;
mod board;
mod budget;
mod coins;
mod corners;
mod cram;
mod drawing;
mod error;
mod game;
mod hackenbush;
mod heaps;
mod memory;
mod mex;
mod misere;
mod mixed;
mod nim;
mod northcott;
mod notation;
mod search;
mod solver;
mod sum;
mod summand;
mod words;
mod wythoff;

pub use any::{AnyGame, AnyMove};
#[doc(hidden)]
pub use board::Board;
pub use budget::Budget;
pub use coins::{CoinGame, CoinRow, CoinRules, Coins, CoinsMove, Tartan, TartanMove};
pub use corners::{CornersMove, TurningCorners};
pub use cram::{Cram, CramMove};
pub use error::GameError;
pub use game::{Analysis, Game, Playable};
pub use hackenbush::{Hackenbush, HackenbushMove};
#[doc(hidden)]
pub use heaps::SharedSequence;
pub use heaps::{HeapMove, HeapRules, Heaps, Period, Sequence};
pub use mex::mex;
pub use misere::Misere;
pub use nim::{Nim, NimMove};
pub use northcott::{Northcott, NorthcottMove};
#[doc(hidden)]
pub use notation::{Form, GAMES, Notation};
pub use solver::Solver;
pub use sum::{Sum, SumMove};
pub use wythoff::{Wythoff, WythoffMove};
