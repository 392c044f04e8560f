//! The position that `game` and `play` take: a subcommand for each of the library's games, and `sum`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, Subcommand, value_parser};
use nimfield::games::{AnyGame, Form, GAMES, GameError, Nim, Notation};

use crate::input::{Selection, Shape, read_position, suggest_file};

const SUM: &str = "sum";
const MAX_TAKE: &str = "max-take";

#[derive(Args)]
pub struct Position {
    #[command(subcommand)]
    game: Game,
    /// Whoever moves last loses
    #[arg(long, global = true)]
    misere: bool,
}

struct Game {
    /// `None` for a sum.
    notation: Option<&'static Notation>,
    rules: Vec<String>,
    /// Only Nim has it.
    max_take: Option<u64>,
    text: Text,
}

#[derive(Args)]
struct Text {
    /// The position
    #[arg(
        allow_negative_numbers = true,
        required_unless_present = "file",
        conflicts_with_all = ["file", "columns", "skip"]
    )]
    position: Vec<String>,
    /// Read the position from a file, or from standard input for `-`
    #[arg(long, short, value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

impl Position {
    pub fn read(&self) -> Result<AnyGame> {
        self.game.read().map(|game| if self.misere { game.misere() } else { game })
    }

    pub fn is_on_standard_input(&self) -> bool {
        self.game.text.file.as_ref().is_some_and(|path| path == "-")
    }
}

impl Game {
    fn read(&self) -> Result<AnyGame> {
        let Some(notation) = self.notation else { return self.text.sum() };
        let shape = Shape::Game(notation.form);
        if let Some(max_take) = self.max_take {
            return Ok(self.text.read(shape, str::parse::<Nim>)?.with_max_take(max_take)?.into());
        }
        let rules = Vec::from_iter(self.rules.iter().map(String::as_str));
        self.text.read(shape, (notation.reader)(&rules)?)
    }
}

impl Text {
    fn sum(&self) -> Result<AnyGame> {
        if self.file.is_some() {
            return self.read(Shape::Parts, sum_of_lines);
        }
        let parts = &self.position;
        let is_split = parts.len() > 1 && parts.iter().all(|part| !part.contains(' '));
        ensure!(!is_split, "put each part in quotes, as in: sum 'nim 3 4' 'cram 3x6'");
        let sum = AnyGame::parse_sum(parts.iter().map(String::as_str));
        sum.map_err(|error| suggest_file(&parts.join(" "), error.into()))
    }

    fn read<G>(&self, shape: Shape, parse: impl Fn(&str) -> Result<G, GameError>) -> Result<G> {
        let Some(path) = &self.file else {
            let text = self.position.join(" ");
            return parse(&text).map_err(|error| suggest_file(&text, error.into()));
        };
        let text = read_position(path, &self.selection, shape);
        let advice = match shape {
            Shape::Game(Form::Board(_)) => "--skip drops lines from the top",
            _ => "--columns chooses a table's columns, and --skip drops lines from its top",
        };
        let advise = |error: GameError| match error {
            GameError::BadPosition(cause) => anyhow!("{cause} ({advice})"),
            _ => error.into(),
        };
        text.and_then(|text| parse(&text).map_err(advise)).with_context(|| format!("{path:?}"))
    }
}

fn sum_of_lines(text: &str) -> Result<AnyGame, GameError> {
    let mut parts = Vec::new();
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        for part in line.split(" + ") {
            parts.push(
                part.parse()
                    .map_err(|error| GameError::BadPosition(format!("line {number}: {error}")))?,
            );
        }
    }
    if parts.is_empty() {
        return Err(GameError::BadPosition("there are no parts".into()));
    }
    AnyGame::sum(parts)
}

fn subcommand(game: &Notation) -> Command {
    let rules = game
        .rules
        .iter()
        .map(|&[name, help]| Arg::new(name).help(help).required(true).allow_negative_numbers(true));
    let command = Command::new(game.names[0]).aliases(&game.names[1..]).args(rules);
    Text::augment_args(command).about(game.about)
}

impl Subcommand for Game {
    fn augment_subcommands(command: Command) -> Command {
        let max_take = Arg::new(MAX_TAKE)
            .long(MAX_TAKE)
            .value_name("K")
            .value_parser(value_parser!(u64).range(1..))
            .help("Take at most this many in one move");
        let games = GAMES.iter().map(subcommand).map(|game| match game.get_name() {
            "nim" => game.arg(&max_take),
            _ => game,
        });
        let sum = Text::augment_args(Command::new(SUM))
            .about("Several games side by side, each in quotes, such as `'nim 3 4' 'cram 3x6'`")
            .mut_arg("position", |parts| {
                parts.value_name("PART").help("The name of a game and its position")
            })
            .mut_arg("file", |file| {
                file.help("Read one part from each line of a file, or of standard input for `-`")
            });
        command.subcommands(games).subcommand(sum)
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        name == SUM || Notation::named(name).is_ok()
    }
}

impl FromArgMatches for Game {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (name, matches) = matches.subcommand().expect("clap requires a game");
        let notation = Notation::named(name).ok();
        let rules = notation.iter().flat_map(|game| game.rules);
        Ok(Self {
            notation,
            rules: rules.filter_map(|[name, _]| matches.get_one(name).cloned()).collect(),
            max_take: matches.try_get_one(MAX_TAKE).ok().flatten().copied(),
            text: Text::from_arg_matches(matches)?,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|game| *self = game)
    }
}
