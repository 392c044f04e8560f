//! A search's real memory, as Linux counts it.

#![cfg(target_os = "linux")]

use std::env;
use std::process::Command;

use nimfield_games::{AnyGame, Budget, Game, GameError};

fn peak_resident_bytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim().trim_end_matches(" kB").parse::<usize>().unwrap() << 10
}

#[test]
fn a_misere_search_stays_within_a_tenth_of_its_memory_budget() {
    const BUDGET: usize = 32 << 20;
    if let Ok(position) = env::var("POSITION") {
        let game: AnyGame = format!("{position} --misere").parse().unwrap();
        let before = peak_resident_bytes();
        let outcome = game.analyse(&Budget::default().with_memory(BUDGET));
        assert_eq!(outcome.err(), Some(GameError::OutOfMemory(BUDGET)));
        let used = peak_resident_bytes() - before;
        return assert!(used <= BUDGET + BUDGET / 10, "it took {used} bytes");
    }
    let cycle = String::from_iter((0..5000).map(|i| format!(" {i}-{}", (i + 1) % 5000)));
    let far = u64::MAX;
    let positions = [
        "cram 1000x1000".to_owned(),
        format!("hackenbush{cycle}"),
        format!("corners {far},{far}"),
        format!("wythoff {far} {far}"),
        format!("octal 0.77 {far}"),
        format!("nim {far} 5 + cram 9x9"),
    ];
    // Each search gets a process of its own, so that it finds no memory left by the last.
    for position in positions {
        let run = Command::new(env::current_exe().unwrap()).env("POSITION", &position).output();
        let report = String::from_utf8(run.unwrap().stdout).unwrap();
        assert!(report.contains("ok. 1 passed"), "{position:.30}: {report}");
    }
}
