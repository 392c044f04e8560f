//! Heap games as people type and read them.

use std::fmt;
use std::str::FromStr;

use nimfield_core::support::padded;

use super::{HeapMove, HeapRules, Heaps, Period, moment};
use crate::drawing::{MAX_HEAPS_SHOWN, draw_heaps, leaving, mark_heaps};
use crate::words::{first_rule, first_word, heap_sizes, list, move_numbers, on_its_lines, whole};
use crate::{Game, GameError, Nim, Playable};

impl Heaps {
    /// The position with the sizes in `text`, which are written as for [`Nim`].
    ///
    /// # Errors
    ///
    /// If there is no size, or one is malformed.
    pub fn parse_with(rules: HeapRules, text: &str) -> Result<Self, GameError> {
        Ok(Self::new(rules, heap_sizes(text)?))
    }

    pub(crate) fn text(&self) -> String {
        format!("{} {}", self.shared.rules.text(), list(&self.heaps))
    }

    fn refusal(&self, HeapMove { heap, take, split }: HeapMove) -> Option<String> {
        let (rules, size) = (&self.shared.rules, self.heaps[heap]);
        let Some(&rule) = rules.takes.iter().find(|rule| rule.count == take) else {
            return Some(format!("the rules allow no take of {take}"));
        };
        Some(match size.checked_sub(take) {
            None => format!("heap {} has only {size}", heap + 1),
            Some(_) if split == 0 && rule.unsplit(size).is_some() => return None,
            Some(0) if split == 0 => format!("a take of {take} may not empty a heap"),
            Some(_) if split == 0 && rule.may_leave(2) => "say how many to split off".to_owned(),
            Some(_) if split == 0 => format!("a take of {take} must empty its heap"),
            Some(_) if !rule.may_leave(2) => format!("a take of {take} may not split a heap"),
            Some(_) if split <= rules.largest_split(rule, size) => return None,
            Some(rest) if split >= rest => "each piece needs a counter".to_owned(),
            Some(_) => "the two pieces must differ".to_owned(),
        })
    }
}

impl Playable for Heaps {
    const MOVE_HELP: &'static str = "type the heap's number, how many to take, and how many to split off, if any, such as `1 2` or `1 2 3`";

    fn move_help(&self) -> String {
        let rules = &self.shared.rules;
        let help = match (rules.largest_take(), rules.splits()) {
            (0, true) => "type the heap's number and how many to split off, such as `1 2`",
            (_, true) => Self::MOVE_HELP,
            (_, false) => Nim::MOVE_HELP,
        };
        help.to_owned()
    }

    fn how_to_play(&self) -> Option<String> {
        Some(self.shared.rules.in_words())
    }

    fn parse_move(&self, text: &str) -> Result<HeapMove, GameError> {
        let (help, only_splits) = (self.move_help(), self.shared.rules.largest_take() == 0);
        let [number, take, split] = move_numbers(text, &help).or_else(|_| {
            let [number, count] = move_numbers(text, &help)?;
            Ok(if only_splits { [number, 0, count] } else { [number, count, 0] })
        })?;
        let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
        let Some(heap) = index.filter(|&heap| heap < self.heaps.len()) else {
            let cause = format!("the heaps are numbered 1 to {}", self.heaps.len());
            return Err(GameError::IllegalMove(cause));
        };
        // Either piece may be named.
        let other = self.heaps[heap].saturating_sub(take).saturating_sub(split);
        let chosen =
            HeapMove { heap, take, split: if other > 0 { split.min(other) } else { split } };
        self.refusal(chosen).map_or(Ok(chosen), |cause| Err(GameError::IllegalMove(cause)))
    }

    fn describe(&self, chosen @ &HeapMove { heap, take, split }: &HeapMove) -> String {
        let (number, rest) = (heap + 1, self.heaps[heap] - take - split);
        let action = match (take, split) {
            (_, 0) => format!("take {take} from heap {number}"),
            (0, _) => format!("split heap {number} into {rest} and {split}"),
            _ => format!("take {take} from heap {number} and split it into {rest} and {split}"),
        };
        format!("{action}, {}", leaving(&self.heaps, rest, || self.play(chosen).heaps))
    }

    fn draw_move(&self, chosen: &HeapMove) -> String {
        let added = (chosen.split > 0).then_some(self.heaps.len());
        mark_heaps(&self.play(chosen).to_string(), [chosen.heap].into_iter().chain(added))
    }

    fn explain(&self) -> Option<String> {
        self.shared.with(|sequence| {
            // The heaps may be too small to have shown the period. A failure only means that none is.
            let _ = sequence.grundy(u64::MAX, &moment());
            let values = self.heaps.iter().map(|&size| Some(format!("*{}", sequence.known(size)?)));
            let values =
                (self.heaps.len() <= MAX_HEAPS_SHOWN).then(|| values.collect::<Option<Vec<_>>>());
            let values = values
                .flatten()
                .map(|values| format!("Heap by heap, the values are {}.", values.join(" ")));
            let period = sequence.period().map(|Period { length, preperiod }| {
                format!("The game has the proved period {length}, with preperiod {preperiod}.")
            });
            values.into_iter().chain(period).reduce(|first, second| format!("{first}\n{second}"))
        })
    }
}

/// The rules that a text begins with, and the rest of it.
fn rules_and_rest(text: &str) -> Result<(HeapRules, &str), GameError> {
    let (name, rest) = first_word(text);
    let (rule, heaps) = first_rule(rest);
    match name.to_ascii_lowercase().as_str() {
        "octal" => Ok((HeapRules::octal(rule)?, heaps)),
        "subtract" => Ok((HeapRules::parse_subtraction(rule)?, heaps)),
        "grundy" => Ok((HeapRules::grundys_game(), rest)),
        _ => Err(whole(name).fault("a heap game is `octal`, `subtract` or `grundy`")),
    }
}

/// Reads a game's name and its rule: `octal 0.77`, `subtract 1,3,4` or `grundy`.
impl FromStr for HeapRules {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        match rules_and_rest(text)? {
            (rules, rest) if rest.trim().is_empty() => Ok(rules),
            (_, rest) => Err(whole(rest.trim()).fault("nothing follows the rules")),
        }
    }
}

impl FromStr for Heaps {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        rules_and_rest(text)
            .and_then(|(rules, heaps)| Self::parse_with(rules, &on_its_lines(heaps, text)))
    }
}

impl fmt::Display for Heaps {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            write!(formatter, "{}", self.shared.rules)?;
            draw_heaps(formatter, &self.heaps)
        })
    }
}

impl fmt::Display for HeapMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            write!(formatter, "{} {}", self.heap + 1, self.take)?;
            if self.split > 0 { write!(formatter, " {}", self.split) } else { Ok(()) }
        })
    }
}
