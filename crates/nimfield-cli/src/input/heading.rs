//! Tells the lines above a table from its first row, even if that row is damaged or has a label.

use nimfield::games::Form;

use super::cells::{Cells, Delimiter};
use super::number::is_number;
use super::parts::may_be_part;

/// What the rows of a file hold.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    /// Two numbers each, for `mul`, `add` and `dot`.
    #[default]
    Operands,
    /// The position of one game.
    Game(Form),
    /// A game's name and its position each, for a sum.
    Parts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Free text, such as `Table 1`.
    Title,
    /// Several cells with no number among them, such as `a,b`.
    Names,
    /// A label and one number, such as `Year,2026`. Only names below it show that it is no row.
    Doubtful,
    Row,
}

pub fn role(line: &[u8], cells: &Cells, shape: Shape, is_under_heading: bool) -> Role {
    let filled = || cells.iter().filter(|cell| !cell.is_empty());
    let is_spaced = cells.delimiter() == Delimiter::Spaces;
    // Text has no NUL, so a binary file cannot pass for a page of headings.
    if line.contains(&0) || begins_with_number(line) || filled().next().is_some_and(is_placeholder)
    {
        return Role::Row;
    }
    if may_be_position(&String::from_utf8_lossy(line), shape) {
        return Role::Row;
    }
    // But `# 13` may be `3 13`, typed with the shift key down.
    if line.trim_ascii_start().strip_prefix(b"# ").is_some_and(|text| !is_number(text.trim_ascii()))
    {
        return Role::Title;
    }
    if is_spaced || filled().count() == 1 {
        let words = filled().flat_map(|cell| cell.split(u8::is_ascii_whitespace));
        return role_of_words(words.filter(|word| !word.is_empty()), is_under_heading);
    }
    let values = filled().filter(|cell| begins_with_number(cell) || is_placeholder(cell)).count();
    match values {
        0 if filled().filter(|cell| is_assignment(cell)).count() > 1 => Role::Doubtful,
        0 => Role::Names,
        1 if filled().next().is_some_and(|label| !is_damaged_number(label)) => Role::Doubtful,
        _ => Role::Row,
    }
}

/// A game's row may be one word, such as `W..B`, `O-1` or `l6`, so it takes more to be a title.
fn may_be_position(line: &str, shape: Shape) -> bool {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    let marks = line.chars().filter(|&c| !is_separator(c)).map(|c| c.to_ascii_lowercase());
    let is_written_in = |signs: &str| {
        let others = marks.clone().filter(|&c| !signs.chars().any(|sign| sign == c));
        !has_word(others.clone()) || 2 * others.count() <= marks.clone().count()
    };
    let is_edge =
        |word: &str| word.split_once('-').is_some_and(|(_, end)| is_number(end.as_bytes()));
    match shape {
        Shape::Operands => false,
        Shape::Parts if may_be_part(line) => true,
        Shape::Game(Form::Board(signs)) if is_written_in(signs) => true,
        Shape::Game(Form::Coins) if is_written_in("ht") => true,
        Shape::Game(Form::Edges) if line.split(is_separator).any(is_edge) => true,
        _ => !has_word(line.chars()) && !marks.clone().all(char::is_alphabetic),
    }
}

/// Whether two different letters stand side by side.
fn has_word(text: impl Iterator<Item = char>) -> bool {
    let mut pairs = text.scan(' ', |last, c| Some((std::mem::replace(last, c), c)));
    pairs.any(|(a, b)| a != b && a.is_alphabetic() && b.is_alphabetic())
}

fn role_of_words<'a>(
    words: impl Iterator<Item = &'a [u8]> + Clone,
    is_under_heading: bool,
) -> Role {
    if words.clone().zip(words.clone().skip(1)).any(|(a, b)| is_number(a) && is_number(b)) {
        return Role::Row;
    }
    match Vec::from_iter(words.clone().take(3))[..] {
        [first, second, ..] if begins_with_number(second) && is_damaged_number(first) => {
            Role::Doubtful
        }
        // A subtitle has a capital letter, and `about 5` has none.
        [[b'a'..=b'z', ..], number] if is_under_heading && is_number(number) => Role::Doubtful,
        _ if words.filter(|word| is_assignment(word)).count() > 1 => Role::Doubtful,
        _ => Role::Title,
    }
}

/// Whether a digit comes before any letter.
///
/// Punctuation is passed over so that `-5`, `.5` and `(5)` are bad rows, and not headings.
fn begins_with_number(text: &[u8]) -> bool {
    !text.trim_ascii_start().starts_with(b"# ")
        && text
            .utf8_chunks()
            .flat_map(|chunk| chunk.valid().chars())
            .find(|&c| c.is_alphanumeric())
            .is_some_and(char::is_numeric)
}

/// Whether a word is too short, too full of digits or too much like hexadecimal to start a title.
fn is_damaged_number(word: &[u8]) -> bool {
    let digits = match word {
        [b'x', digits @ ..] | [_, b'x', digits @ ..] => digits,
        _ => word,
    };
    let is_hexadecimal = |letters: &[u8]| digits.iter().all(|byte| letters.contains(byte));
    word.len() < 3
        || word.iter().any(u8::is_ascii_digit)
        || is_hexadecimal(b"abcdef")
        || is_hexadecimal(b"ABCDEF")
}

/// As in `a=6`, or JSON's `"a":6`.
fn is_assignment(cell: &[u8]) -> bool {
    let sign = cell.iter().position(|byte| b":=".contains(byte));
    sign.is_some_and(|sign| !begins_with_number(cell) && begins_with_number(&cell[sign..]))
}

/// Whether the cell is what programs export for a number that they lack.
fn is_placeholder(cell: &[u8]) -> bool {
    const WORDS: [&str; 8] = ["nan", "inf", "infinity", "na", "n/a", "#n/a", "null", "none"];
    let cell = cell.strip_prefix(b"-").unwrap_or(cell);
    let is_spreadsheet_error = matches!(cell, [b'#', b'A'..=b'Z', .., b'!' | b'?']);
    is_spreadsheet_error || WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
}
