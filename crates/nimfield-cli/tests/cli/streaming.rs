//! Long inputs and slow inputs.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::run::{Saved, finish, nimfield, start};

/// Sends each line only once the last has been answered.
fn converse(command: &str, exchanges: &[(&str, &str)]) -> Child {
    let mut child = start(&[command]);
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (line, answer) in exchanges {
        child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
        // The limit only turns a hang into a failure.
        assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), *answer);
    }
    child
}

#[test]
fn an_answer_comes_before_the_next_line() {
    let child = converse("mul", &[("6 13\n", "15"), ("4 4\r", "6"), ("\n2 3\n", "1")]);
    finish(child, b"1\n").assert_error(1, &["line 4:"]);
    finish(converse("eval", &[("5\n", "5"), ("w\n", "[w]")]), b"").results();
}

#[test]
fn a_late_error_follows_all_earlier_results_on_any_thread_count() {
    let rows: String = (0..200_000).map(|n| format!("1 {n}\r\n")).collect();
    let products: String = (0..200_000).map(|n| format!("{n}\n")).collect();
    let file = Saved::new("late", format!("{rows}1 x\r\n{rows}"));
    for threads in ["1", "2", "7"] {
        let outcome = nimfield(&["mul", "--threads", threads, "--file", &file.0], "");
        outcome.assert_error(1, &["line 200001:"]);
        assert!(outcome.stdout == products, "{threads} threads");
    }
}

#[test]
fn a_line_may_have_16_mib_and_no_more() {
    let padding = " ".repeat((16 << 20) - 3);
    assert_eq!(nimfield(&["mul"], format!("6 13\n4{padding} 4\n")).results(), "15\n6\n");
    let outcome = nimfield(&["mul"], format!("6 13\n4{padding}  4\n"));
    outcome.assert_error(1, &["line 2:", "16 MiB"]);
    assert_eq!(outcome.stdout, "15\n");
}
