//! The words and signs of an expression.

use super::error::{Cause, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A run of letters, digits and underscores.
    Word(&'a str),
    /// Ordinary arithmetic, with its square brackets.
    Bracketed(&'a str),
    Sign(char),
    End,
}

/// The first token from the offset `from` on, with the offsets of its start and its end.
pub(super) fn next(text: &str, from: usize) -> Result<(Token<'_>, usize, usize)> {
    let rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | 'ω' | 'Ω');
    let (token, length) = match rest.chars().next() {
        None => (Token::End, 0),
        // This would otherwise be a product with a starred number, and few would mean that.
        Some('*') if rest.starts_with("**") => return Err(Cause::DoubleStar.at(start)),
        Some(sign @ ('+' | '-' | '*' | '/' | '^' | '(' | ')' | ',' | '⊕' | '⊗')) => {
            (Token::Sign(sign), sign.len_utf8())
        }
        Some(minus @ '\u{2212}') => (Token::Sign('-'), minus.len_utf8()),
        Some('[') => {
            let length = bracketed_length(rest).ok_or(Cause::Unclosed('[').at(start))?;
            (Token::Bracketed(&rest[..length]), length)
        }
        Some(first) if in_word(first) => {
            let length = rest.find(|c| !in_word(c)).unwrap_or(rest.len());
            (Token::Word(&rest[..length]), length)
        }
        Some(other) => return Err(Cause::Character(other).at(start)),
    };
    Ok((token, start, start + length))
}

fn bracketed_length(text: &str) -> Option<usize> {
    let mut open = 0;
    let last = text.bytes().position(|byte| {
        open += i32::from(byte == b'[') - i32::from(byte == b']');
        open == 0
    })?;
    Some(last + 1)
}
