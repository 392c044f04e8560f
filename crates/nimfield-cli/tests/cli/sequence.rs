//! `sequence`.

use std::fs;
use std::io::{BufRead, BufReader, Cursor};

use serde_json::{Value, json};

use crate::run::{Outcome, nimfield, start, words};

/// OEIS A002186, a digit for each heap.
const KAYLES: &str = "01231432142641271432146741285472186741231472182741\
                      28147214274128147218674128147218274128147218274128";
/// OEIS A002187.
const DAWSONS_CHESS: &str = "01120311033224052233011302110452740112031103322445\
                             52330113021104537481120311033224455933011302110453";

fn sequence(arguments: &str) -> Outcome {
    nimfield(&words(&format!("sequence {arguments}")), "")
}

fn object(arguments: &str) -> Value {
    serde_json::from_str(&sequence(&format!("{arguments} --format json")).results()).unwrap()
}

fn lines(digits: &str) -> String {
    digits.chars().flat_map(|digit| [digit, '\n']).collect()
}

#[test]
fn kayles_and_dawsons_chess_have_their_published_values_and_periods() {
    for (code, values, note) in [
        ("0.77", KAYLES, "note: proved period 12, with preperiod 71\n"),
        ("0.137", DAWSONS_CHESS, "note: proved period 34, with preperiod 52\n"),
    ] {
        let outcome = sequence(&format!("octal {code} --count 100"));
        assert_eq!((outcome.status, outcome.stdout), (Some(0), lines(values)));
        assert_eq!(outcome.stderr, note);
    }
}

#[test]
fn grundys_game_has_values_and_never_a_period() {
    assert_eq!(sequence("grundy --count 14").results(), lines("00010210210213"));
    assert_eq!(object("grundy")["period"], Value::Null);
    sequence("grundy --period").assert_error(2, &["Grundy's game", "--period"]);
}

#[test]
fn a_far_period_is_reported_only_once_it_is_proved() {
    assert_eq!(object("octal 0.16 --positions 200000")["period"], Value::Null);
    let proved = object("octal 0.16 --period --count 0");
    assert_eq!([&proved["period"], &proved["preperiod"]], [149_459, 105_351]);
    sequence("octal 0.16 --period --positions 200000")
        .assert_error(1, &["prove no period", "200000 positions", "--positions"]);
}

#[test]
fn every_format_holds_the_same_values() {
    assert_eq!(
        object("subtract 1,3,4 --count 8"),
        json!({
            "game": "Subtraction game 1,3,4",
            "period": 7,
            "preperiod": 0,
            "values": [0, 1, 0, 1, 2, 3, 2, 0],
        })
    );
    assert_eq!(sequence("subtract 1 -n 2 --format csv").stdout, "heap,value\n0,0\n1,1\n");
    assert_eq!(
        sequence("subtract 1 -n 2 --format tsv --hex").stdout,
        "heap\tvalue\n0\t0x0\n1\t0x1\n"
    );
    assert_eq!(sequence("grundy --json").results(), sequence("grundy --format json").results());
}

#[test]
fn values_streamed_in_stages_are_those_written_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grundy.csv");
    nimfield(&["sequence", "grundy", "-n", "20000", "-o", path.to_str().unwrap()], "").results();
    let streamed = sequence("grundy -n 20000 --format csv").results();
    assert_eq!(streamed.lines().count(), 20_001);
    assert!(streamed == fs::read_to_string(path).unwrap());
}

#[test]
fn a_spent_budget_leaves_the_lines_so_far_but_no_half_of_an_object() {
    let outcome = sequence("grundy -n 20000 --positions 100000");
    let found = format!("only {} of the 20000", outcome.stdout.lines().count());
    outcome.assert_error(1, &[&found, "--positions"]);
    let outcome = sequence("grundy -n 20000 --positions 100000 --json");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), ""));
}

#[test]
fn a_closed_pipe_ends_a_long_sequence_quietly() {
    for arguments in ["octal 0.77 -n 18446744073709551615", "grundy -n 100000000"] {
        let mut child = start(&words(&format!("sequence {arguments}")));
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((first.as_str(), output.status.code()), ("0", Some(0)));
        assert_eq!(output.stderr, b"");
    }
}

#[test]
fn a_plot_has_a_dot_for_each_heap_at_the_height_of_its_value() {
    let output = start(&words("sequence octal 0.77 -n 11 --png -")).wait_with_output().unwrap();
    let mut reader = png::Decoder::new(Cursor::new(output.stdout)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().line_size;
    // Text and axes are the brightest, and a dot is 7 pixels square. The key lies above row 40.
    let is_dot = |index: usize| !matches!(pixels[index], 0 | 255);
    let corners = (40 * width..pixels.len())
        .filter(|&index| is_dot(index) && !is_dot(index - 1) && !is_dot(index - width));
    let mut dots = Vec::from_iter(corners.map(|index| (index % width, index / width)));
    dots.sort_unstable();
    let values = dots.iter().map(|(_, y)| ((dots[0].1 - y) / 125).to_string());
    assert_eq!(String::from_iter(values), KAYLES[..11]);
}

#[test]
fn bad_rules_and_calls_are_named() {
    sequence("octal 0.78").assert_error(1, &["\"0.78\"", "'8'"]);
    sequence("subtract 0,1").assert_error(1, &["cannot hold 0"]);
    sequence("octal").assert_error(2, &["code"]);
    sequence("grundy 20").assert_error(2, &["--count"]);
    sequence("grundy -n 1000000000000").assert_error(1, &["out of reach", "--memory"]);
    sequence("grundy -o plot.svg").assert_error(2, &[".svg"]);
    for count in [0, 100_000_001] {
        sequence(&format!("octal 0.77 --png - -n {count}")).assert_error(2, &["1 to 100000000"]);
    }
}

#[test]
fn a_budget_too_small_for_a_period_names_only_the_flag_that_raises_it() {
    for (flag, limit) in [("--memory", 1), ("--positions", 100_000)] {
        let outcome = sequence(&format!("octal 0.104 --period {flag} {limit}"));
        outcome.assert_error(1, &["prove no period", &format!("{flag} raises it")]);
        assert!(!outcome.stderr.contains("Budget"), "{}", outcome.stderr);
    }
}
