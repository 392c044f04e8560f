//! The rules of take-and-break games.

use std::fmt;

use nimfield_core::support::padded;

use crate::GameError;
use crate::words::{numbers, whole};

/// The most digits of a code, or members of a set.
const MAX_TAKES: usize = 10_000;

/// The rules of a game on heaps: an octal game, a subtraction game or Grundy's game.
///
/// ```
/// # use nimfield::games::HeapRules;
/// assert_eq!(HeapRules::octal(".770")?.to_string(), "Octal game 0.77");
/// assert_eq!(HeapRules::subtraction([4, 1, 3])?.to_string(), "Subtraction game 1,3,4");
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapRules {
    family: Family,
    /// In increasing order, and none with the digit 0.
    pub(super) takes: Vec<Take>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Family {
    Octal,
    Subtraction,
    Grundy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Take {
    pub(super) count: u64,
    /// Bit k is set if the take may leave k heaps.
    digit: u8,
}

impl Take {
    pub(super) fn may_leave(self, heaps: u32) -> bool {
        self.digit >> heaps & 1 == 1
    }

    /// What is left of `heap`, if the take may leave that in one piece or none.
    pub(super) fn unsplit(self, heap: u64) -> Option<u64> {
        heap.checked_sub(self.count).filter(|&rest| self.may_leave((rest > 0).into()))
    }
}

impl HeapRules {
    /// The game of a code such as `0.77`. The k-th digit after the point is about taking k
    /// counters: it adds 1 if that may leave nothing of the heap, 2 if one heap, and 4 if two.
    /// A 4 before the point lets a heap be split without a take.
    ///
    /// # Errors
    ///
    /// If the text is no such code, or has over 10,000 digits.
    pub fn octal(code: &str) -> Result<Self, GameError> {
        let code = whole(code.trim());
        let fault = |cause: &str| code.fault(cause).within("the octal code");
        let (first, digits) = match code.text.split_once(['.', '·']) {
            Some(("" | "0", digits)) if !digits.is_empty() => (b'0', digits),
            Some(("4", digits)) => (b'4', digits),
            _ => return Err(fault("it must be `0.` or `4.` and digits, as in 0.77")),
        };
        if let Some(bad) = digits.chars().find(|c| !c.is_digit(8)) {
            return Err(fault(&format!("{bad:?} is no octal digit")));
        } else if digits.len() > MAX_TAKES {
            return Err(GameError::TooLarge(format!(
                "an octal code has at most {MAX_TAKES} digits"
            )));
        }
        let digits = [first].into_iter().chain(digits.bytes());
        let takes = (0..).zip(digits).map(|(count, digit)| Take { count, digit: digit - b'0' });
        Ok(Self { family: Family::Octal, takes: takes.filter(|take| take.digit > 0).collect() })
    }

    /// A move takes one of these counts from a heap.
    ///
    /// # Errors
    ///
    /// If there is no count, or over 10,000, or one is 0.
    pub fn subtraction(counts: impl IntoIterator<Item = u64>) -> Result<Self, GameError> {
        let mut counts = Vec::from_iter(counts.into_iter().take(MAX_TAKES + 1));
        if counts.len() > MAX_TAKES {
            let limit = format!("a subtraction set has at most {MAX_TAKES} members");
            return Err(GameError::TooLarge(limit));
        }
        counts.sort_unstable();
        counts.dedup();
        let cause = match counts.first() {
            None => "the subtraction set is empty",
            Some(0) => "a subtraction set cannot hold 0, since taking 0 is no move",
            Some(_) => {
                let takes = counts.into_iter().map(|count| Take { count, digit: 3 }).collect();
                return Ok(Self { family: Family::Subtraction, takes });
            }
        };
        Err(GameError::BadPosition(cause.into()))
    }

    /// The same from text such as `1,3,4` or `{1, 3, 4}`.
    ///
    /// # Errors
    ///
    /// As for [`subtraction`](Self::subtraction), or if a count is malformed.
    pub fn parse_subtraction(set: &str) -> Result<Self, GameError> {
        let bare = set.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        if set.trim_end().ends_with(',') {
            let cause = "it ends in a comma; write it without spaces, as in 1,3,4";
            return Err(whole(set).fault(cause).within("the subtraction set"));
        }
        let counts = numbers(bare.unwrap_or(set));
        Self::subtraction(counts.map_err(|error| error.within("the subtraction set"))?)
    }

    /// Grundy's game: a move splits a heap into two of different sizes.
    pub fn grundys_game() -> Self {
        Self { family: Family::Grundy, takes: vec![Take { count: 0, digit: 4 }] }
    }

    /// The text that parses as these rules.
    ///
    /// ```
    /// # use nimfield::games::HeapRules;
    /// assert_eq!(HeapRules::subtraction([4, 1, 3])?.text(), "subtract 1,3,4");
    /// # Ok::<(), nimfield::games::GameError>(())
    /// ```
    pub fn text(&self) -> String {
        match self.family {
            Family::Grundy => "grundy".into(),
            Family::Subtraction => format!("subtract {}", self.set()),
            Family::Octal => format!("octal {}", self.code()),
        }
    }

    fn set(&self) -> String {
        Vec::from_iter(self.takes.iter().map(|take| take.count.to_string())).join(",")
    }

    fn code(&self) -> String {
        let mut digits = vec!['0'; self.largest_take().max(1) as usize + 1];
        for take in &self.takes {
            digits[take.count as usize] = (b'0' + take.digit).into();
        }
        format!("{}.{}", digits[0], String::from_iter(&digits[1..]))
    }

    /// The two pieces of Grundy's game must differ, which puts it outside the periodicity theorem.
    pub(super) fn needs_unequal_pieces(&self) -> bool {
        self.family == Family::Grundy
    }

    pub(super) fn splits(&self) -> bool {
        self.takes.iter().any(|take| take.may_leave(2))
    }

    /// 0 if every take that may split a heap is even, and 1 if every one is odd.
    pub(super) fn parity_of_splitting_takes(&self) -> Option<usize> {
        let splitting = self.takes.iter().filter(|take| take.may_leave(2));
        let mut parities = splitting.map(|take| (take.count % 2) as usize);
        parities.next().filter(|&first| parities.all(|parity| parity == first))
    }

    pub(super) fn largest_take(&self) -> u64 {
        self.takes.last().map_or(0, |take| take.count)
    }

    /// The smaller piece, when `take` splits `heap`, is from 1 up to this.
    pub(super) fn largest_split(&self, take: Take, heap: u64) -> u64 {
        let rest =
            heap.saturating_sub(take.count).saturating_sub(self.needs_unequal_pieces().into());
        if take.may_leave(2) { rest / 2 } else { 0 }
    }

    /// What a move does, as a sentence.
    pub(super) fn in_words(&self) -> String {
        let counts = |heaps: u32| {
            let takes = self.takes.iter().filter(|take| take.may_leave(heaps));
            let counts = Vec::from_iter(takes.take(9).map(|take| take.count.to_string()));
            match &counts[..] {
                [] => None,
                [only] => Some(only.clone()),
                [first @ .., _] if counts.len() == 9 => Some(first.join(", ") + ", ..."),
                [first @ .., last] => Some(format!("{} or {last}", first.join(", "))),
            }
        };
        let clauses = ["nothing", "one heap", "two heaps"].into_iter().zip(0..);
        let clauses =
            clauses.filter_map(|(left, heaps)| Some(format!("{}, leaving {left}", counts(heaps)?)));
        match self.family {
            _ if self.takes.is_empty() => "There is no move.".into(),
            Family::Grundy => "Split one heap into two of different sizes.".into(),
            Family::Subtraction => format!("Take {} from one heap.", counts(1).unwrap_or_default()),
            Family::Octal => {
                format!("From one heap take {}.", Vec::from_iter(clauses).join("; or "))
            }
        }
    }
}

impl fmt::Display for HeapRules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| match self.family {
            Family::Grundy => write!(formatter, "Grundy's game"),
            Family::Subtraction => write!(formatter, "Subtraction game {}", self.set()),
            Family::Octal => write!(formatter, "Octal game {}", self.code()),
        })
    }
}
