//! Sums of games: a move is a move in any one of them.

use crate::{Game, memory};

/// Two different games side by side. Nest it for more; for games of one kind, use a `Vec`.
///
/// ```
/// # use nimfield::games::{Nim, Solver, Sum};
/// let limited = Nim::new(vec![10]).with_max_take(3)?;
/// let sum = Sum::new(limited, vec![Nim::new(vec![4]), Nim::new(vec![1])]);
/// assert_eq!(Solver::new().grundy(&sum)?, 2 ^ 4 ^ 1);
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sum<A, B>(Option<A>, Option<B>);

/// A move in one game of a [`Sum`].
///
/// ```
/// # use nimfield::games::{Nim, NimMove, Solver, Sum, SumMove};
/// let analysis = Solver::new().analyse(&Sum::new(Nim::new(vec![1]), Nim::new(vec![4])))?;
/// assert_eq!(analysis.winning_moves, [SumMove::Second(NimMove { heap: 0, take: 3 })]);
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SumMove<A, B> {
    /// A move in the first game.
    First(A),
    /// A move in the second game.
    Second(B),
}

impl<A, B> Sum<A, B> {
    /// The sum of two positions.
    pub fn new(first: A, second: B) -> Self {
        Self(Some(first), Some(second))
    }
}

impl<A: Game, B: Game> Game for Sum<A, B> {
    type Move = SumMove<A::Move, B::Move>;

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        let first = self.0.iter().flat_map(A::moves).map(SumMove::First);
        first.chain(self.1.iter().flat_map(B::moves).map(SumMove::Second))
    }

    fn play(&self, chosen: &Self::Move) -> Self {
        match chosen {
            SumMove::First(chosen) => Self(self.0.as_ref().map(|a| a.play(chosen)), self.1.clone()),
            SumMove::Second(chosen) => {
                Self(self.0.clone(), self.1.as_ref().map(|b| b.play(chosen)))
            }
        }
    }

    fn parts(&self) -> Option<Vec<Self>> {
        let first = self.0.iter().flat_map(parts_or_whole).map(|a| Self(Some(a), None));
        let second = self.1.iter().flat_map(parts_or_whole).map(|b| Self(None, Some(b)));
        Some(first.chain(second).collect())
    }

    fn heap_size(&self) -> usize {
        self.0.as_ref().map_or(0, A::heap_size) + self.1.as_ref().map_or(0, B::heap_size)
    }

    fn known_grundy(&self) -> Option<u64> {
        let first = self.0.as_ref().map_or(Some(0), A::known_grundy);
        Some(first? ^ self.1.as_ref().map_or(Some(0), B::known_grundy)?)
    }

    fn is_misere(&self) -> bool {
        self.0.iter().any(A::is_misere) || self.1.iter().any(B::is_misere)
    }
}

/// The sum of the games in the vector. A move is an index and a move in that game.
impl<G: Game> Game for Vec<G> {
    type Move = (usize, G::Move);

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        self.iter()
            .enumerate()
            .flat_map(|(index, game)| game.moves().map(move |chosen| (index, chosen)))
    }

    fn play(&self, (index, chosen): &Self::Move) -> Self {
        let mut games = self.clone();
        games[*index] = self[*index].play(chosen);
        games
    }

    fn parts(&self) -> Option<Vec<Self>> {
        Some(self.iter().flat_map(parts_or_whole).map(|part| vec![part]).collect())
    }

    fn heap_size(&self) -> usize {
        memory::of_vec(self) + self.iter().map(G::heap_size).sum::<usize>()
    }

    fn known_grundy(&self) -> Option<u64> {
        self.iter().try_fold(0, |sum, game| Some(sum ^ game.known_grundy()?))
    }

    fn is_misere(&self) -> bool {
        self.iter().any(G::is_misere)
    }
}

fn parts_or_whole<G: Game>(game: &G) -> Vec<G> {
    game.parts().unwrap_or_else(|| vec![game.clone()])
}
