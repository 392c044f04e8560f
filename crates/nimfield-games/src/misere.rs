//! Misère play by search.
//!
//! Give whoever has no move one last move, and misère play becomes normal play. Values do not add
//! here, so the parts of a position serve only to recognise it in another order.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::str::FromStr;

use nimfield_core::support::padded;

use crate::summand::Moves;
use crate::{Analysis, Budget, Game, GameError, Playable, Solver};

/// Any game, with the rule that whoever moves last loses. It is solved by search.
///
/// The game's [`parts`](Game::parts) must have exactly its moves between them.
///
/// ```
/// # use nimfield::games::{Budget, Cram, Game, Misere};
/// assert!(!Misere::new(Cram::new(1, 2)).analyse(&Budget::default())?.first_player_wins);
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Misere<G>(pub(crate) G);

impl<G: Game> Misere<G> {
    /// The same position, in misère play.
    pub fn new(position: G) -> Self {
        Self(position)
    }

    /// Up to `count` winning moves, unless there is none.
    fn winning_moves(
        &self,
        count: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<G::Move>>, GameError> {
        let extended = |position: G| Extended(Some(Vec::new())).with(position);
        let mut solver = Solver::with_budget(budget.clone());
        let (wins, moves) = solver.winning_options(
            extended(self.0.clone()),
            self.0.moves().map(|chosen| (extended(self.0.play(&chosen)), chosen)),
            count,
        )?;
        Ok(wins.then_some(moves))
    }
}

/// The parts that have a move, in a fixed order; `None` after the extra move.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Extended<G>(Option<Vec<G>>);

impl<G: Game> Extended<G> {
    fn with(mut self, position: G) -> Self {
        if let Some(parts) = &mut self.0 {
            let new = position.parts().unwrap_or_else(|| vec![position]);
            parts.reserve_exact(new.len());
            parts.extend(new.into_iter().filter(|part| part.moves().next().is_some()));
            parts.sort_by_cached_key(|part| {
                BuildHasherDefault::<DefaultHasher>::default().hash_one(part)
            });
        }
        self
    }
}

impl<G: Game> Game for Extended<G> {
    type Move = Option<(usize, G::Move)>;

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        self.0.iter().flat_map(|parts| {
            let distinct = (0..parts.len()).filter(|&i| i == 0 || parts[i] != parts[i - 1]);
            let moves =
                distinct.flat_map(|i| parts[i].moves().map(move |chosen| Some((i, chosen))));
            moves.chain(parts.is_empty().then_some(None))
        })
    }

    fn play(&self, chosen: &Self::Move) -> Self {
        let (Some(mut parts), Some((index, chosen))) = (self.0.clone(), chosen) else {
            return Self(None);
        };
        let next = parts.remove(*index).play(chosen);
        Self(Some(parts)).with(next)
    }

    fn heap_size(&self) -> usize {
        self.0.as_ref().map_or(0, Vec::heap_size)
    }
}

impl<G: Game> Game for Misere<G> {
    type Move = G::Move;

    fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.0.moves()
    }

    fn play(&self, chosen: &G::Move) -> Self {
        Self(self.0.play(chosen))
    }

    fn is_misere(&self) -> bool {
        true
    }

    fn heap_size(&self) -> usize {
        self.0.heap_size()
    }

    fn analyse(&self, budget: &Budget) -> Result<Analysis<G::Move>, GameError> {
        Ok(match self.winning_moves(usize::MAX, budget)? {
            Some(moves) => Moves::all(moves).win(None),
            None => Analysis { grundy: None, ..Analysis::new(0, Vec::new()) },
        })
    }
}

fn with_rule(drawing: &str) -> String {
    format!("{drawing}\nMisère play: whoever moves last loses")
}

impl<G: Playable> Playable for Misere<G> {
    const MOVE_HELP: &'static str = G::MOVE_HELP;

    fn move_help(&self) -> String {
        self.0.move_help()
    }

    fn how_to_play(&self) -> Option<String> {
        self.0.how_to_play()
    }

    fn parse_move(&self, text: &str) -> Result<G::Move, GameError> {
        self.0.parse_move(text)
    }

    fn describe(&self, chosen: &G::Move) -> String {
        self.0.describe(chosen)
    }

    fn draw_move(&self, chosen: &G::Move) -> String {
        with_rule(&self.0.draw_move(chosen))
    }

    fn best_move(&self, budget: &Budget) -> Result<Option<G::Move>, GameError> {
        Ok(self.winning_moves(1, budget)?.into_iter().flatten().chain(self.moves()).next())
    }
}

impl<G: Playable> FromStr for Misere<G> {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        text.parse().map(Self)
    }
}

impl<G: fmt::Display> fmt::Display for Misere<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| formatter.write_str(&with_rule(&self.0.to_string())))
    }
}
