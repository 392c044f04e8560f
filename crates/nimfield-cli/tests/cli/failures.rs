//! Every command on a full disk and a closed pipe, and every reader on a missing or binary file.

use std::io;
use std::process::Stdio;

use crate::run::{Outcome, Saved, finish, nimfield, start_writing_to};

const WRITERS: [&str; 15] = [
    "--help",
    "--version",
    "mul 6 13",
    "mul --file ROWS",
    "add --file ROWS",
    "dot --file ROWS",
    "eval 6*13",
    "table mul",
    "table mul --format csv",
    "table mul --format png",
    "game nim 3 4 5",
    "game nim 3 4 5 --json",
    "play nim 3 4 5",
    "backends",
    "completions bash",
];

const READERS: [&str; 9] = [
    "mul",
    "add",
    "dot",
    "game nim",
    "game cram",
    "game northcott",
    "game hackenbush",
    "game corners",
    "play nim",
];

fn write_to(out: impl Into<Stdio>, call: &str, rows: &Saved) -> Outcome {
    let args = Vec::from_iter(call.split(' ').map(|arg| if arg == "ROWS" { &rows.0 } else { arg }));
    finish(start_writing_to(out, &args), b"")
}

fn read_from(path: &str, call: &str) -> Outcome {
    nimfield(&Vec::from_iter(call.split(' ').chain(["--file", path])), "")
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let rows = Saved::new("closed", "6 13\n".repeat(100_000));
    for call in WRITERS {
        let (_, writer) = io::pipe().unwrap();
        let outcome = write_to(writer, call, &rows);
        assert_eq!(outcome.status, Some(0), "{call}");
        assert!(outcome.stderr.lines().all(|line| line.starts_with("note:")), "{call}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_that_does_not_blame_the_input() {
    let rows = Saved::new("full", "6 13\n");
    for call in WRITERS {
        let disk = std::fs::File::options().write(true).open("/dev/full").unwrap();
        write_to(disk, call, &rows).assert_error(1, &["error: cannot write", "No space left"]);
    }
    nimfield(&["table", "mul", "--png", "/dev/full"], "").assert_error(1, &["/dev/full", "space"]);
}

#[test]
fn a_missing_file_or_a_folder_is_an_error_that_names_it() {
    for call in READERS {
        read_from("no-such-file", call).assert_error(1, &["no-such-file", "cannot open"]);
        read_from("tests", call).assert_error(1, &["\"tests\"", "cannot"]);
    }
}

#[test]
fn a_binary_file_is_an_error_that_prints_none_of_its_control_bytes() {
    let picture = Saved::new("binary", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x1b[2J\xff\xfe\0");
    for call in READERS {
        let outcome = read_from(&picture.0, call);
        outcome.assert_error(1, &[&picture.0, "line "]);
        assert_eq!(outcome.stdout, "", "{call}");
        assert!(!outcome.stderr.contains(|c: char| c.is_control() && c != '\n'), "{call}");
    }
}

#[test]
fn rows_are_answered_where_no_thread_can_start() {
    let rows = Saved::new("threadless", "6 13\n".repeat(200_000));
    for options in [&[][..], &["--threads", "4"]] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_nimfield"));
        command.args(["mul", "--file", &rows.0]).args(options);
        let output = command.env("RUST_MIN_STACK", "200000000000000").output().unwrap();
        assert!(output.status.success() && output.stdout == b"15\n".repeat(200_000));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_search_that_the_system_has_no_memory_for_names_the_option() {
    let far = u64::MAX;
    for call in [
        format!("game corners {far},{far} --misere"),
        "game cram 1000x1000 --misere".into(),
        "game wythoff 20000 20000 --value --positions 1000000000000".into(),
    ] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("ulimit -v 100000; exec \"$0\" {call}")]);
        shell.arg(env!("CARGO_BIN_EXE_nimfield"));
        let child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        finish(child.spawn().unwrap(), b"").assert_error(1, &["ran out of memory", "--memory"]);
    }
}
