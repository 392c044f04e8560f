//! `play`.

use std::io::{BufRead, BufReader, Write};

use nimfield::games::{AnyGame, Budget, Cram, Hackenbush, Nim, Northcott, Playable};

use crate::run::{nimfield, start, words};

#[test]
fn play_goes_on_past_the_limits_of_a_search() {
    let text = nimfield(&words("play cram 10x10 --first machine"), "5,5 5,6\n").results();
    assert!(text.contains("a guess") && text.ends_with("Goodbye.\n"), "{text}");
    let text = nimfield(&words("play cram 10x10 --first human"), "hint\n").results();
    assert!(text.contains("every move loses"), "{text}");
    nimfield(&words("play nim --file -"), "1 2\n").assert_error(1, &["carries the moves"]);
}

#[test]
fn an_illegal_move_is_asked_again_and_the_end_of_input_quits() {
    let text = nimfield(&words("play nim 3 4 5"), "maybe\nY\n9 9\nHINT\n1 2\n").results();
    for line in
        ["answer y or n", "numbered 1 to 3", "`1 2` wins", "You take 2", "I take", "Goodbye"]
    {
        assert!(text.contains(line), "no {line:?} in {text}");
    }
}

#[test]
fn following_the_hints_beats_the_machine() {
    let text = nimfield(&words("play nim 1 2 --misere --first human"), "2 2\n").results();
    assert!(text.ends_with("You win.\n"), "{text}");
}

/// Hands the machine the winning side, and plays random legal moves against it to the end.
fn assert_machine_wins<G: Playable>(arguments: &str, opening: &G) {
    let first_wins = opening.analyse(&Budget::default()).unwrap().first_player_wins;
    for seed in 0..6 {
        let first = if first_wins { "machine" } else { "human" };
        let call = shlex::split(&format!("play {arguments} --first {first}")).unwrap();
        let mut child = start(&Vec::from_iter(call.iter().map(String::as_str)));
        let mut input = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let (mut position, mut rng) = (opening.clone(), fastrand::Rng::with_seed(seed));
        for machines_turn in [first_wins, !first_wins].into_iter().cycle().take(500) {
            let moves: Vec<_> = position.moves().collect();
            if moves.is_empty() {
                break;
            }
            let chosen = if machines_turn {
                let said = lines.find(|line| line.starts_with("I ")).unwrap();
                moves.into_iter().find(|m| said == format!("I {}.", position.describe(m))).unwrap()
            } else {
                let chosen = rng.choice(moves).unwrap();
                writeln!(input, "{chosen}").unwrap();
                chosen
            };
            position = position.play(&chosen);
        }
        drop(input);
        assert_eq!(lines.last().as_deref(), Some("I win."), "{arguments}, seed {seed}");
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn the_machine_never_loses_a_won_position() {
    for heaps in ["5 4 6", "1 1 1", "2 9 11"] {
        let nim: Nim = heaps.parse().unwrap();
        let limited = nim.clone().with_max_take(3).unwrap();
        assert_machine_wins(&format!("nim {heaps}"), &nim);
        assert_machine_wins(&format!("nim {heaps} --max-take 3"), &limited);
        assert_machine_wins(&format!("nim {heaps} --misere"), &nim.misere());
        assert_machine_wins(&format!("nim {heaps} --misere --max-take 3"), &limited.misere());
    }
    for board in ["3x5", "4x4", "8x8", "..#. .... ...."] {
        assert_machine_wins(&format!("cram '{board}'"), &board.parse::<Cram>().unwrap());
    }
    for rows in [".W..B. W...B.", "..W.B... .W.B...."] {
        assert_machine_wins(&format!("northcott {rows}"), &rows.parse::<Northcott>().unwrap());
    }
    for edges in ["0-1 1-2 2-0 2-3 3-3 3-4", "0-1 0-1 1-2 0-3"] {
        assert_machine_wins(&format!("hackenbush {edges}"), &edges.parse::<Hackenbush>().unwrap());
    }
}

#[test]
fn a_typed_move_may_have_64_kib_and_no_more() {
    let play = |length: usize, end: &str| {
        nimfield(&words("play nim 1 --first human"), format!("1{}1{end}", " ".repeat(length - 2)))
    };
    for end in ["\n", "\r\n", ""] {
        assert!(play(1 << 16, end).results().ends_with("You win.\n"));
        play((1 << 16) + 1, end).assert_error(1, &["64 KiB"]);
    }
}

#[test]
fn piped_answers_have_the_line_ends_and_encodings_of_other_input() {
    let utf16 = Vec::from_iter("\u{feff}y\r\n1 1\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    for answers in [&b"y\r1 1\r"[..], "\u{feff}y\n1 1".as_bytes(), &utf16] {
        assert!(nimfield(&words("play nim 1"), answers).results().ends_with("You win.\n"));
    }
}

#[test]
fn the_machine_wins_heap_games_coin_games_and_sums_too() {
    for game in [
        "octal 0.77 5 4",
        "octal 0.77 5 4 --misere",
        "subtract 1,3,4 10 6",
        "grundy 13",
        "wythoff 7,9",
        "mock-turtles THTHH",
        "product ruler turtles 3,4 2,2",
    ] {
        assert_machine_wins(game, &game.parse::<AnyGame>().unwrap());
    }
    let sum = AnyGame::parse_sum(["nim 3 4", "cram 2x3", "ruler 4"]).unwrap();
    assert_machine_wins("sum 'nim 3 4' 'cram 2x3' 'ruler 4'", &sum);
}

#[test]
fn play_opens_with_the_rules_and_help_repeats_them() {
    for (game, ending) in [("cram 2x3", "wins."), ("cram 2x3 --misere", "loses.")] {
        let text = nimfield(&words(&format!("play {game} --first human")), "help\n").results();
        let lines = Vec::from_iter(text.lines());
        assert!(lines[0].contains("domino") && lines[1].ends_with(ending), "{text}");
        assert_eq!(text.matches(lines[0]).count(), 2);
    }
}

#[test]
fn the_machines_move_is_marked_on_the_board() {
    let text = nimfield(&words("play nim 3 4 5 --first machine"), "").results();
    let marked = Vec::from_iter(
        text.lines().filter(|line| line.contains("last move") && line.contains("<-")),
    );
    assert!(marked.len() == 1 && marked[0].contains("heap 1"), "{text}");
}

#[test]
fn undo_takes_back_a_move_and_its_reply_as_far_as_the_start() {
    let moves = "1 1\n1 1\nundo\nundo\nundo\n2 3\n";
    let text = nimfield(&words("play nim 3 3 --first human"), moves).results();
    assert_eq!((text.matches("undone").count(), text.matches("no move to undo").count()), (2, 1));
    assert!(text.contains("You take 3 from heap 2, leaving 3 0."), "{text}");
}

#[test]
fn a_move_or_a_hint_that_runs_out_of_time_is_called_a_guess() {
    let text = nimfield(&words("play cram 7x9 --first machine --seconds 0.01"), "hint\n").results();
    assert_eq!(text.matches("a guess: the search ran out of time").count(), 2, "{text}");
    for seconds in ["0", "nan", "1e30", "soon"] {
        nimfield(&["play", "nim", "1", "--seconds", seconds], "").assert_error(2, &["above 0"]);
    }
}
