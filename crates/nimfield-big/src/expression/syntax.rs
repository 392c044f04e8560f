//! The tree of an expression, read by recursive descent.
//!
//! ```text
//! sum     = product { ("+" | "-" | "⊕") product }
//! product = signed { ("*" | "/" | "⊗") signed }
//! signed  = ("+" | "-") signed | atom [ "^" signed ]
//! atom    = [ "*" ] literal | "(" sum ")" | function "(" [ sum { "," sum } ] ")"
//! ```

use super::error::{Cause, Result};
use super::tokens::{self, Token};
use super::{MAX_DEPTH, MAX_TEXT_MIB};

pub(super) struct Node<'a> {
    /// The byte offset that an error here points at.
    pub at: usize,
    pub form: Form<'a>,
}

pub(super) enum Form<'a> {
    /// A number, omega or square brackets. It stays text, since its value may be far larger.
    Literal(&'a str),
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
}

/// The number of arguments and the usage, unless any number will do.
type Arity = Option<(usize, &'static str)>;

const FUNCTIONS: [(Function, &str, Arity); 5] = [
    (Function::Inverse, "inv", Some((1, "inv(x)"))),
    (Function::Sqrt, "sqrt", Some((1, "sqrt(x)"))),
    (Function::Order, "order", Some((1, "order(x)"))),
    (Function::Log, "log", Some((2, "log(x, base)"))),
    (Function::Mex, "mex", None),
];

pub(super) fn parse(text: &str) -> Result<Node<'_>> {
    if text.len() > MAX_TEXT_MIB << 20 {
        return Err(Cause::TooLong.at(text.floor_char_boundary(MAX_TEXT_MIB << 20)));
    }
    let (token, at, end) = tokens::next(text, 0)?;
    let mut parser = Parser { text, token, at, end, depth: 0 };
    let tree = parser.sum()?;
    if parser.token != Token::End {
        return Err(Cause::Expected("an operator or the end").at(parser.at));
    }
    Ok(tree)
}

struct Parser<'a> {
    text: &'a str,
    /// The next token, which spans `at..end`.
    token: Token<'a>,
    at: usize,
    end: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Result<()> {
        (self.token, self.at, self.end) = tokens::next(self.text, self.end)?;
        Ok(())
    }

    /// Takes the next token if it is one of `signs`.
    fn take(&mut self, signs: &str) -> Result<Option<(usize, char)>> {
        match (self.at, self.token) {
            (at, Token::Sign(sign)) if signs.contains(sign) => {
                self.advance().map(|()| Some((at, sign)))
            }
            _ => Ok(None),
        }
    }

    fn sum(&mut self) -> Result<Node<'a>> {
        self.chain("+-⊕", |parser| parser.chain("*/⊗", Self::signed))
    }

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

    fn power(&mut self) -> Result<Node<'a>> {
        let base = self.atom()?;
        Ok(match self.take("^")? {
            Some((at, _)) => Node { at, form: Form::Power(Box::new([base, self.signed()?])) },
            None => base,
        })
    }

    fn atom(&mut self) -> Result<Node<'a>> {
        if let Some((open, _)) = self.take("(")? {
            let inside = self.sum()?;
            return self.close(open).map(|()| inside);
        }
        if let Some((at, _)) = self.take("*")? {
            let literal = self.literal()?.ok_or(Cause::Expected("a number").at(self.at))?;
            return Ok(Node { at, form: Form::Starred(Box::new(literal)) });
        }
        self.literal()?.map_or_else(|| self.call(), Ok)
    }

    fn literal(&mut self) -> Result<Option<Node<'a>>> {
        let is_omega = |word: &str| matches!(&*word.to_lowercase(), "w" | "ω" | "omega");
        let text = match self.token {
            Token::Word(word) if word.as_bytes()[0].is_ascii_digit() || is_omega(word) => word,
            Token::Bracketed(text) => text,
            _ => return Ok(None),
        };
        let node = Node { at: self.at, form: Form::Literal(text) };
        self.advance().map(|()| Some(node))
    }

    fn call(&mut self) -> Result<Node<'a>> {
        let at = self.at;
        let Token::Word(word) = self.token else {
            return Err(Cause::Expected("a number, a function or '('").at(at));
        };
        let known = FUNCTIONS.into_iter().find(|(_, name, _)| name.eq_ignore_ascii_case(word));
        let (function, _, arity) = known.ok_or(Cause::UnknownName.at(at))?;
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

    fn close(&mut self, open: usize) -> Result<()> {
        match self.token {
            Token::Sign(')') => self.advance(),
            Token::End => Err(Cause::Unclosed('(').at(open)),
            _ => Err(Cause::Expected("an operator or ')'").at(self.at)),
        }
    }
}
