//! `nimfield play`: a game against the machine.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, ensure};
use nimfield::games::Playable;

use super::limits::Limits;
use super::position::{Action, Position};
use crate::output;

const MAX_ANSWER_BYTES: u64 = 1 << 16;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    position: Position,
    /// Who starts [default: ask]
    #[arg(long, global = true, value_name = "WHO", ignore_case = true)]
    first: Option<Player>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Player {
    Human,
    Machine,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    arguments.position.give_to(arguments)
}

impl Action for Arguments {
    const NEEDS_STANDARD_INPUT: bool = true;

    fn run<G: Playable>(&self, position: G) -> Result<()> {
        say(match self.play(position)? {
            Some(Player::Human) => "You win.",
            Some(Player::Machine) => "I win.",
            None => "\nGoodbye.",
        })
    }
}

impl Arguments {
    /// The winner, or `None` if the person left.
    fn play<G: Playable>(&self, mut position: G) -> Result<Option<Player>> {
        say(&format!("{position}\n\nTo move, {}. `hint` helps, and `quit` ends.", G::MOVE_HELP))?;
        let Some(first) = self.first.map_or_else(ask_who_starts, |first| Ok(Some(first)))? else {
            return Ok(None);
        };
        let mut humans_turn = first == Player::Human;
        while position.moves().next().is_some() {
            let chosen =
                if humans_turn { self.ask_move(&position)? } else { self.choose_move(&position)? };
            let Some(chosen) = chosen else { return Ok(None) };
            let who = if humans_turn { "You" } else { "I" };
            let description = position.describe(&chosen);
            position = position.play(&chosen);
            say(&format!("{who} {description}.\n\n{position}\n"))?;
            humans_turn = !humans_turn;
        }
        // In misère play it is the player without a move who wins.
        Ok(Some(if humans_turn == position.is_misere() { Player::Human } else { Player::Machine }))
    }

    fn choose_move<G: Playable>(&self, position: &G) -> Result<Option<G::Move>> {
        self.limits.search(|budget| position.best_move(budget)).or_else(|cause| {
            say(&format!("(This move is a guess: {cause}.)")).map(|()| position.moves().next())
        })
    }

    fn ask_move<G: Playable>(&self, position: &G) -> Result<Option<G::Move>> {
        while let Some(answer) = ask("Your move:")? {
            match answer.as_str() {
                "hint" | "h" | "?" => say(&self.hint(position))?,
                text => match position.parse_move(text) {
                    Ok(chosen) => return Ok(Some(chosen)),
                    Err(cause) => say(&format!("That is not a legal move: {cause}."))?,
                },
            }
        }
        Ok(None)
    }

    /// A search that runs out costs the person a hint, not the game.
    fn hint<G: Playable>(&self, position: &G) -> String {
        let advice = self.limits.search(|budget| {
            let Some(best) = position.best_move(budget)? else { return Ok(None) };
            // A theory may know this position and not the next, or the other way round.
            let wins = match position.analyse(&budget.clone().with_positions(0)) {
                Ok(analysis) => analysis.first_player_wins,
                Err(_) => !position.play(&best).analyse(budget)?.first_player_wins,
            };
            Ok(Some((wins, best)))
        });
        match advice {
            Ok(Some((true, best))) => format!("Hint: `{best}` wins: {}.", position.describe(&best)),
            Ok(Some((false, best))) => {
                format!("Hint: every move loses to best play. Try `{best}`.")
            }
            Ok(None) => "No hint: the game is over.".to_owned(),
            Err(cause) => format!("No hint: {cause}."),
        }
    }
}

fn ask_who_starts() -> Result<Option<Player>> {
    while let Some(answer) = ask("Do you want to move first? [y/n]")? {
        match answer.as_str() {
            "y" | "yes" => return Ok(Some(Player::Human)),
            "n" | "no" => return Ok(Some(Player::Machine)),
            _ => say("Please answer y or n.")?,
        }
    }
    Ok(None)
}

/// The answer, trimmed and in lower case; `None` at the end of the input or on `quit`.
fn ask(question: &str) -> Result<Option<String>> {
    output::print(format!("{question} ").as_bytes())?;
    let mut line = Vec::new();
    // The limit leaves out the line end, which may be CRLF.
    let read = io::stdin().lock().take(MAX_ANSWER_BYTES + 2).read_until(b'\n', &mut line);
    let length = read.context("cannot read standard input")?;
    ensure!(
        line.iter().filter(|byte| !b"\r\n".contains(byte)).count() as u64 <= MAX_ANSWER_BYTES,
        "an answer is longer than {} KiB",
        MAX_ANSWER_BYTES >> 10
    );
    let answer =
        String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_lowercase();
    Ok((length > 0 && !matches!(answer.as_str(), "quit" | "q" | "exit")).then_some(answer))
}

fn say(text: &str) -> Result<()> {
    output::print(format!("{text}\n").as_bytes())
}
