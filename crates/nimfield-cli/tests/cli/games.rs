//! `game` and `play`.

use std::io::{BufRead, BufReader, Write};

use nimfield::games::{Budget, Cram, Hackenbush, Nim, Northcott, Playable};
use serde_json::{Value, json};

use crate::run::{Saved, nimfield, start};

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

fn summary(arguments: &str) -> Value {
    let text = nimfield(&words(&format!("game {arguments} --json")), "").results();
    let answer: Value = serde_json::from_str(&text).unwrap();
    json!([
        answer["grundy"],
        answer["first_player_wins"],
        answer["winning_moves"].as_array().unwrap().len()
    ])
}

#[test]
fn json_gives_the_value_the_winner_and_one_entry_for_each_move() {
    assert_eq!(summary("nim 5 4 6"), json!([7, true, 3]));
    assert_eq!(summary("nim 5 4 6 --misere"), json!([null, true, 3]));
    assert_eq!(summary("nim 4 8 --max-take 3"), json!([0, false, 0]));
    assert_eq!(summary("cram 3x6")[0], 4);
    assert_eq!(summary("cram 1000x1000"), json!([0, false, 0]));
    assert_eq!(summary("northcott .W..B. W...B.")[0], 1);
    assert_eq!(summary("hackenbush 0-1 1-2 2-0"), json!([1, true, 1]));
    assert_eq!(summary("corners 3,5 2,2")[0], 15 ^ 3);
}

#[test]
fn nim_shows_its_binary_columns_and_its_moves_in_words() {
    let text = nimfield(&words("game nim 3 4 5"), "").results();
    for line in ["3 = 011", "4 = 100", "2 = 010", "Value: *2", "take 2 from heap 1, leaving 1 4 5"]
    {
        assert!(text.contains(line), "no {line:?} in {text}");
    }
}

#[test]
fn a_saved_position_may_have_a_title_and_any_separator() {
    let file = Saved::new("heaps.csv", "\u{feff}My heaps\r\nsize\r\n\r\n\"5\";4\r\n6,\r\n");
    let outcome = nimfield(&["game", "nim", "--json", "--file", &file.0], "");
    assert!(outcome.stdout.contains(r#""grundy":7"#) && outcome.stderr.contains("My heaps"));
    nimfield(&words("game nim --file -"), "title\n3\nx\n").assert_error(1, &["line 3", "\"x\""]);
    nimfield(&words("game nim --file -"), "NaN\n3\n").assert_error(1, &["line 1"]);
    nimfield(&words("game northcott --file -"), "W.X.B\nW...B\n").assert_error(1, &["line 1"]);
}

#[test]
fn a_first_row_is_never_mistaken_for_a_title() {
    let from_file =
        |game: &str, text: &str| nimfield(&["game", game, "--json", "--file", "-"], text);
    let spaced = from_file("northcott", "W . . . B .\n. W . . B .\n. W . B . .\n").results();
    assert!(spaced.contains(r#""grundy":0"#), "{spaced}");
    assert!(from_file("corners", "x,y\n3,5\n").stdout.contains(r#""grundy":15"#));
    let slips = [
        ("northcott", "W__B\nW..B"),
        ("northcott", "WoooB\nW..B"),
        ("northcott", "W,,,B\nW,,B,"),
        ("cram", "o##\n..."),
        ("cram", "OOOO\n....\n...."),
        ("hackenbush", "ground-1\n0-2"),
        ("hackenbush", "O-1\n0-2"),
        ("nim", "heaps: 5 4\n3"),
        ("nim", "\"1,234\"\n3"),
        ("nim", "1,000\n3"),
        ("hackenbush", "(-1,0)\n"),
    ];
    for (game, text) in slips {
        from_file(game, text).assert_error(1, &["line 1"]);
    }
}

#[test]
fn play_goes_on_past_the_limits_of_a_search() {
    let text = nimfield(&words("play cram 10x10 --first machine"), "5,5 5,6\n").results();
    assert!(text.contains("a guess") && text.ends_with("Goodbye.\n"), "{text}");
    let text = nimfield(&words("play cram 10x10 --first human"), "hint\n").results();
    assert!(text.contains("every move loses"), "{text}");
    nimfield(&words("play nim --file -"), "1 2\n").assert_error(1, &["carries the moves"]);
}

#[test]
fn faults_and_budgets_are_named() {
    nimfield(&words("game nim 3 -4"), "").assert_error(1, &["-4", "negative"]);
    nimfield(&words("game hackenbush 0-1 2-3"), "").assert_error(1, &["ground"]);
    nimfield(&words("game cram 7x7 --positions 1000"), "")
        .assert_error(1, &["budget", "--positions"]);
    nimfield(&words("game nim Cargo.toml"), "").assert_error(1, &["use --file"]);
    nimfield(&words("game nim"), "").assert_error(2, &["required"]);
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
        let mut child = start(&words(&format!("play {arguments} --first {first}")));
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
        assert_machine_wins(&format!("cram {board}"), &board.parse::<Cram>().unwrap());
    }
    for rows in [".W..B. W...B.", "..W.B... .W.B...."] {
        assert_machine_wins(&format!("northcott {rows}"), &rows.parse::<Northcott>().unwrap());
    }
    for edges in ["0-1 1-2 2-0 2-3 3-3 3-4", "0-1 0-1 1-2 0-3"] {
        assert_machine_wins(&format!("hackenbush {edges}"), &edges.parse::<Hackenbush>().unwrap());
    }
}

#[test]
fn a_blocked_cell_has_a_sign_that_shells_leave_alone() {
    let analysis = |rows: &str| nimfield(&words(&format!("game cram {rows}")), "").results();
    assert_eq!(analysis("..x X.."), analysis("..# #.."));
    assert!(!nimfield(&words("game --help"), "").results().contains('#'));
}

#[test]
fn a_value_that_javascript_would_round_is_a_string_too() {
    let answer = |heap: &str| nimfield(&["game", "nim", heap, "--json"], "").results();
    let large: Value = serde_json::from_str(&answer("9007199254740993")).unwrap();
    assert_eq!(large["grundy"], 9_007_199_254_740_993_u64);
    assert_eq!(large["grundy_decimal"], "9007199254740993");
    assert!(!answer("9007199254740991").contains("grundy_decimal"));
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
