//! Timing whole programs: the command line, and the compiler.

use std::fmt::Write;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use super::contender::{Tree, bench_directory};
use super::statistics::typical;
use crate::process::{self, cargo, scratch};

/// The least that a user might ask for.
const DEPENDENT: &str = "use nimfield::{Nim64, slice};

fn main() {
    let xs = vec![Nim64::new(6); std::env::args().count()];
    let mut out = xs.clone();
    slice::mul(&mut out, &xs, &xs);
    println!(\"{}\", out[0]);
}
";

pub fn text_against_wc() -> Result<Vec<f64>> {
    let mut wc = Command::new("wc");
    wc.env("LC_ALL", "C").arg("-w");
    text([multiply_file(Tree::Current)?, wc])
}

pub fn text_against_release() -> Result<Vec<f64>> {
    text([multiply_file(Tree::Current)?, multiply_file(Tree::Release)?])
}

fn multiply_file(tree: Tree) -> Result<Command> {
    let mut command = Command::new(tree.build_cli()?);
    command.args(["mul", "--threads", "1", "--file"]);
    Ok(command)
}

/// Nanoseconds per pair of numbers, from a file to a file.
fn text(mut commands: [Command; 2]) -> Result<Vec<f64>> {
    const PAIRS: u64 = 1_000_000;
    let (input, output) =
        (bench_directory()?.join("pairs.txt"), bench_directory()?.join("products.txt"));
    let random = |seed: u64| BuildHasherDefault::<DefaultHasher>::default().hash_one(seed);
    let mut pairs = String::new();
    for i in 0..PAIRS {
        writeln!(pairs, "{} {}", random(2 * i), random(2 * i + 1))?;
    }
    fs::write(&input, pairs)?;
    for command in &mut commands {
        command.arg(&input);
    }

    let mut samples = vec![Vec::new(); 9];
    for round in &mut samples {
        for command in &mut commands {
            round.push(nanoseconds(command.stdout(File::create(&output)?))? / PAIRS as f64);
        }
    }
    Ok(typical(&samples))
}

/// The nanoseconds of `game cram 5x8` with `flags`, on this checkout and on version 0.1.0.
pub fn cram(flags: &[&str]) -> Result<Vec<f64>> {
    let programs = [Tree::Current.build_cli()?, Tree::First.build_cli()?];
    let time = |program| {
        let mut command = Command::new(program);
        nanoseconds(command.args(["game", "cram", "5x8"]).args(flags).stdout(Stdio::null()))
    };
    let rounds = (0..3).map(|_| programs.iter().map(time).collect());
    Ok(typical(&rounds.collect::<Result<Vec<_>>>()?))
}

/// The CPU nanoseconds of one cold build of a dependent crate, on this checkout and on the release.
pub fn cold_builds(arguments: &str) -> Result<Vec<f64>> {
    both_trees(|tree| Ok(cold_build(tree, arguments)?.0))
}

/// The bytes of its stripped release build.
pub fn program_sizes() -> Result<Vec<f64>> {
    both_trees(|tree| {
        let (_, folder) = cold_build(tree, "--release --config profile.release.strip=true")?;
        Ok(fs::metadata(folder.join("target/release/dependent"))?.len() as f64)
    })
}

fn both_trees(measure: impl Fn(Tree) -> Result<f64>) -> Result<Vec<f64>> {
    [Tree::Current, Tree::Release].into_iter().map(measure).collect()
}

fn cold_build(tree: Tree, arguments: &str) -> Result<(f64, PathBuf)> {
    let (folder, sources) = (scratch("dependent")?, tree.sources()?);
    let manifest = format!(
        "[workspace]\n[package]\nname = 'dependent'\nedition = '2024'\n\
         [dependencies]\nnimfield.path = {:?}\n",
        sources.join("crates/nimfield")
    );
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(sources.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    fs::create_dir(folder.join("src"))?;
    fs::write(folder.join("src/main.rs"), DEPENDENT)?;
    process::read(cargo("fetch --quiet").current_dir(&folder))?;
    // Bash's `time` prints the user and system seconds of cargo and of all its children.
    let script = format!("TIMEFORMAT='%U %S'; {{ time cargo build -q {arguments}; }} 2>&1");
    let mut build = Command::new("bash");
    build.args(["-c", &script]).current_dir(&folder).env("CARGO_TARGET_DIR", "target");
    // Cargo builds a crate from a registry, as a user would have it, without increments.
    let output = process::read(build.env("CARGO_INCREMENTAL", "0").env("LC_ALL", "C"))?;
    let seconds = output.split_whitespace().rev().take(2).map(str::parse::<f64>);
    Ok((1e9 * seconds.sum::<Result<f64, _>>()?, folder))
}

fn nanoseconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(start.elapsed().as_nanos() as f64)
}
