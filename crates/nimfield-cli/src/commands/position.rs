//! The games that `game` and `play` know. To add one, add a variant and its arm.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use nimfield::games::{Cram, GameError, Hackenbush, Nim, Northcott, Playable, TurningCorners};

use crate::input::{Selection, Shape, read_position, suggest_file};

/// What a command does with a position of any game.
pub trait Action {
    const NEEDS_STANDARD_INPUT: bool = false;

    fn run<G: Playable>(&self, position: G) -> Result<()>;
}

#[derive(clap::Subcommand)]
pub enum Position {
    /// Heaps of counters, such as `5 4 6`
    Nim {
        #[command(flatten)]
        text: Text,
        /// Whoever takes the last counter loses
        #[arg(long)]
        misere: bool,
        /// Take at most this many in one move
        #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
        max_take: Option<u64>,
    },
    /// Dominoes on a board, such as `3x6`, or rows such as `..x. x...`, where x is a blocked cell
    Cram(Text),
    /// Rows with one piece for each side, such as `.W..B. W...B.`
    Northcott(Text),
    /// Edges of a graph whose vertex 0 is the ground, such as `0-1 1-2 2-0`
    Hackenbush(Text),
    /// Turning Corners: the coins that show heads, such as `3,5 2,2`
    Corners(Text),
}

impl Position {
    pub fn give_to<A: Action>(&self, action: &A) -> Result<()> {
        match self {
            Self::Nim { text, misere, max_take } => {
                let nim = text
                    .parse::<Nim, A>(Shape::Heaps)?
                    .with_max_take(max_take.unwrap_or(u64::MAX))?;
                action.run(if *misere { nim.misere() } else { nim })
            }
            Self::Cram(text) => action.run(text.parse::<Cram, A>(Shape::Board)?),
            Self::Northcott(text) => action.run(text.parse::<Northcott, A>(Shape::Board)?),
            Self::Hackenbush(text) => action.run(text.parse::<Hackenbush, A>(Shape::Pairs)?),
            Self::Corners(text) => action.run(text.parse::<TurningCorners, A>(Shape::Pairs)?),
        }
    }
}

#[derive(clap::Args)]
pub struct Text {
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
    fn parse<G: Playable, A: Action>(&self, shape: Shape) -> Result<G> {
        let Some(path) = &self.file else {
            let text = self.position.join(" ");
            return text.parse().map_err(|error: GameError| suggest_file(&text, error.into()));
        };
        let is_taken = A::NEEDS_STANDARD_INPUT && path.as_os_str() == "-";
        ensure!(!is_taken, "standard input carries the moves, so the position cannot come from it");
        let text = read_position(path, &self.selection, shape, |line| line.parse::<G>().is_ok());
        let advice = match shape {
            Shape::Board => "--skip drops lines from the top",
            _ => "--columns chooses a table's columns, and --skip drops lines from its top",
        };
        let advise = |error: GameError| match error {
            GameError::BadPosition(cause) => anyhow!("{cause} ({advice})"),
            _ => error.into(),
        };
        text.and_then(|text| text.parse().map_err(advise)).with_context(|| format!("{path:?}"))
    }
}
