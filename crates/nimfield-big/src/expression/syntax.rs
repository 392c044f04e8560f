//! The tree of an expression, read by recursive descent.
//!
//! ```text
//! line    = [ name "=" ] sum
//! sum     = product { ("+" | "-" | "⊕") product }
//! product = signed { ("*" | "×" | "/" | "⊗") signed }
//! signed  = ("+" | "-") signed | atom [ "^" signed | superscript ]
//! atom    = [ "*" ] literal | name | "(" sum ")" | function "(" [ sum { "," sum } ] ")"
//! ```

use std::ops::Range;

use super::error::{Cause, Result};
use super::limits::{MAX_DEPTH, MAX_TEXT_MIB};
use super::tokens::{self, Token};
use super::variables::{self, Value, Variables};
use crate::symbols::{self, Superscript};

pub(super) struct Line<'a> {
    /// Where the name to assign to stands in the text.
    pub target: Option<Range<usize>>,
    pub tree: Node<'a>,
}

pub(super) struct Node<'a> {
    /// The byte offset that an error here points at.
    pub at: usize,
    pub form: Form<'a>,
}

pub(super) enum Form<'a> {
    /// A number, omega or square brackets. It stays text, since its value may be far larger.
    Literal(&'a str, &'a Variables),
    Raised(Superscript<'a>),
    Variable(&'a Value),
    Starred(Box<Node<'a>>),
    Negated(Box<Node<'a>>),
    Power(Box<[Node<'a>; 2]>),
    /// Operations from left to right. A list keeps a long sum from making a deep tree.
    Chain(Box<Node<'a>>, Vec<Step<'a>>),
    Call(Function, Vec<Node<'a>>),
}

pub(super) struct Step<'a> {
    pub at: usize,
    pub sign: char,
    pub operand: Node<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Function {
    Inverse,
    Sqrt,
    Order,
    Log,
    Mex,
    Degree,
    Alpha,
    Kappa,
}

/// The number of arguments and the usage, unless any number will do.
type Arity = Option<(usize, &'static str)>;

const FUNCTIONS: [(Function, &str, Arity); 8] = [
    (Function::Inverse, "inv", Some((1, "inv(x)"))),
    (Function::Sqrt, "sqrt", Some((1, "sqrt(x)"))),
    (Function::Order, "order", Some((1, "order(x)"))),
    (Function::Log, "log", Some((2, "log(x, base)"))),
    (Function::Mex, "mex", None),
    (Function::Degree, "degree", Some((1, "degree(x)"))),
    (Function::Alpha, "alpha", Some((1, "alpha(p)"))),
    (Function::Kappa, "kappa", Some((1, "kappa(p)"))),
];

#[inline]
fn function(word: &str) -> Option<(Function, Arity)> {
    let known = FUNCTIONS.into_iter().find(|(_, name, _)| name.eq_ignore_ascii_case(word));
    known.map(|(function, _, arity)| (function, arity))
}

impl Node<'_> {
    /// Whether this is an ordinary integer even outside an exponent.
    #[inline]
    pub(super) fn is_integer(&self) -> bool {
        match self.form {
            Form::Variable(value) => value.is_integer,
            Form::Call(function, _) => {
                matches!(function, Function::Order | Function::Log | Function::Degree)
            }
            _ => false,
        }
    }
}

#[inline]
pub(super) fn parse<'a>(text: &'a str, variables: &'a Variables) -> Result<Line<'a>> {
    if text.len() > MAX_TEXT_MIB << 20 {
        return Err(Cause::TooLong.at(text.floor_char_boundary(MAX_TEXT_MIB << 20)));
    }
    let (token, at, end) = tokens::next(text, 0)?;
    let mut parser = Parser { text, variables, token, at, end, depth: 0 };
    let target = parser.target()?;
    let tree = parser.sum()?;
    match parser.token {
        Token::End => Ok(Line { target, tree }),
        Token::Sign('=') => Err(Cause::MisplacedEquals.at(parser.at)),
        _ => Err(Cause::Expected("an operator or the end").at(parser.at)),
    }
}

struct Parser<'a> {
    text: &'a str,
    variables: &'a Variables,
    /// The next token, which spans `at..end`.
    token: Token<'a>,
    at: usize,
    end: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    #[inline]
    fn advance(&mut self) -> Result<()> {
        (self.token, self.at, self.end) = tokens::next(self.text, self.end)?;
        Ok(())
    }

    /// Takes the next token if it is one of `signs`.
    #[inline]
    fn take(&mut self, signs: &str) -> Result<Option<(usize, char)>> {
        match (self.at, self.token) {
            (at, Token::Sign(sign)) if signs.contains(sign) => {
                self.advance().map(|()| Some((at, sign)))
            }
            _ => Ok(None),
        }
    }

    #[inline]
    fn target(&mut self) -> Result<Option<Range<usize>>> {
        let (Token::Word(name), at) = (self.token, self.at) else { return Ok(None) };
        if symbols::is_number(name) || !self.text[self.end..].trim_start().starts_with('=') {
            return Ok(None);
        }
        let reserved = [
            (symbols::is_omega(name), "omega"),
            (variables::is_last_result(name), "the last result"),
            (function(name).is_some(), "a function"),
        ];
        if let Some((_, meaning)) = reserved.into_iter().find(|&(is_it, _)| is_it) {
            return Err(Cause::Reserved(meaning).at(at));
        }
        self.advance()?;
        self.advance().map(|()| Some(at..at + name.len()))
    }

    #[inline]
    fn sum(&mut self) -> Result<Node<'a>> {
        self.chain("+-⊕", |parser| parser.chain("*×/⊗", Self::signed))
    }

    #[inline]
    fn chain(&mut self, signs: &str, part: fn(&mut Self) -> Result<Node<'a>>) -> Result<Node<'a>> {
        let first = part(self)?;
        let mut steps = Vec::new();
        while let Some((at, sign)) = self.take(signs)? {
            steps.push(Step { at, sign, operand: part(self)? });
        }
        if steps.is_empty() {
            return Ok(first);
        }
        Ok(Node { at: first.at, form: Form::Chain(Box::new(first), steps) })
    }

    /// Every recursion passes through here, so this is where depth is counted.
    #[inline]
    fn signed(&mut self) -> Result<Node<'a>> {
        if self.depth > MAX_DEPTH {
            return Err(Cause::TooDeep.at(self.at));
        }
        self.depth += 1;
        let node = match self.take("+-")? {
            Some((at, '-')) => Node { at, form: Form::Negated(Box::new(self.signed()?)) },
            Some(_) => self.signed()?,
            None => self.power()?,
        };
        self.depth -= 1;
        Ok(node)
    }

    #[inline]
    fn power(&mut self) -> Result<Node<'a>> {
        let base = self.atom()?;
        if let (Token::Raised(raised), at) = (self.token, self.at) {
            self.advance()?;
            let exponent = Node { at, form: Form::Raised(raised) };
            return Ok(Node { at, form: Form::Power(Box::new([base, exponent])) });
        }
        Ok(match self.take("^")? {
            Some((at, _)) => Node { at, form: Form::Power(Box::new([base, self.signed()?])) },
            None => base,
        })
    }

    #[inline]
    fn atom(&mut self) -> Result<Node<'a>> {
        if let Some((open, _)) = self.take("(")? {
            let inside = self.sum()?;
            return self.close(open).map(|()| inside);
        }
        if let Some((at, _)) = self.take("*")? {
            let literal = self.literal()?.ok_or(Cause::Expected("a number").at(self.at))?;
            return Ok(Node { at, form: Form::Starred(Box::new(literal)) });
        }
        self.literal()?.map_or_else(|| self.named(), Ok)
    }

    #[inline]
    fn literal(&mut self) -> Result<Option<Node<'a>>> {
        let text = match self.token {
            Token::Word(word) if symbols::is_number(word) || symbols::is_omega(word) => word,
            Token::Bracketed(text) => text,
            _ => return Ok(None),
        };
        let node = Node { at: self.at, form: Form::Literal(text, self.variables) };
        self.advance().map(|()| Some(node))
    }

    #[inline]
    fn named(&mut self) -> Result<Node<'a>> {
        let at = self.at;
        let Token::Word(word) = self.token else {
            return Err(Cause::Expected("a number, a name or '('").at(at));
        };
        if let Some(value) = self.variables.get(word) {
            return self.advance().map(|()| Node { at, form: Form::Variable(value) });
        }
        if variables::is_last_result(word) {
            return Err(Cause::NoLastResult.at(at));
        }
        let (function, arity) = function(word).ok_or(Cause::UnknownName.at(at))?;
        self.advance()?;
        let (open, _) = self.take("(")?.ok_or(Cause::Expected("'('").at(self.at))?;
        let mut arguments = Vec::new();
        if self.token != Token::Sign(')') {
            arguments.push(self.sum()?);
            while self.take(",")?.is_some() {
                arguments.push(self.sum()?);
            }
        }
        self.close(open)?;
        match arity {
            Some((count, usage)) if count != arguments.len() => Err(Cause::Arguments(usage).at(at)),
            _ => Ok(Node { at, form: Form::Call(function, arguments) }),
        }
    }

    #[inline]
    fn close(&mut self, open: usize) -> Result<()> {
        match self.token {
            Token::Sign(')') => self.advance(),
            Token::End => Err(Cause::Unclosed('(').at(open)),
            _ => Err(Cause::Expected("an operator or ')'").at(self.at)),
        }
    }
}
