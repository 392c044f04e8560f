//! One type for every game here, so that games can be chosen and mixed at run time.

use std::fmt;

use crate::mixed::MixedSum;
use crate::summand::{Moves, Summand};
use crate::{
    Analysis, Budget, Coins, Cram, Game, GameError, Hackenbush, Heaps, Misere, Nim, Northcott,
    Playable, TurningCorners, Wythoff, memory,
};

/// A position of any game in this module, or a sum of them. Each game converts into it with `From`.
///
/// It parses from the game's name and its position, as the command line has them: `nim 3 4`,
/// `cram 3x6`, `octal 0.77 5`. A `+` between spaces joins the parts of a sum. Nim takes
/// `--max-take K`, and `--misere` may end the text.
///
/// ```
/// # use nimfield::games::{AnyGame, Budget, Game, Playable};
/// let sum: AnyGame = "nim 3 4 + cram 3x6 + octal 0.77 5".parse()?;
/// let analysis = sum.analyse(&Budget::default())?;
/// assert_eq!(analysis.grundy, Some(7 ^ 4 ^ 4));
/// assert_eq!(analysis.winning_moves[0].to_string(), "1: 2 1");
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnyGame(pub(crate) Kind);

/// A move of an [`AnyGame`]. It displays as it is typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnyMove(KindOfMove);

type Searched = Misere<AnyGame>;

/// Passes each method on to whichever game is there.
macro_rules! games {
    ($($name:ident),+) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Kind {
            $($name(Box<$name>),)+
        }

        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        enum KindOfMove {
            $($name(Box<<$name as Game>::Move>),)+
        }

        impl Summand for AnyGame {
            fn value(&self, budget: &Budget) -> Result<u64, GameError> {
                match &self.0 { $(Kind::$name(game) => game.value(budget),)+ }
            }

            fn moves_changing(&self, change: u64, budget: &Budget) -> Result<Moves<AnyMove>, GameError> {
                match &self.0 {
                    $(Kind::$name(game) => {
                        Ok(game.moves_changing(change, budget)?.map(wrap(KindOfMove::$name)))
                    })+
                }
            }
        }

        impl Game for AnyGame {
            type Move = AnyMove;

            fn moves(&self) -> impl Iterator<Item = AnyMove> {
                self.boxed_moves()
            }

            fn play(&self, chosen: &AnyMove) -> Self {
                match (&self.0, &chosen.0) {
                    $((Kind::$name(game), KindOfMove::$name(chosen)) => {
                        Self(Kind::$name(Box::new(game.play(chosen))))
                    })+
                    _ => foreign_move(),
                }
            }

            fn parts(&self) -> Option<Vec<Self>> {
                if let Kind::MixedSum(sum) = &self.0 {
                    return Some(sum.smallest_parts());
                }
                match &self.0 {
                    $(Kind::$name(game) => {
                        Some(game.parts()?.into_iter().map(Box::new).map(Kind::$name).map(Self).collect())
                    })+
                }
            }

            fn known_grundy(&self) -> Option<u64> {
                match &self.0 { $(Kind::$name(game) => game.known_grundy(),)+ }
            }

            fn is_misere(&self) -> bool {
                match &self.0 { $(Kind::$name(game) => game.is_misere(),)+ }
            }

            fn heap_size(&self) -> usize {
                match &self.0 { $(Kind::$name(game) => memory::of_block(size_of::<$name>()) + game.heap_size(),)+ }
            }

            fn analyse(&self, budget: &Budget) -> Result<Analysis<AnyMove>, GameError> {
                match &self.0 {
                    $(Kind::$name(game) => Ok(game.analyse(budget)?.map(wrap(KindOfMove::$name))),)+
                }
            }
        }

        impl AnyGame {
            /// The text that parses as this position. A sum of sums reads back as one sum, and a sum
            /// of one part as that part.
            ///
            /// ```
            /// # use nimfield::games::{AnyGame, Game, Playable};
            /// let sum: AnyGame = "nim 3 4 + cram 3x6".parse()?;
            /// let next = sum.play(&sum.parse_move("2: 1,1 1,2")?);
            /// assert_eq!(next.text(), "nim 3 4 + cram 3x6 without 1,1 1,2");
            /// assert_eq!(next.text().parse(), Ok(next));
            /// # Ok::<(), nimfield::games::GameError>(())
            /// ```
            pub fn text(&self) -> String {
                match &self.0 { $(Kind::$name(game) => game.text(),)+ }
            }

            /// A sum holds games, so this type has to be named.
            fn boxed_moves(&self) -> Box<dyn Iterator<Item = AnyMove> + '_> {
                match &self.0 {
                    $(Kind::$name(game) => Box::new(game.moves().map(wrap(KindOfMove::$name))),)+
                }
            }
        }

        impl Playable for AnyGame {
            const MOVE_HELP: &'static str = "type a move as its game has it";

            fn move_help(&self) -> String {
                match &self.0 { $(Kind::$name(game) => game.move_help(),)+ }
            }

            fn how_to_play(&self) -> Option<String> {
                match &self.0 { $(Kind::$name(game) => game.how_to_play(),)+ }
            }

            fn parse_move(&self, text: &str) -> Result<AnyMove, GameError> {
                match &self.0 { $(Kind::$name(game) => game.parse_move(text).map(wrap(KindOfMove::$name)),)+ }
            }

            fn describe(&self, chosen: &AnyMove) -> String {
                match (&self.0, &chosen.0) {
                    $((Kind::$name(game), KindOfMove::$name(chosen)) => game.describe(chosen),)+
                    _ => foreign_move(),
                }
            }

            fn draw_move(&self, chosen: &AnyMove) -> String {
                match (&self.0, &chosen.0) {
                    $((Kind::$name(game), KindOfMove::$name(chosen)) => game.draw_move(chosen),)+
                    _ => foreign_move(),
                }
            }

            fn explain(&self) -> Option<String> {
                match &self.0 { $(Kind::$name(game) => game.explain(),)+ }
            }

            fn best_move(&self, budget: &Budget) -> Result<Option<AnyMove>, GameError> {
                match &self.0 {
                    $(Kind::$name(game) => Ok(game.best_move(budget)?.map(wrap(KindOfMove::$name))),)+
                }
            }
        }

        impl fmt::Display for AnyGame {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                match &self.0 { $(Kind::$name(game) => game.fmt(formatter),)+ }
            }
        }

        impl fmt::Display for AnyMove {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                match &self.0 { $(KindOfMove::$name(chosen) => chosen.fmt(formatter),)+ }
            }
        }
    };
}

macro_rules! conversions {
    ($($name:ident),+) => {$(
        impl From<$name> for AnyGame {
            fn from(position: $name) -> Self {
                Self(Kind::$name(Box::new(position)))
            }
        }
    )+};
}

games!(Coins, Cram, Hackenbush, Heaps, MixedSum, Nim, Northcott, Searched, TurningCorners, Wythoff);
conversions!(Coins, Cram, Hackenbush, Heaps, Nim, Northcott, TurningCorners, Wythoff);

fn wrap<M>(variant: fn(Box<M>) -> KindOfMove) -> impl Fn(M) -> AnyMove {
    move |chosen| AnyMove(variant(Box::new(chosen)))
}

fn foreign_move() -> ! {
    panic!("the move belongs to another game")
}

impl AnyGame {
    /// The sum of some positions. A move is the number of a part, from 1, and a move in it.
    ///
    /// # Errors
    ///
    /// If a part is in misère play. Only a whole sum can be.
    pub fn sum(parts: Vec<Self>) -> Result<Self, GameError> {
        Ok(Self(Kind::MixedSum(Box::new(MixedSum::new(parts)?))))
    }

    /// The sum of positions in text, each with its game's name.
    ///
    /// # Errors
    ///
    /// As for [`sum`](Self::sum), or if a part is malformed. The error names the part.
    pub fn parse_sum<'a>(parts: impl IntoIterator<Item = &'a str>) -> Result<Self, GameError> {
        Ok(Self(Kind::MixedSum(Box::new(MixedSum::parse(parts)?))))
    }

    /// The Grundy value alone, which takes less search than [`analyse`](Game::analyse).
    ///
    /// ```
    /// # use nimfield::games::{AnyGame, Budget};
    /// assert_eq!("cram 4x7".parse::<AnyGame>()?.grundy(&Budget::default())?, 3);
    /// # Ok::<(), nimfield::games::GameError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// In misère play, or if the budget or a limit of the game is exceeded.
    pub fn grundy(&self, budget: &Budget) -> Result<u64, GameError> {
        self.value(budget)
    }

    /// Whether this is a retreat in Northcott's game, of which there can be any number.
    pub(crate) fn retreats(&self, chosen: &AnyMove) -> bool {
        matches!((&self.0, &chosen.0), (Kind::Northcott(rows), KindOfMove::Northcott(chosen)) if !rows.advances(chosen))
    }

    /// Whoever moves last loses. Nim has a theory for that, and any other game is searched.
    #[must_use]
    pub fn misere(self) -> Self {
        match self.0 {
            Kind::Nim(nim) => nim.misere().into(),
            Kind::Searched(_) => self,
            _ => Self(Kind::Searched(Box::new(Misere::new(self)))),
        }
    }
}

impl Searched {
    fn text(&self) -> String {
        self.0.text() + " --misere"
    }
}

impl Summand for Searched {
    fn value(&self, _: &Budget) -> Result<u64, GameError> {
        Err(GameError::Misere)
    }

    fn moves_changing(&self, _: u64, _: &Budget) -> Result<Moves<AnyMove>, GameError> {
        Err(GameError::Misere)
    }
}
