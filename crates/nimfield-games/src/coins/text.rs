//! Coins as people type and read them.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::ops::Range;
use std::str::FromStr;

use nimfield_core::support::padded;

use super::position::{Coins, CoinsMove};
use super::product::{Side, Turn};
use super::rules::{CoinRules, joined};
use crate::words::{Word, coin_numbers, first_word, list, on_its_lines, pairs, words};
use crate::{Game, GameError, Playable};

const MAX_ROW: usize = 1 << 20;
/// A move of Ruler times Ruler may turn the square of this.
const MAX_SIDE: usize = 1 << 10;
const MAX_SHOWN: usize = 24;

impl Coins {
    /// A row, from the numbers of its heads or from letters such as `THTTH`.
    ///
    /// # Errors
    ///
    /// If there is no coin, or one is malformed, repeated or out of range.
    pub fn parse_row(rules: CoinRules, text: &str) -> Result<Self, GameError> {
        let mut position = Self { across: rules, down: None, heads: BTreeSet::new() };
        let is_side = |c: char| matches!(c, 'H' | 'h' | 'T' | 't');
        if !words(text).next().is_some_and(|word| word.text.starts_with(is_side)) {
            let heads = coin_numbers(text)?.into_iter().map(|(word, number)| (word, [number, 1]));
            return position.with_heads(heads);
        }
        let letters = words(text).flat_map(|word| word.text.chars().map(move |c| (word, c)));
        for (coin, (word, letter)) in letters.enumerate() {
            match letter {
                _ if coin >= MAX_ROW => {
                    return Err(word.fault(format_args!("a row has at most {MAX_ROW} coins")));
                }
                'H' | 'h' => drop(position.heads.insert([coin, 0])),
                'T' | 't' => {}
                _ => return Err(word.fault(format_args!("{letter:?} is neither `H` nor `T`"))),
            }
        }
        Ok(position)
    }

    /// A product, from its heads such as `3,5 2,2`, each numbered across and then down.
    ///
    /// # Errors
    ///
    /// If there is no coin, or one is malformed, repeated or out of range.
    pub fn parse_product(
        across: CoinRules,
        down: CoinRules,
        text: &str,
    ) -> Result<Self, GameError> {
        Self { across, down: Some(down), heads: BTreeSet::new() }
            .with_heads(pairs(text, ',', "coins")?)
    }

    fn with_heads<'a>(
        mut self,
        heads: impl IntoIterator<Item = (Word<'a>, [u64; 2])>,
    ) -> Result<Self, GameError> {
        for (word, numbers) in heads {
            let [x, y] = [0, 1]
                .map(|axis| self.index(axis, numbers[axis]).map_err(|cause| word.fault(cause)));
            if !self.heads.insert([x?, y?]) {
                return Err(word.fault("this coin is listed twice"));
            }
        }
        Ok(self)
    }

    pub(crate) fn text(&self) -> String {
        let (across, heads) =
            (self.across.name(), list(self.heads.iter().map(|&coin| self.name(coin))));
        match self.down {
            None => format!("{across} {heads}"),
            Some(down) => format!("product {across} {} {heads}", down.name()),
        }
    }

    fn index(&self, axis: usize, number: u64) -> Result<usize, String> {
        let (rules, count) =
            (self.rules()[axis], if self.down.is_some() { MAX_SIDE } else { MAX_ROW });
        let index =
            usize::try_from(number).ok().and_then(|number| number.checked_sub(rules.first()));
        index.filter(|&index| index < count).ok_or_else(|| {
            format!(
                "the coins of {rules} are numbered {} to {}",
                rules.first(),
                rules.first() + count - 1
            )
        })
    }

    fn parse_turn(&self, axis: usize, text: &str) -> Result<Turn, String> {
        let run = |word: Word| {
            let (first, last) = word.text.split_once('-').unwrap_or((word.text, word.text));
            let [first, last] = [first, last]
                .map(|end| self.index(axis, end.parse().map_err(|_| self.move_help())?));
            let (first, last) = (first?, last?);
            Ok(first.min(last)..first.max(last) + 1)
        };
        let mut runs = words(text).map(run).collect::<Result<Turn, String>>()?;
        runs.sort_unstable_by_key(|run| run.start);
        if runs.windows(2).any(|pair| pair[0].end > pair[1].start) {
            return Err("a coin is named twice".into());
        }
        match (joined(runs), self.rules()[axis]) {
            (turn, _) if turn.is_empty() => Err(self.move_help()),
            (turn, rules) if rules.allows(&turn) => Ok(turn),
            (_, rules) => Err(format!("a move of {rules} turns {}", rules.in_words())),
        }
    }

    fn name(&self, [x, y]: [usize; 2]) -> String {
        let x = x + self.across.first();
        self.down.map_or_else(|| x.to_string(), |down| format!("{x},{}", y + down.first()))
    }

    /// The coins of `turned` are in brackets.
    fn draw(&self, turned: Option<&CoinsMove>) -> Result<String, fmt::Error> {
        let mut text = self.across.to_string();
        self.down.iter().try_for_each(|down| write!(text, " across, times {down} down"))?;
        let last = |axis: usize| {
            let turned = turned.and_then(|chosen| chosen.turns[axis].last()).map(|run| run.end - 1);
            self.heads.iter().map(|coin| coin[axis]).chain(turned).max().unwrap_or(0)
        };
        if last(0).max(last(1)) >= MAX_SHOWN {
            let heads = self.heads.iter().take(MAX_SHOWN).map(|&coin| self.name(coin));
            write!(text, "\n  heads: {}", Vec::from_iter(heads).join(" "))?;
            if let Some(more @ 1..) = self.heads.len().checked_sub(MAX_SHOWN) {
                write!(text, " and {more} more")?;
            }
            return Ok(text);
        }
        let turned = BTreeSet::from_iter(turned.into_iter().flat_map(CoinsMove::coins));
        text += "\n    ";
        (0..=last(0)).try_for_each(|x| write!(text, " {:>2}", x + self.across.first()))?;
        for y in 0..=last(1) {
            let mut line = format!(
                "{:>4} ",
                self.down.map_or(String::new(), |down| (y + down.first()).to_string())
            );
            for x in 0..=last(0) {
                let side = if self.heads.contains(&[x, y]) { 'H' } else { 'T' };
                let [open, close] = if turned.contains(&[x, y]) { ['[', ']'] } else { [' '; 2] };
                line.extend([open, side, close]);
            }
            write!(text, "\n{}", line.trim_end())?;
        }
        Ok(text)
    }
}

impl Playable for Coins {
    const MOVE_HELP: &'static str = "type the coins to turn, such as `2 5` or `3-6`";

    fn move_help(&self) -> String {
        let product = "type the numbers across, an x, and the numbers down, such as `2 5 x 3-6`";
        self.down.map_or(Self::MOVE_HELP, |_| product).to_owned()
    }

    fn how_to_play(&self) -> Option<String> {
        let (across, last) = (self.across.in_words(), "The last must go from heads to tails.");
        Some(match self.down.map(CoinRules::in_words) {
            None => format!("Turn over {across}. {last}"),
            Some(down) => format!(
                "Choose {across} across and {down} down, and turn over all where they cross. {last}"
            ),
        })
    }

    fn parse_move(&self, text: &str) -> Result<CoinsMove, GameError> {
        let (xs, ys) = match self.down {
            None => (text, "1"),
            Some(_) => text.split_once(['x', 'X', '×']).unwrap_or_default(),
        };
        let [xs, ys] = [(0, xs), (1, ys)]
            .map(|(axis, text)| self.parse_turn(axis, text).map_err(GameError::IllegalMove));
        let turns = [xs?, ys?];
        let last = turns.each_ref().map(|turn| turn[turn.len() - 1].end - 1);
        if !self.heads.contains(&last) {
            let cause = format!("the last coin, {}, does not show heads", self.name(last));
            return Err(GameError::IllegalMove(cause));
        }
        Ok(self.turning(turns))
    }

    fn describe(&self, chosen: &CoinsMove) -> String {
        let plural = if chosen.coins().nth(1).is_some() { "s" } else { "" };
        format!("turn the coin{plural} at {chosen}")
    }

    fn draw_move(&self, chosen: &CoinsMove) -> String {
        self.play(chosen).draw(Some(chosen)).unwrap_or_default()
    }

    fn explain(&self) -> Option<String> {
        let (product, [across, down]) = (self.product(), self.rules());
        let line = |&coin @ [x, y]: &[usize; 2]| match self.down {
            None => format!("\n  {} is worth {}", self.name(coin), product.value([coin])),
            Some(_) => {
                let (x, y) = (across.worth(x), down.worth(y));
                format!("\n  {} is worth {x} ⊗ {y} = {}", self.name(coin), product.value([coin]))
            }
        };
        let lines = || String::from_iter(self.heads.iter().map(line));
        (1..=MAX_SHOWN)
            .contains(&self.heads.len())
            .then(|| "The value is the nim sum of the heads:".to_owned() + &lines())
    }
}

impl FromStr for Coins {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let (name, rest) = first_word(text);
        if !name.eq_ignore_ascii_case("product") {
            return Self::parse_row(name.parse()?, &on_its_lines(rest, text));
        }
        let (across, rest) = first_word(rest);
        let (down, heads) = first_word(rest);
        Self::parse_product(across.parse()?, down.parse()?, &on_its_lines(heads, text))
    }
}

impl fmt::Display for Coins {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| formatter.write_str(&self.draw(None)?))
    }
}

impl fmt::Display for CoinsMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = [Some(self.across), self.down].into_iter().flatten().zip(&self.turns);
        let sides = sides.map(|(rules, turn)| {
            let run = |run: &Range<usize>| match (run.start + rules.first(), run.len()) {
                (first, 1) => first.to_string(),
                (first, 2) => format!("{first} {}", first + 1),
                (first, len) => format!("{first}-{}", first + len - 1),
            };
            Vec::from_iter(turn.iter().map(run)).join(" ")
        });
        let text = Vec::from_iter(sides).join(" x ");
        padded(formatter, |formatter| formatter.write_str(&text))
    }
}
