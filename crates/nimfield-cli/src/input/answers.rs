//! A player's answers, from a terminal or a pipe.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};

use super::lines::Lines;
use super::terminal::{CtrlC, Terminal};
use crate::output;

const MAX_KIB: usize = 64;

pub struct Answers {
    terminal: Option<Terminal>,
    pipe: Lines,
}

impl Answers {
    pub fn open() -> Result<Self> {
        let terminal = io::stdin().is_terminal().then(|| Terminal::open(CtrlC::Leaves));
        Ok(Self { terminal: terminal.transpose()?, pipe: Lines::default() })
    }

    /// The answer, trimmed and in lower case; `None` at the end of the input or on `quit`.
    pub fn ask(&mut self, question: &str) -> Result<Option<String>> {
        let prompt = format!("{question} ");
        let line = match &mut self.terminal {
            Some(terminal) => terminal.read_line(&prompt)?,
            None => output::print(prompt.as_bytes()).and_then(|()| self.pipe.next())?,
        };
        let length = line.as_ref().map_or(0, String::len);
        ensure!(length <= MAX_KIB << 10, "an answer is longer than {MAX_KIB} KiB");
        let answer = line.map(|line| line.trim().to_lowercase());
        Ok(answer.filter(|answer| !matches!(answer.as_str(), "quit" | "q" | "exit")))
    }
}
