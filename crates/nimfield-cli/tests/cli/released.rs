//! What the released binary printed and drew, which scripts may rely on.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::run::{Outcome, finish, start};

/// One command of the transcript, whose first lines explain the format.
struct Recording<'a> {
    command: &'a str,
    stdout: &'a str,
    status: i32,
    is_excerpt: bool,
}

impl<'a> Recording<'a> {
    fn parse(text: &'a str) -> Self {
        let (command, rest) = text.split_once('\n').unwrap();
        let (stdout, rest) = rest.split_once("[status ").unwrap();
        let (ending, _) = rest.split_once(']').unwrap();
        let status = ending.trim_end_matches(", excerpt");
        Self { command, stdout, status: status.parse().unwrap(), is_excerpt: status != ending }
    }

    fn allows(&self, stdout: &str) -> bool {
        if self.is_excerpt {
            // A prompt may stand before a line, since the answers to it are not echoed.
            let mut lines = stdout.lines();
            return self.stdout.lines().all(|old| lines.any(|new| new.ends_with(old)));
        }
        match (serde_json::from_str(self.stdout), serde_json::from_str(stdout)) {
            (Ok(old @ Value::Object(_)), Ok(new)) => {
                keeps_fields(&old, &new) && stdout.lines().count() == self.stdout.lines().count()
            }
            _ => stdout == self.stdout,
        }
    }
}

/// Whether `new` is `old`, but for fields added to its objects.
fn keeps_fields(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| keeps_fields(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps_fields(old, new))
        }
        _ => old == new,
    }
}

/// Does what a shell in `folder` would, for the few forms that the transcript uses.
fn replay(command: &str, folder: &Path) -> Outcome {
    let nimfield = |arguments: &[&str], input: &[u8]| {
        let mut binary = Command::new(env!("CARGO_BIN_EXE_nimfield"));
        binary.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        finish(binary.args(arguments).current_dir(folder).spawn().unwrap(), input)
    };
    let words = shlex::split(command).unwrap();
    match &Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["printf", input, "|", "nimfield", arguments @ ..] => nimfield(arguments, &printf(input)),
        ["printf", contents, ">", file, "&&", "nimfield", arguments @ ..] => {
            fs::write(folder.join(file), printf(contents)).unwrap();
            nimfield(arguments, b"")
        }
        ["nimfield", arguments @ .., "&&", "cat", file] => {
            let mut outcome = nimfield(arguments, b"");
            outcome.stdout += &fs::read_to_string(folder.join(file)).unwrap_or_default();
            outcome
        }
        ["nimfield", arguments @ ..] => nimfield(arguments, b""),
        _ => panic!("cannot run {command}"),
    }
}

fn printf(format: &str) -> Vec<u8> {
    let mut pieces = format.split('\\');
    let mut bytes = Vec::from(pieces.next().unwrap());
    for piece in pieces {
        let (byte, rest) = match piece.split_at(1) {
            ("n", rest) => (b'\n', rest),
            ("r", rest) => (b'\r', rest),
            ("t", rest) => (b'\t', rest),
            ("x", rest) => (u8::from_str_radix(&rest[..2], 16).unwrap(), &rest[2..]),
            _ => panic!("unknown escape in {format}"),
        };
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    bytes
}

#[test]
fn every_recorded_command_prints_what_the_release_did() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let transcript = include_str!("released/transcript.txt");
    let recordings = Vec::from_iter(transcript.split("\n$ ").skip(1).map(Recording::parse));
    assert!(recordings.len() >= 150);
    let mut changes = String::new();
    for recording @ Recording { command, stdout, status, .. } in &recordings {
        let now = replay(command, &folder);
        if now.status != Some(*status) || !recording.allows(&now.stdout) {
            changes += &format!("\n$ {command}\nwas: {stdout:?}, status {status}\nnow: {now:?}\n");
        }
    }
    fs::remove_dir_all(folder).unwrap();
    assert!(changes.is_empty(), "{changes}");
}

/// The size and the colours, which do not depend on how the file is compressed.
fn decode(file: &[u8]) -> ((u32, u32), Vec<u8>) {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    (reader.info().size(), pixels)
}

#[test]
fn pictures_have_the_pixels_that_the_release_drew() {
    for (command, released) in [
        ("table mul --png -", &include_bytes!("released/mul.png")[..]),
        ("table powers --size 8 --format png", include_bytes!("released/powers.png")),
        ("table add --size 4 --bit-planes --png -", include_bytes!("released/bit-planes.png")),
    ] {
        let output = start(&Vec::from_iter(command.split(' '))).wait_with_output().unwrap();
        assert!(output.status.success(), "{command}");
        assert!(decode(&output.stdout) == decode(released), "{command} draws another picture");
    }
}
