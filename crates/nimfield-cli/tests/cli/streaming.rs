//! Long inputs and slow inputs.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::run::{Saved, finish, nimfield, start};

#[test]
fn an_answer_comes_before_the_next_row() {
    let mut child = start(&["mul"]);
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (row, product) in [("6 13\n", "15"), ("4 4\r", "6"), ("\n2 3\n", "1")] {
        child.stdin.as_mut().unwrap().write_all(row.as_bytes()).unwrap();
        // The limit only turns a hang into a failure.
        assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), product);
    }
    finish(child, b"1\n").assert_error(1, &["line 4:"]);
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
