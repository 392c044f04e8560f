//! Results as Markdown.

use super::comparison::{Comparison, Row, Unit};
use super::figure::figure;
use super::markdown::table;
use super::survey::{Case, Findings};

/// Prints what share of the other's time each piece of work takes, and may take. A survey shows its
/// geometric mean, and meets its target only if its worst case does.
pub fn print_targets(rows: &[Row]) {
    let lines = rows.iter().map(|row| {
        let ratio = row.times.map(|times| format!("{}x", figure(times.ratio())));
        let verdict = row.times.zip(row.comparison.at_most).map(|(times, at_most)| {
            let worst = row.findings.as_ref().map_or(times, |findings| findings.worst[0].times);
            let verdict = if worst.ratio() <= at_most { "met" } else { "MISSED" };
            [format!("{}x", figure(at_most)), verdict.into()]
        });
        cells(row)
            .into_iter()
            .chain([ratio.unwrap_or_default()])
            .chain(verdict.unwrap_or_default())
            .collect()
    });
    print!("{}", table(&["Work", "Against", "Time", "Other", "Ratio", "At most", ""], lines));

    for (row, findings) in rows.iter().filter_map(|row| Some((row, row.findings.as_ref()?))) {
        let (Comparison { work, against, .. }, Findings { misses, cases, .. }) =
            (&row.comparison, findings);
        println!("\n{work}, against {against}: {misses} of {cases} cases miss.\n");
        let lines = findings.worst.iter().map(|Case { works: [ours, theirs], times, .. }| {
            vec![
                format!("{} {}/{}, {}", ours.mode, ours.operation, ours.length, ours.element),
                format!("{} {}/{}", theirs.mode, theirs.operation, theirs.length),
                duration(times.ours),
                duration(times.theirs),
                format!("{}x", figure(times.ratio())),
            ]
        });
        print!("{}", table(&["Worst cases", "Against", "Time", "Other", "Ratio"], lines));
    }
}

fn cells(row: &Row) -> [String; 4] {
    let show = |value| match row.unit {
        Unit::NanosecondsPerElement => format!("{} ns", figure(value)),
        Unit::Nanoseconds => duration(value),
        Unit::Bytes => format!("{} MiB", figure(value / f64::from(1 << 20))),
    };
    let [ours, theirs] = match row.times {
        Some(times) => [times.ours, times.theirs].map(show),
        None => [String::new(), "missing".into()],
    };
    let Comparison { work, against, .. } = &row.comparison;
    [work.replace('*', "\\*"), against.replace('*', "\\*"), ours, theirs]
}

fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let (size, unit) = units.into_iter().find(|unit| nanoseconds >= unit.0).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(nanoseconds / size))
}
