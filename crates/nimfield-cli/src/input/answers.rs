//! A player's answers, from a terminal or a pipe.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, ensure};

use super::terminal::{CtrlC, Terminal};
use crate::output;

const MAX_ANSWER_BYTES: u64 = 1 << 16;

pub struct Answers {
    terminal: Option<Terminal>,
}

impl Answers {
    pub fn open() -> Result<Self> {
        let terminal = io::stdin().is_terminal().then(|| Terminal::open(CtrlC::Leaves));
        Ok(Self { terminal: terminal.transpose()? })
    }

    /// The answer, trimmed and in lower case; `None` at the end of the input or on `quit`.
    pub fn ask(&mut self, question: &str) -> Result<Option<String>> {
        let prompt = format!("{question} ");
        let line = match &mut self.terminal {
            Some(terminal) => terminal.read_line(&prompt)?,
            None => read_piped_line(&prompt)?,
        };
        let answer = line.map(|line| line.trim_start_matches('\u{feff}').trim().to_lowercase());
        Ok(answer.filter(|answer| !matches!(answer.as_str(), "quit" | "q" | "exit")))
    }
}

fn read_piped_line(prompt: &str) -> Result<Option<String>> {
    output::print(prompt.as_bytes())?;
    let mut line = Vec::new();
    // The limit leaves out the line end, which may be CRLF.
    let read = io::stdin().lock().take(MAX_ANSWER_BYTES + 2).read_until(b'\n', &mut line);
    let length = read.context("cannot read standard input")?;
    let answer = line.strip_suffix(b"\n").unwrap_or(&line);
    let is_short = answer.strip_suffix(b"\r").unwrap_or(answer).len() as u64 <= MAX_ANSWER_BYTES;
    ensure!(is_short, "an answer is longer than {} KiB", MAX_ANSWER_BYTES >> 10);
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
}
