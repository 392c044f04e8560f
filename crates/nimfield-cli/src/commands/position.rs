//! The games that `game` and `play` know. To add one, add a variant and its arm.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use nimfield::games::{
    AnyGame, CoinRules, Coins, Cram, GameError, Hackenbush, HeapRules, Heaps, Nim, Northcott,
    TurningCorners, Wythoff,
};

use crate::input::{Selection, Shape, read_position, suggest_file};

#[derive(clap::Args)]
pub struct Position {
    #[command(subcommand)]
    game: Game,
    /// Whoever moves last loses
    #[arg(long, global = true)]
    misere: bool,
}

#[derive(clap::Subcommand)]
enum Game {
    /// Heaps of counters, such as `5 4 6`
    Nim {
        #[command(flatten)]
        text: Text,
        /// Take at most this many in one move
        #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
        max_take: Option<u64>,
    },
    /// An octal game: its code and then heaps, such as `0.77 5 4`
    Octal {
        /// The rules, such as 0.77 for Kayles or 0.137 for Dawson's chess
        #[arg(allow_negative_numbers = true)]
        code: String,
        #[command(flatten)]
        text: Text,
    },
    /// A subtraction game: its set and then heaps, such as `1,3,4 10`
    Subtract {
        /// How many counters a move may take, such as 1,3,4
        #[arg(allow_negative_numbers = true)]
        set: String,
        #[command(flatten)]
        text: Text,
    },
    /// Grundy's game: heaps to split unequally, such as `20`
    Grundy(Text),
    /// Wythoff's game: two heaps, such as `3,5`
    Wythoff(Text),
    /// Dominoes on a board, such as `3x6`, or rows such as `..x. x...`, where x is a blocked cell
    Cram(Text),
    /// Rows with one piece for each side, such as `.W..B. W...B.`
    Northcott(Text),
    /// Edges of a graph whose vertex 0 is the ground, such as `0-1 1-2 2-0`
    Hackenbush(Text),
    /// Turning Corners: the coins that show heads, such as `3,5 2,2`
    Corners(Text),
    /// Turning Turtles: the heads, counted from 1, such as `2 5`, or the row, such as `THTTH`
    #[command(alias = "turning-turtles")]
    Turtles(Text),
    /// Mock Turtles: the heads, counted from 0, such as `1 4`, or the row, such as `THTTH`
    MockTurtles(Text),
    /// Ruler: the heads, counted from 1, such as `2 5`, or the row, such as `THTTH`
    Ruler(Text),
    /// Two coin games and then the heads of their product, such as `ruler turtles 3,5 2,2`
    Product {
        /// The game along the rows: turtles, mock-turtles or ruler
        across: String,
        /// The game down the columns
        down: String,
        #[command(flatten)]
        text: Text,
    },
    /// Several games side by side, each in quotes, such as `'nim 3 4' 'cram 3x6'`
    Sum {
        /// The name of a game and its position
        #[arg(required = true, value_name = "PART")]
        parts: Vec<String>,
    },
}

impl Position {
    pub fn read(&self) -> Result<AnyGame> {
        self.game.read().map(|game| if self.misere { game.misere() } else { game })
    }

    pub fn is_on_standard_input(&self) -> bool {
        self.game.text().and_then(|text| text.file.as_ref()).is_some_and(|path| path == "-")
    }
}

impl Game {
    fn read(&self) -> Result<AnyGame> {
        Ok(match self {
            Self::Nim { text, max_take } => {
                let nim: Nim = text.read(Shape::Heaps, str::parse)?;
                nim.with_max_take(max_take.unwrap_or(u64::MAX))?.into()
            }
            Self::Octal { code, text } => text.heaps(&HeapRules::octal(code)?)?,
            Self::Subtract { set, text } => text.heaps(&HeapRules::parse_subtraction(set)?)?,
            Self::Grundy(text) => text.heaps(&HeapRules::grundys_game())?,
            Self::Wythoff(text) => text.read(Shape::Heaps, str::parse::<Wythoff>)?.into(),
            Self::Cram(text) => text.read(Shape::Board(".x#"), str::parse::<Cram>)?.into(),
            Self::Northcott(text) => {
                text.read(Shape::Board(".wb"), str::parse::<Northcott>)?.into()
            }
            Self::Hackenbush(text) => text.read(Shape::Edges, str::parse::<Hackenbush>)?.into(),
            Self::Corners(text) => text.read(Shape::Pairs, str::parse::<TurningCorners>)?.into(),
            Self::Turtles(text) => text.coins(CoinRules::Turtles)?,
            Self::MockTurtles(text) => text.coins(CoinRules::MockTurtles)?,
            Self::Ruler(text) => text.coins(CoinRules::Ruler)?,
            Self::Product { across, down, text } => {
                let (across, down) = (across.parse()?, down.parse()?);
                text.read(Shape::Pairs, |heads| Coins::parse_product(across, down, heads))?.into()
            }
            Self::Sum { parts } => sum(parts)?,
        })
    }

    fn text(&self) -> Option<&Text> {
        match self {
            Self::Nim { text, .. }
            | Self::Octal { text, .. }
            | Self::Subtract { text, .. }
            | Self::Product { text, .. }
            | Self::Grundy(text)
            | Self::Wythoff(text)
            | Self::Cram(text)
            | Self::Northcott(text)
            | Self::Hackenbush(text)
            | Self::Corners(text)
            | Self::Turtles(text)
            | Self::MockTurtles(text)
            | Self::Ruler(text) => Some(text),
            Self::Sum { .. } => None,
        }
    }
}

fn sum(parts: &[String]) -> Result<AnyGame> {
    let is_split = parts.len() > 1 && parts.iter().all(|part| !part.contains(' '));
    ensure!(!is_split, "put each part in quotes, as in: sum 'nim 3 4' 'cram 3x6'");
    Ok(AnyGame::parse_sum(parts.iter().map(String::as_str))?)
}

#[derive(clap::Args)]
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

impl Text {
    fn heaps(&self, rules: &HeapRules) -> Result<AnyGame> {
        Ok(self.read(Shape::Heaps, |sizes| Heaps::parse_with(rules.clone(), sizes))?.into())
    }

    fn coins(&self, rules: CoinRules) -> Result<AnyGame> {
        Ok(self.read(Shape::Coins, |row| Coins::parse_row(rules, row))?.into())
    }

    fn read<G>(&self, shape: Shape, parse: impl Fn(&str) -> Result<G, GameError>) -> Result<G> {
        let Some(path) = &self.file else {
            let text = self.position.join(" ");
            return parse(&text).map_err(|error| suggest_file(&text, error.into()));
        };
        let text = read_position(path, &self.selection, shape);
        let advice = match shape {
            Shape::Board(_) => "--skip drops lines from the top",
            _ => "--columns chooses a table's columns, and --skip drops lines from its top",
        };
        let advise = |error: GameError| match error {
            GameError::BadPosition(cause) => anyhow!("{cause} ({advice})"),
            _ => error.into(),
        };
        text.and_then(|text| parse(&text).map_err(advise)).with_context(|| format!("{path:?}"))
    }
}
