//! `nimfield eval`: the calculator, on arguments, piped lines or a prompt.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, anyhow, ensure};
use nimfield::Calculator;

use crate::input::{CtrlC, Lines, Terminal};
use crate::options::Options;
use crate::output::{self, Radix};

#[derive(clap::Args)]
#[command(after_help = "\
Syntax:
  + - * / ( )  nim arithmetic, also ⊕ ⊗ × ·
  x^-1  x²     a power, to an ordinary integer
  w  ω  omega  the least infinite nimber
  [2^64 - 1]   ordinary arithmetic
  x = 6*13     sets a variable
  ans  _       the last result

Functions:
  inv(x)  sqrt(x)  mex(x, ...)
  degree(x)  order(x)  log(x, base)
  alpha(p)  kappa(p)")]
pub struct Expressions {
    /// Each gives one result [default: the lines of standard input, or a prompt]
    #[arg(value_name = "EXPRESSION")]
    texts: Vec<String>,
}

pub fn run(expressions: &Expressions, options: &Options) -> Result<()> {
    let radix = options.radix();
    let mut calculator = Calculator::new();
    let mut print = |text: &str| output::print(answer(&mut calculator, text, radix)?.as_bytes());
    if !expressions.texts.is_empty() {
        // The name before it would otherwise be refused first, as unknown.
        let is_split = expressions.texts.iter().any(|text| text == "=");
        ensure!(!is_split, "\"=\" stands alone; put each expression in quotes");
        expressions.texts.iter().try_for_each(|text| {
            let is_operator =
                text.trim().parse().is_ok_and(|sign: char| "+-−*×·⋅/^⊕⊗".contains(sign));
            ensure!(!is_operator, "{:?} stands alone; put each expression in quotes", text.trim());
            print(text)
        })
    } else if io::stdin().is_terminal() {
        prompt(radix)
    } else {
        let mut lines = Lines::default();
        while let Some(line) = lines.next()? {
            if !line.trim().is_empty() {
                print(&line).with_context(|| format!("line {}", lines.number))?;
            }
        }
        Ok(())
    }
}

fn prompt(radix: Radix) -> Result<()> {
    let mut terminal = Terminal::open(CtrlC::ClearsTheLine)?;
    let mut calculator = Calculator::new();
    while let Some(line) = terminal.read_line("nim> ")? {
        if ["quit", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word)) {
            break;
        }
        match answer(&mut calculator, &line, radix) {
            Ok(result) => output::print(result.as_bytes())?,
            Err(error) => output::tell(format_args!("error: {error}")),
        }
    }
    Ok(())
}

/// The line to print for an expression.
fn answer(calculator: &mut Calculator, text: &str, radix: Radix) -> Result<String> {
    let text = text.trim();
    let value = calculator
        .evaluate(text)
        .map_err(|error| anyhow!("{error}\n{}", point_at(text, error.position())))?;
    Ok(format!("{}\n", radix.spell(value)))
}

/// The text around a byte offset, and a line with a caret under that place.
fn point_at(text: &str, position: usize) -> String {
    const REACH: usize = 36;
    let (before, after) = text.split_at(position);
    let start = before.char_indices().nth_back(REACH - 1).map_or(0, |(index, _)| index);
    let end = after.char_indices().nth(REACH).map_or(after.len(), |(index, _)| index);
    let dots = |clipped| if clipped { "..." } else { "" };
    let lead = format!("{}{}", dots(start > 0), before[start..].escape_debug());
    let tail = format!("{}{}", after[..end].escape_debug(), dots(end < after.len()));
    format!("  {lead}{tail}\n  {}^", " ".repeat(lead.chars().count()))
}
