//! Reading positions: the words, boards and pairs that the games share, and the place of a fault.

use std::fmt::{self, Display};
use std::iter::repeat_n;

use nimfield_core::{Nim64, ParseNimberError};

use crate::GameError;

#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    /// Counted from 1, in a text of several lines.
    line: Option<usize>,
}

/// The lines, with their numbers, whichever of LF, CRLF and CR ends them.
fn lines(text: &str) -> impl Iterator<Item = Word<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let has_several = text.contains(['\n', '\r']);
    lines.zip(1..).map(move |(text, line)| Word { text, line: has_several.then_some(line) })
}

/// The words between spaces, tabs, commas, semicolons, quotes and line ends.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    lines(text).flat_map(Word::words)
}

/// All of a text, to name it in a fault.
pub(crate) fn whole(text: &str) -> Word<'_> {
    Word { text, line: None }
}

/// What stands before the first space, and the rest.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// The first word, or a set in braces, and the rest.
pub(crate) fn first_rule(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let end = text.find('}').filter(|_| text.starts_with('{'));
    end.map_or_else(|| first_word(text), |end| text.split_at(end + 1))
}

/// `rest`, which ends `text`, after the line ends before it. A fault then names a line of `text`.
pub(crate) fn on_its_lines(rest: &str, text: &str) -> String {
    text[..text.len() - rest.len()].matches(['\n', '\r']).chain([rest]).collect()
}

/// Stands for an empty list. No text at all is more likely a mistake than a finished game.
const NONE: &str = "none";

/// Writes what [`heap_sizes`] or [`pairs`] reads.
pub(crate) fn list(items: impl IntoIterator<Item: Display>) -> String {
    let words = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    if words.is_empty() { NONE.into() } else { words.join(" ") }
}

/// The `items` that `read` finds in a text, which must have some unless it says that there are none.
fn read_list<'a, T>(
    text: &'a str,
    items: &str,
    read: impl FnOnce(&'a str) -> Result<Vec<T>, GameError>,
) -> Result<Vec<T>, GameError> {
    if text.trim() == NONE {
        return Ok(Vec::new());
    }
    let found = Some(read(text)?).filter(|found| !found.is_empty());
    found.ok_or_else(|| GameError::BadPosition(format!("there are no {items}")))
}

/// The numbers of some coins, each with its text.
pub(crate) fn coin_numbers(text: &str) -> Result<Vec<(Word<'_>, u64)>, GameError> {
    read_list(text, "coins", |text| {
        checked_words(text)?.map(|word| Ok((word, word.number()?))).collect()
    })
}

pub(crate) fn numbers(text: &str) -> Result<Vec<u64>, GameError> {
    checked_words(text)?.map(Word::number).collect()
}

fn checked_words(text: &str) -> Result<impl Iterator<Item = Word<'_>>, GameError> {
    refuse_lost_fields(text)?;
    refuse_grouped_digits(text)?;
    Ok(words(text))
}

pub(crate) fn heap_sizes(text: &str) -> Result<Vec<u64>, GameError> {
    read_list(text, "heaps", numbers)
}

/// The rows of a board, each with its cells in upper case. Each line is a row, and separators
/// between its cells do not count; but a single line of longer words has a row in each.
/// A cell that is none of the `signs` is named as it was typed, and then the `complaint` follows.
pub(crate) fn board_rows<'a>(
    text: &'a str,
    signs: &'static str,
    complaint: &'static str,
) -> impl Iterator<Item = Result<(Word<'a>, Vec<char>), GameError>> {
    let filled = || lines(text).filter(|line| line.words().next().is_some());
    let is_by_line = filled().nth(1).is_some() || words(text).all(|word| word.text.len() == 1);
    let rows: Box<dyn Iterator<Item = Word>> =
        if is_by_line { Box::new(filled()) } else { Box::new(words(text)) };
    rows.map(move |row| {
        // To pass over a spreadsheet's empty cell would move every cell after it.
        let mut fields =
            row.text.trim_start().trim_end_matches(is_separator).split([',', ';', '\t']);
        if fields.any(|field| field.chars().all(is_separator)) {
            return Err(row.fault("a cell is empty; write `.` for a free one"));
        }
        let cells = row.words().flat_map(|word| word.text.chars());
        // A phone makes one character of three dots.
        let cells = cells.flat_map(|c| if c == '…' { repeat_n('.', 3) } else { repeat_n(c, 1) });
        let read = |cell: char| match cell.to_ascii_uppercase() {
            sign if signs.contains(sign) => Ok(sign),
            _ => Err(row.fault(format_args!("{cell:?} is {complaint}"))),
        };
        Ok((row, cells.map(read).collect::<Result<_, _>>()?))
    })
}

/// Pairs of numbers, each with its text. A pair is one word with `joiner` inside, or a whole line.
pub(crate) fn pairs<'a>(
    text: &'a str,
    joiner: char,
    items: &str,
) -> Result<Vec<(Word<'a>, [u64; 2])>, GameError> {
    read_list(text, items, |text| any_pairs(text, joiner))
}

fn any_pairs(text: &str, joiner: char) -> Result<Vec<(Word<'_>, [u64; 2])>, GameError> {
    refuse_lost_fields(text)?;
    let mut pairs = Vec::new();
    for line in lines(text) {
        let is_one_pair = line.fields(joiner).take(3).count() == 2;
        let between_pairs = |c: char| !is_one_pair && c != joiner && is_separator(c);
        for pair in line.split(between_pairs).filter(|pair| pair.words().next().is_some()) {
            // A dash may stand alone or between two digits, and nowhere else.
            let has_sign = |word: Word| word.text != "-" && word.text.split('-').any(str::is_empty);
            if pair.split(|c| is_separator(c) || c == '(' || c == ')').any(has_sign) {
                return Err(pair.fault("a dash is astray, and a number cannot be negative"));
            }
            let mut fields = pair.fields(joiner);
            let (Some(first), Some(second), None) = (fields.next(), fields.next(), fields.next())
            else {
                return Err(pair.fault(format_args!("expected two numbers, as in 1{joiner}2")));
            };
            pairs.push((pair, [first.number()?, second.number()?]));
        }
    }
    Ok(pairs)
}

/// Refuses what splitting into words would hide: an empty field before a number, and the narrow
/// or no-break space of `1 200`. Empty columns that all the lines start with are a margin.
fn refuse_lost_fields(text: &str) -> Result<(), GameError> {
    let filled = || lines(text).filter(|line| line.words().next().is_some());
    let has_several = filled().nth(1).is_some();
    let margin = filled().map(|line| line.table_row().empty_fields().0).min().unwrap_or(0);
    for line in filled() {
        let row @ TableRow { body, is_tabbed } = line.table_row();
        let (leading, has_later) = row.empty_fields();
        if has_later || leading > if has_several || is_tabbed { margin } else { 0 } {
            return Err(line.fault("a field is empty"));
        }
        for (index, space) in body.match_indices(['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}']) {
            let before = body[..index].bytes().rev().take_while(u8::is_ascii_digit).count();
            let after = body[index + space.len()..].bytes().take_while(u8::is_ascii_digit).count();
            if (1..=3).contains(&before) && after == 3 {
                return Err(line.fault("a no-break space may group one number's digits; remove it"));
            }
        }
    }
    Ok(())
}

/// A line without the separators at its end.
#[derive(Clone, Copy)]
struct TableRow<'a> {
    body: &'a str,
    is_tabbed: bool,
}

impl TableRow<'_> {
    /// How many empty fields it starts with, and whether a later one is empty.
    fn empty_fields(self) -> (usize, bool) {
        let delimiters: &[char] = if self.is_tabbed { &['\t'] } else { &[',', ';'] };
        let mut are_empty =
            self.body.split(delimiters).map(|field| field.chars().all(is_separator));
        (
            are_empty.by_ref().take_while(|&is_empty| is_empty).count(),
            are_empty.any(|is_empty| is_empty),
        )
    }
}

/// A comma separates numbers, so refuse `1,000` where it looks like one: in quotes, with a leading
/// zero after the comma, or beside another kind of separator.
fn refuse_grouped_digits(text: &str) -> Result<(), GameError> {
    for line in lines(text) {
        let cells = || line.split(|c| c != ',' && is_separator(c));
        let stands_apart = cells().nth(1).is_some() || line.text.contains('"');
        for cell in cells() {
            let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
            let is_grouped = cell.text.split_once(',').is_some_and(|(head, tail)| {
                (1..=3).contains(&head.len())
                    && is_digits(head)
                    && tail.split(',').all(|group| group.len() == 3 && is_digits(group))
            });
            if is_grouped && (stands_apart || cell.text.contains(",0")) {
                return Err(cell.fault("this may be one number; write it without commas"));
            }
        }
    }
    Ok(())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

impl<'a> Word<'a> {
    fn table_row(self) -> TableRow<'a> {
        let body = self.text.trim_end_matches(is_separator);
        TableRow { body, is_tabbed: body.trim_start().contains('\t') && !body.contains([',', ';']) }
    }

    fn fields(self, joiner: char) -> impl Iterator<Item = Word<'a>> {
        self.split(move |c| is_separator(c) || c == joiner || c == '(' || c == ')')
    }

    fn words(self) -> impl Iterator<Item = Word<'a>> {
        self.split(is_separator)
    }

    /// The non-empty pieces between separators.
    fn split(self, separates: impl Fn(char) -> bool) -> impl Iterator<Item = Word<'a>> {
        let pieces = self.text.split(separates).filter(|piece| !piece.is_empty());
        pieces.map(move |text| Word { text, ..self })
    }

    /// A number in any spelling of a nimber.
    pub(crate) fn number(self) -> Result<u64, GameError> {
        self.text.parse().map(Nim64::get).map_err(|cause| match cause {
            // Its own text speaks of a nimber, but this is a heap, a coin or a limit.
            ParseNimberError::Negative => self.fault("a number here cannot be negative"),
            _ => self.fault(cause),
        })
    }

    pub(crate) fn fault(self, cause: impl Display) -> GameError {
        let place = self.line.map_or_else(String::new, |line| format!("line {line}: "));
        GameError::BadPosition(format!("{place}{self}: {cause}"))
    }
}

/// Quoted, escaped and clipped, so that any input is safe to show.
impl Display for Word<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.text.char_indices().nth(40) {
            Some((end, _)) => write!(formatter, "{:?}...", &self.text[..end]),
            None => write!(formatter, "{:?}", self.text),
        }
    }
}

/// A move that is typed as exactly `N` numbers.
pub(crate) fn move_numbers<const N: usize>(text: &str, help: &str) -> Result<[u64; N], GameError> {
    let numbers: Option<Vec<u64>> =
        words(text).take(N + 1).map(|word| word.number().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| GameError::IllegalMove(help.to_owned()))
}
