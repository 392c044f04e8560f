//! Rewriting the performance page and the README's chart, from one run.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::comparison::{self, Comparison, Place, Row};
use super::contender::Tree;
use super::draw::Draw;
use super::rows::PARTS;
use super::stopwatch::Stopwatch;
use super::{chart, tables};
use crate::process::{self, root};

const MACHINE: &str = "**Measured on:** ";

/// The tables that `nimfield bench` makes, each under its heading. `FASTEST` stands for a back end.
const OWN_TABLES: [(&str, &str); 3] = [
    (
        "Back ends",
        "--operation mul,add_scaled,dot,invert,fft,encode,matrix_mul --type Nim8,Nim64,Nim128,Gf64",
    ),
    (
        "Short and long slices",
        "--operation add,mul --type Nim64,Gf64 --length 16,4096,16777216 --backend FASTEST",
    ),
    (
        "Two threads",
        "--operation add,mul --type Nim64,Gf64 --length 16777216 --backend FASTEST --threads 2",
    ),
];

pub fn rewrite(stopwatch: &mut Stopwatch, seed: u64, machine: &str, backend: &str) -> Result<()> {
    let (program, mut new_tables, mut bars) = (Tree::Current.build_cli()?, Vec::new(), Vec::new());
    for (heading, rows) in PARTS.iter().filter_map(|part| Some((part.heading?, part.rows))) {
        let mut comparisons = rows(&mut Draw::new(seed));
        comparisons.retain(|row| row.place >= Place::Page);
        let rows = comparison::measure(stopwatch, comparisons)?;
        for Row { comparison: Comparison { work, against, place, .. }, times, .. } in &rows {
            let speedup = 1.0 / times.with_context(|| format!("the page needs {against}"))?.ratio();
            bars.extend(
                (*place == Place::Chart).then(|| (format!("{work}: {against}"), vec![speedup])),
            );
        }
        new_tables.push((heading, tables::speedups(&rows)));
    }
    for (heading, arguments) in OWN_TABLES {
        let arguments = arguments.replace("FASTEST", backend);
        let text = process::read(Command::new(&program).arg("bench").args(arguments.split(' ')))?;
        new_tables.push((heading, text[text.find('|').context("no table")?..].into()));
    }

    let path = root().join("docs/performance.md");
    let mut page = replace(
        &fs::read_to_string(&path)?,
        "# Performance",
        MACHINE,
        &format!("{MACHINE}{machine}.\n"),
    )?;
    for (heading, table) in new_tables {
        page = replace(&page, &format!("## {heading}"), "|", &table)?;
    }
    let subtitle = format!("One thread of an {machine}");
    let svg = chart::draw(["Times as fast as the peer", &subtitle], &["nimfield"], &bars)?;
    fs::write(root().join("docs/peers.svg"), svg)?;
    Ok(fs::write(path, page)?)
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
