//! A sum of different games, each solved by its own theory.

use std::fmt;
use std::str::FromStr;

use nimfield_core::support::padded;

use crate::any::Kind;
use crate::summand::{Moves, Summand};
use crate::words::whole;
use crate::{Analysis, AnyGame, AnyMove, Budget, Game, GameError, Playable};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MixedSum(Vec<AnyGame>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MoveInPart {
    part: usize,
    chosen: AnyMove,
}

/// What the values of the parts say.
enum Verdict {
    Values(Vec<u64>),
    /// The others cancel, so the winner of this part wins the sum, whatever its value.
    DecidedBy(usize),
}

fn in_part(part: usize) -> impl Fn(GameError) -> GameError {
    move |error| error.within(format_args!("part {}", part + 1))
}

fn nim_sum(values: &[u64]) -> u64 {
    values.iter().fold(0, |sum, value| sum ^ value)
}

impl MixedSum {
    pub(crate) fn new(parts: Vec<AnyGame>) -> Result<Self, GameError> {
        let cause = "only a whole sum can be played misère";
        match parts.iter().position(AnyGame::is_misere) {
            Some(part) => Err(in_part(part)(GameError::BadPosition(cause.into()))),
            None => Ok(Self(parts)),
        }
    }

    pub(crate) fn parse<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<Self, GameError> {
        let parts = texts.into_iter().flat_map(|text| text.split(" + ")).zip(1..);
        let parse = |(text, number): (&str, u64)| {
            text.parse().map_err(|error: GameError| {
                error.within(format_args!("part {number}, {}", whole(text)))
            })
        };
        Self::new(parts.map(parse).collect::<Result<_, _>>()?)
    }

    pub(crate) fn text(&self) -> String {
        let texts = self.0.iter().map(AnyGame::text);
        texts.reduce(|sum, part| sum + " + " + &part).unwrap_or_else(|| "nim none".into())
    }

    pub(crate) fn smallest_parts(&self) -> Vec<AnyGame> {
        self.0.iter().flat_map(|part| part.parts().unwrap_or_else(|| vec![part.clone()])).collect()
    }

    fn verdict(&self, budget: &Budget) -> Result<Verdict, GameError> {
        let (mut values, mut unknown) = (Vec::new(), None);
        for (part, game) in self.0.iter().enumerate() {
            match (game.value(budget), &unknown) {
                (Ok(value), _) => values.push(value),
                (Err(error), None) => unknown = Some((part, error)),
                (Err(error), Some(_)) => return Err(in_part(part)(error)),
            }
        }
        match unknown {
            None => Ok(Verdict::Values(values)),
            Some((part, _)) if nim_sum(&values) == 0 => Ok(Verdict::DecidedBy(part)),
            Some((part, error)) => Err(in_part(part)(error)),
        }
    }

    fn moves_in(
        &self,
        part: usize,
        change: u64,
        budget: &Budget,
    ) -> Result<Moves<MoveInPart>, GameError> {
        let moves = self.0[part].moves_changing(change, budget).map_err(in_part(part))?;
        Ok(moves.map(|chosen| MoveInPart { part, chosen }))
    }

    /// A part that is too large to list its moves spoils only the completeness of the list.
    fn moves_in_all(&self, change: u64, budget: &Budget) -> Moves<MoveInPart> {
        let mut all = Moves::all([]);
        for part in 0..self.0.len() {
            let moves = self.moves_in(part, change, budget).unwrap_or(Moves::some([]));
            all.list.extend(moves.list);
            all.is_complete &= moves.is_complete;
        }
        all
    }

    /// `drawn` replaces the drawing of one part.
    fn draw(&self, drawn: Option<(usize, String)>) -> String {
        let mut text =
            format!("Sum of {} game{}", self.0.len(), if self.0.len() == 1 { "" } else { "s" });
        for (part, game) in self.0.iter().enumerate() {
            let drawing = drawn
                .as_ref()
                .filter(|drawn| drawn.0 == part)
                .map_or_else(|| game.to_string(), |drawn| drawn.1.clone());
            // The last move of the sum decides it, and not the last of a part.
            text += &format!(
                "\nPart {}: {}",
                part + 1,
                drawing.replacen(crate::nim::NORMAL_PLAY, "", 1)
            );
        }
        text
    }
}

fn name(game: &AnyGame) -> String {
    let drawing = game.to_string();
    let title = drawing.split(['\n', ':']).next().unwrap_or_default();
    title.split(", ").next().unwrap_or_default().trim_end_matches(" across").to_owned()
}

impl Summand for MixedSum {
    fn value(&self, budget: &Budget) -> Result<u64, GameError> {
        let mut parts = self.0.iter().enumerate();
        parts.try_fold(0, |sum, (part, game)| Ok(sum ^ game.value(budget).map_err(in_part(part))?))
    }

    fn moves_changing(&self, change: u64, budget: &Budget) -> Result<Moves<MoveInPart>, GameError> {
        Ok(self.moves_in_all(change, budget))
    }
}

impl Game for MixedSum {
    type Move = MoveInPart;

    fn moves(&self) -> impl Iterator<Item = MoveInPart> {
        Game::moves(&self.0).map(|(part, chosen)| MoveInPart { part, chosen })
    }

    fn play(&self, MoveInPart { part, chosen }: &MoveInPart) -> Self {
        let after = |(index, game): (usize, &AnyGame)| match &game.0 {
            _ if index == *part => game.play(chosen),
            // Each player keeps one colour, wherever the last move was.
            Kind::Northcott(rows) => rows.passed().into(),
            _ => game.clone(),
        };
        Self(self.0.iter().enumerate().map(after).collect())
    }

    fn known_grundy(&self) -> Option<u64> {
        self.0.known_grundy()
    }

    fn heap_size(&self) -> usize {
        self.0.heap_size()
    }

    fn analyse(&self, budget: &Budget) -> Result<Analysis<MoveInPart>, GameError> {
        match self.verdict(budget)? {
            Verdict::Values(values) => Ok(match nim_sum(&values) {
                0 => Analysis::new(0, Vec::new()),
                sum => self.moves_in_all(sum, budget).win(Some(sum)),
            }),
            Verdict::DecidedBy(part) => {
                // Its search has failed already, so only a theory can answer.
                let analysis = self.0[part].analyse(&budget.clone().with_positions(0));
                let analysis = analysis.map_err(|error| match error {
                    GameError::OutOfPositions(_) => GameError::OutOfPositions(budget.positions()),
                    _ => in_part(part)(error),
                })?;
                let analysis = analysis.map(|chosen| MoveInPart { part, chosen });
                Ok(Analysis { lists_every_move: false, ..analysis })
            }
        }
    }
}

impl Playable for MixedSum {
    const MOVE_HELP: &'static str = "type the part's number and a move in it, such as `1: 2 1`";

    fn move_help(&self) -> String {
        let parts = self.0.iter().zip(1..).map(|(game, number)| {
            let rule = game.how_to_play().unwrap_or_default();
            format!("\n  Part {number}: {rule} After `{number}:`, {}", game.move_help())
        });
        format!("{}.{}", Self::MOVE_HELP, Vec::from_iter(parts).join("."))
    }

    fn how_to_play(&self) -> Option<String> {
        Some("Make one move in any one part, by that part's rules.".into())
    }

    fn parse_move(&self, text: &str) -> Result<MoveInPart, GameError> {
        let illegal = GameError::IllegalMove;
        let pieces = text.trim().split_once(|c: char| c == ':' || c.is_whitespace());
        let numbered =
            pieces.and_then(|(number, rest)| Some((number.parse::<usize>().ok()?, rest)));
        let (number, rest) = numbered.ok_or_else(|| illegal(Self::MOVE_HELP.into()))?;
        let part = number.checked_sub(1).filter(|&part| part < self.0.len());
        let part =
            part.ok_or_else(|| illegal(format!("the parts are numbered 1 to {}", self.0.len())))?;
        let chosen = self.0[part].parse_move(rest.trim_start().trim_start_matches(':'));
        Ok(MoveInPart { part, chosen: chosen.map_err(in_part(part))? })
    }

    fn describe(&self, MoveInPart { part, chosen }: &MoveInPart) -> String {
        let game = &self.0[*part];
        format!("move in part {} ({}): {}", part + 1, name(game), game.describe(chosen))
    }

    fn draw_move(&self, chosen: &MoveInPart) -> String {
        self.play(chosen).draw(Some((chosen.part, self.0[chosen.part].draw_move(&chosen.chosen))))
    }

    /// Only if every value is quick to find again.
    fn explain(&self) -> Option<String> {
        let budget = &Budget::default().with_positions(1_000_000);
        let values =
            self.0.iter().map(|game| game.value(budget).ok().map(|value| format!("*{value}")));
        let values = values.collect::<Option<Vec<_>>>()?;
        Some(format!(
            "The parts are worth {}, and the sum is worth their nim sum.",
            values.join(" ")
        ))
    }

    /// A move that lowers a value, since only such moves are sure to end Northcott's game.
    fn best_move(&self, budget: &Budget) -> Result<Option<MoveInPart>, GameError> {
        let values = match self.verdict(budget)? {
            Verdict::DecidedBy(part) => {
                return Ok(self.0[part]
                    .best_move(budget)?
                    .map(|chosen| MoveInPart { part, chosen }));
            }
            Verdict::Values(values) => values,
        };
        let (sum, mut failure) = (nim_sum(&values), None);
        for (part, game) in
            self.0.iter().enumerate().filter(|&(part, _)| values[part] ^ sum < values[part])
        {
            let moves = match values[part] == sum {
                true => game
                    .best_move(budget)
                    .map(|best| Moves::some(best.map(|chosen| MoveInPart { part, chosen }))),
                false => self.moves_in(part, sum, budget),
            };
            match moves
                .map(|moves| moves.list.into_iter().find(|found| !game.retreats(&found.chosen)))
            {
                Ok(Some(found)) => return Ok(Some(found)),
                Ok(None) => {
                    failure = Some(in_part(part)(GameError::TooLarge(
                        "it is too large to find the move".into(),
                    )))
                }
                Err(error) => failure = Some(error),
            }
        }
        failure.map_or_else(|| Ok(self.moves().next()), Err)
    }
}

impl FromStr for MixedSum {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        Self::parse([text])
    }
}

impl fmt::Display for MixedSum {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| formatter.write_str(&self.draw(None)))
    }
}

impl fmt::Display for MoveInPart {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| write!(formatter, "{}: {}", self.part + 1, self.chosen))
    }
}
