//! Rewriting the performance page and the README's chart, from one run.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::chart;
use super::comparison::{self, Comparison, Row};
use super::contender::Tree;
use super::draw::Draw;
use super::figure::figure;
use super::markdown::table;
use super::rows::{DRAWN, PARTS};
use super::stopwatch::{Stopwatch, Times};
use crate::process::{self, root};

const MACHINE: &str = "**Measured on:** ";

/// The work of each named row, and how the name of its rival starts.
const NAMED: &[[&str; 2]] = &[
    ["slice::mul, Nim64", "Plonky3"],
    ["slice::mul, Gf64", "Plonky3"],
    ["slice::mul, Nim128", "Plonky3 Ghash128"],
    ["slice::add_scaled, Nim64", "gf-complete"],
    ["Nim64 *, chained", "Plonky3"],
    ["Gf128 *, chained", "Plonky3"],
    ["Sumcheck, two tables of 2^20, Gf128", "Plonky3"],
    ["NimfieldNtt, BinaryField64, 2^16 by 16", "Plonky3"],
    ["NimfieldNtt, BinaryField64, 2^10 by 1024", "Plonky3"],
    ["Encode 10 + 4, 64 KiB", "ISA-L"],
    ["Encode 1000 + 200, 4 KiB", "reed"],
    ["Rebuild m of 1000 + 200, 4 KiB", "reed"],
    ["backblaze, encode 10 + 4, 64 KiB", "reed"],
    ["leopard, encode 128 + 128, 1 KiB", "reed"],
    ["zfec from Python, encode 10 + 4, 64 KiB", "zfec"],
    ["Decode a full sketch, u64, capacity 1024", "minisketch"],
    ["BigNimber *, 1024 bits", "nimber"],
    ["Grundy's game to 2^18", "the plain"],
    ["A million products, Nim8", "galois"],
    ["A million products, Nim32", "galois"],
    ["A million products, Nim64, a * b", "bulk"],
    ["a * b, Nim64, 16", "NumPy"],
    ["slice.mul, Nim64, 4096", "portable"],
    ["nimfield mul, a million pairs", "LC_ALL"],
];

/// The run of `nimfield bench` that the page shows.
const OWN: &str = "bench --operation mul,fft,encode --type Nim8,Nim64,Gf64";

pub fn rewrite(stopwatch: &mut Stopwatch, seed: u64, machine: &str) -> Result<()> {
    let program = Tree::Current.build_cli()?;
    let mut all = Vec::from_iter(PARTS.iter().flat_map(|part| (part.rows)(&mut Draw::new(seed))));
    let mut comparisons = (DRAWN.rows)(&mut Draw::new(seed));
    for [work, against] in NAMED {
        let at = all.iter().position(|row| row.work == *work && row.against.starts_with(against));
        comparisons.push(all.remove(at.with_context(|| format!("no row is called {work:?}"))?));
    }
    let (mut drawn, mut named, mut dots) = (Vec::new(), Vec::new(), Vec::new());
    let rows = comparison::measure(stopwatch, comparisons)?;
    for Row { comparison: Comparison { work, against, .. }, times, findings, .. } in rows {
        let times = times.with_context(|| format!("the page needs {against}"))?;
        let mut cells = vec![work.replace('*', "\\*"), against.clone(), speedup(times)];
        let Some(worst) = findings.as_ref().map(|findings| &findings.worst[0]) else {
            named.push(cells);
            continue;
        };
        let [ours, _] = worst.works;
        let shape = format!("{}, {}", ours.element.trim_end_matches("-cold"), ours.length);
        cells.extend([speedup(worst.times), shape]);
        drawn.push(cells);
        let peer = against.split([' ', ',']).next().unwrap_or_default();
        dots.push((
            format!("{work}: {peer}"),
            vec![1.0 / times.ratio(), 1.0 / worst.times.ratio()],
        ));
    }
    let own = process::read(Command::new(program).args(OWN.split(' ')))?;
    let own = own.split("\n\n").nth(1).context("`nimfield bench` printed no table")?;
    let own = String::from_iter(own.lines().map(|line| format!("    {line}\n")));

    let path = root().join("docs/performance.md");
    let mut page = fs::read_to_string(&path)?;
    for (heading, prefix, new) in [
        ("# Performance", MACHINE, format!("{MACHINE}{machine}, with the seed {seed}.\n")),
        ("## Drawn shapes", "|", table(&["Job", "Peer", "Mean", "Worst", "At"], drawn.into_iter())),
        ("## Named cases", "|", table(&["Work", "Against", "Speed-up"], named.into_iter())),
        ("## Back ends", "    ", own),
    ] {
        page = replace(&page, heading, prefix, &new)?;
    }
    let subtitle = format!("Shapes drawn at random, on one thread of an {machine}");
    let svg = chart::draw(["Times as fast as the peer", &subtitle], &["mean", "worst"], &dots)?;
    fs::write(root().join("docs/peers.svg"), svg)?;
    Ok(fs::write(path, page)?)
}

fn speedup(times: Times) -> String {
    format!("{}x", figure(1.0 / times.ratio()))
}

/// Puts `new` in place of the first run of lines under `heading` that begin with `prefix`.
fn replace(page: &str, heading: &str, prefix: &str, new: &str) -> Result<String> {
    let mut lines = Vec::from_iter(page.split_inclusive('\n'));
    let below =
        lines.iter().position(|line| line.trim_end() == heading).map_or(lines.len(), |at| at + 1);
    let is_prose = |line: &&&str| !line.starts_with(prefix) && !line.starts_with('#');
    let start = below + lines[below..].iter().take_while(is_prose).count();
    let len = lines[start..].iter().take_while(|line| line.starts_with(prefix)).count();
    ensure!(len > 0, "the page has no line that begins with {prefix:?} under {heading:?}");
    lines.splice(start..start + len, [new]);
    Ok(lines.concat())
}

#[test]
fn only_the_table_under_the_heading_is_replaced() {
    let page = "## A\n| a |\n## B\n\nText\n| b |\n| c |\n\n| d |\n";
    let expected = "## A\n| a |\n## B\n\nText\n| new |\n\n| d |\n";
    assert_eq!(replace(page, "## B", "|", "| new |\n").unwrap(), expected);
    assert!(replace("## A\n## B\n| b |\n", "## A", "|", "").is_err());
    assert!(replace(page, "## C", "|", "").is_err());
}
