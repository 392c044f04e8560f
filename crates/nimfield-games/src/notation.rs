//! The games by name, and how each is written. The command line makes its subcommands from this list.

use std::str::FromStr;

use crate::words::{first_rule, first_word, on_its_lines, whole};
use crate::{
    AnyGame, CoinRules, Coins, Cram, GameError, Hackenbush, HeapRules, Heaps, Nim, Northcott,
    TurningCorners, Wythoff,
};

/// Reads a position of one game.
type Reader = Box<dyn Fn(&str) -> Result<AnyGame, GameError>>;

/// A game is written as its name, one word for each of its rules, and a position.
#[derive(Debug)]
pub struct Notation {
    /// The usual name, and then any others.
    pub names: &'static [&'static str],
    /// One line, with an example.
    pub about: &'static str,
    /// The name of each rule, and what it is.
    pub rules: &'static [[&'static str; 2]],
    /// What a position consists of.
    pub form: Form,
    /// Takes one word for each rule.
    pub reader: fn(&[&str]) -> Result<Reader, GameError>,
}

/// What a position consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The sizes of heaps.
    Heaps,
    /// One row of coins, as the numbers of its heads or as letters.
    Coins,
    /// The two coordinates of each coin.
    Pairs,
    /// The two ends of each edge.
    Edges,
    /// Cells written in these signs, given in lower case.
    Board(&'static str),
}

/// Every game that has a name.
pub static GAMES: &[Notation] = &[
    Notation {
        names: &["nim"],
        about: "Heaps of counters, such as `5 4 6`",
        rules: &[],
        form: Form::Heaps,
        reader: |_| reader(Nim::parse_with_limit),
    },
    Notation {
        names: &["octal"],
        about: "An octal game: its code and then heaps, such as `0.77 5 4`",
        rules: &[["CODE", "The rules, such as 0.77 for Kayles or 0.137 for Dawson's chess"]],
        form: Form::Heaps,
        reader: |rules| heaps(HeapRules::octal(rules[0])?),
    },
    Notation {
        names: &["subtract"],
        about: "A subtraction game: its set and then heaps, such as `1,3,4 10`",
        rules: &[["SET", "How many counters a move may take, such as 1,3,4"]],
        form: Form::Heaps,
        reader: |rules| heaps(HeapRules::parse_subtraction(rules[0])?),
    },
    Notation {
        names: &["grundy"],
        about: "Grundy's game: heaps to split unequally, such as `20`",
        rules: &[],
        form: Form::Heaps,
        reader: |_| heaps(HeapRules::grundys_game()),
    },
    Notation {
        names: &["wythoff"],
        about: "Wythoff's game: two heaps, such as `3,5`",
        rules: &[],
        form: Form::Heaps,
        reader: |_| reader(Wythoff::from_str),
    },
    Notation {
        names: &["cram"],
        about: "Dominoes on a board, such as `3x6`, or rows such as `..x. x...`, where x is a blocked cell",
        rules: &[],
        form: Form::Board(".x#"),
        reader: |_| reader(Cram::from_str),
    },
    Notation {
        names: &["northcott"],
        about: "Rows with one piece for each side, such as `.W..B. W...B.`",
        rules: &[],
        form: Form::Board(".wb"),
        reader: |_| reader(Northcott::from_str),
    },
    Notation {
        names: &["hackenbush"],
        about: "Edges of a graph whose vertex 0 is the ground, such as `0-1 1-2 2-0`",
        rules: &[],
        form: Form::Edges,
        reader: |_| reader(Hackenbush::from_str),
    },
    Notation {
        names: &["corners"],
        about: "Turning Corners: the coins that show heads, such as `3,5 2,2`",
        rules: &[],
        form: Form::Pairs,
        reader: |_| reader(TurningCorners::from_str),
    },
    Notation {
        names: &["turtles", "turning-turtles"],
        about: "Turning Turtles: the heads, counted from 1, such as `2 5`, or the row, such as `THTTH`",
        rules: &[],
        form: Form::Coins,
        reader: |_| row(CoinRules::Turtles),
    },
    Notation {
        names: &["mock-turtles"],
        about: "Mock Turtles: the heads, counted from 0, such as `1 4`, or the row, such as `THTTH`",
        rules: &[],
        form: Form::Coins,
        reader: |_| row(CoinRules::MockTurtles),
    },
    Notation {
        names: &["ruler"],
        about: "Ruler: the heads, counted from 1, such as `2 5`, or the row, such as `THTTH`",
        rules: &[],
        form: Form::Coins,
        reader: |_| row(CoinRules::Ruler),
    },
    Notation {
        names: &["product"],
        about: "Two coin games and then the heads of their product, such as `ruler turtles 3,5 2,2`",
        rules: &[
            ["ACROSS", "The game along the rows: turtles, mock-turtles or ruler"],
            ["DOWN", "The game down the columns"],
        ],
        form: Form::Pairs,
        reader: |rules| {
            let (across, down) = (rules[0].parse()?, rules[1].parse()?);
            reader(move |heads| Coins::parse_product(across, down, heads))
        },
    },
];

fn reader<G: Into<AnyGame>>(
    parse: impl Fn(&str) -> Result<G, GameError> + 'static,
) -> Result<Reader, GameError> {
    Ok(Box::new(move |text| parse(text).map(G::into)))
}

fn heaps(rules: HeapRules) -> Result<Reader, GameError> {
    reader(move |sizes| Heaps::parse_with(rules.clone(), sizes))
}

fn row(rules: CoinRules) -> Result<Reader, GameError> {
    reader(move |coins| Coins::parse_row(rules, coins))
}

impl Notation {
    /// The game of this name, in either case.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn named(name: &str) -> Result<&'static Self, GameError> {
        let is_named = |game: &&Self| game.names.iter().any(|own| own.eq_ignore_ascii_case(name));
        GAMES.iter().find(is_named).ok_or_else(|| {
            let names = Vec::from_iter(GAMES.iter().map(|game| game.names[0]));
            let (others, last) = (names[..names.len() - 1].join(", "), names[names.len() - 1]);
            whole(name).fault(format_args!("no such game; there are {others} and {last}"))
        })
    }
}

impl FromStr for AnyGame {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let Some(text) = text.trim_end().strip_suffix("--misere") else {
            return parse_normal(text);
        };
        parse_normal(text).map(Self::misere)
    }
}

fn parse_normal(text: &str) -> Result<AnyGame, GameError> {
    if text.contains("--misere") {
        return Err(GameError::BadPosition("--misere comes once, at the very end".into()));
    } else if text.contains(" + ") {
        return AnyGame::parse_sum([text]);
    }
    let (name, mut rest) = first_word(text);
    let (game, mut rules) = (Notation::named(name)?, Vec::new());
    for _ in game.rules {
        let (rule, after) = first_rule(rest);
        rules.push(rule);
        rest = after;
    }
    (game.reader)(&rules)?(&on_its_lines(rest, text))
}
