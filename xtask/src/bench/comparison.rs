//! One piece of work beside another: what a row asks for, and what it measured.

use anyhow::Result;

use super::contender::Contender;
use super::programs;
use super::progress::progress;
use super::stopwatch::{Effort, Stopwatch, Times, Work};
use super::survey::{Findings, Survey};

pub struct Comparison<'a> {
    pub work: String,
    pub against: String,
    /// The greatest acceptable ratio of our time to theirs.
    pub at_most: Option<f64>,
    pub method: Method<'a>,
}

impl<'a> Comparison<'a> {
    pub fn new(work: impl Into<String>, against: impl Into<String>, method: Method<'a>) -> Self {
        Self { work: work.into(), against: against.into(), at_most: None, method }
    }

    pub fn at_most(self, ratio: f64) -> Self {
        Self { at_most: Some(ratio), ..self }
    }
}

pub enum Method<'a> {
    /// Our work, then theirs, per element. Of several ways to call a peer, the fastest counts.
    Race(Vec<Work<'a>>),
    /// One call of our work, then `calls` calls of the fastest of theirs.
    Calls { works: Vec<Work<'a>>, calls: usize },
    /// Our work, then two limits to its speed, per element. The slower counts.
    Floor(Vec<Work<'a>>),
    /// The mean and the worst of many races.
    Survey(Survey<'a>),
    /// The command line against `wc -w`.
    TextAgainstWc,
    /// The command line against the release's.
    TextAgainstRelease,
    /// `game cram 5x8` with these flags, against version 0.1.0.
    Cram(&'static [&'static str]),
    /// The CPU time of a cold build of the least program with these arguments, against the release.
    ColdBuild(&'static str),
    /// The stripped size of that program.
    ProgramSize,
}

impl Method<'_> {
    /// Work that names every contender that this needs.
    fn works(&self) -> &[Work<'_>] {
        match self {
            Self::Race(works) | Self::Floor(works) => works,
            Self::Calls { works, .. } => works,
            Self::Survey(survey) => &survey[0],
            _ => &[],
        }
    }
}

/// A comparison, once it is measured.
pub struct Row<'a> {
    pub comparison: Comparison<'a>,
    pub unit: Unit,
    /// Absent if the peer is.
    pub times: Option<Times>,
    pub findings: Option<Findings<'a>>,
}

#[derive(Clone, Copy)]
pub enum Unit {
    NanosecondsPerElement,
    Nanoseconds,
    Bytes,
}

/// A row whose C++ peer cannot be built gets no times.
pub fn measure<'a>(
    stopwatch: &mut Stopwatch,
    comparisons: Vec<Comparison<'a>>,
) -> Result<Vec<Row<'a>>> {
    // Build everything first, so that no compiler runs between two measurements.
    let mut missing = Vec::new();
    let works = Vec::from_iter(comparisons.iter().flat_map(|row| row.method.works()));
    for &Work { contender, .. } in progress("building", works.into_iter()) {
        if !missing.contains(&contender)
            && let Err(error) = stopwatch.prepare(contender)
        {
            let Contender::Native(peer) = contender else { return Err(error) };
            eprintln!("cannot build {}: {error}", peer.source);
            missing.push(contender);
        }
    }
    let rows = progress("measuring", comparisons.into_iter()).map(|comparison| {
        let is_missing = comparison.method.works().iter().any(|it| missing.contains(&it.contender));
        let mut row = Row { comparison, unit: Unit::Nanoseconds, times: None, findings: None };
        if !is_missing {
            row.comparison.against += &native_build(stopwatch, row.comparison.method.works())?;
            fill(&mut row, stopwatch)?;
        }
        Ok(row)
    });
    rows.collect()
}

/// Which build of a C++ peer is raced, since builds differ severalfold in speed.
fn native_build(stopwatch: &mut Stopwatch, works: &[Work]) -> Result<String> {
    let Some(contender @ Contender::Native(peer)) = works.last().map(|work| work.contender) else {
        return Ok(String::new());
    };
    let origin = if peer.prefix().is_some() { "" } else { ", system's build" };
    let description = stopwatch.prepare(contender)?.describe()?;
    Ok(format!(" {description}").trim_end().to_owned() + origin)
}

fn fill(row: &mut Row, stopwatch: &mut Stopwatch) -> Result<()> {
    let (unit, times) = match &row.comparison.method {
        Method::Race(works) => {
            (Unit::NanosecondsPerElement, stopwatch.compare(works, Effort::CAREFUL)?)
        }
        Method::Calls { works, calls } => {
            let times = stopwatch.compare_calls(works, Effort::CAREFUL)?;
            (Unit::Nanoseconds, vec![times[0], Times::new(&times).theirs * *calls as f64])
        }
        Method::Floor(works) => {
            let times = stopwatch.compare(works, Effort::CAREFUL)?;
            (Unit::NanosecondsPerElement, vec![times[0], times[1].max(times[2])])
        }
        Method::Survey(survey) => {
            let findings = Findings::of(survey, stopwatch, row.comparison.at_most.unwrap_or(1.0))?;
            let Times { ours, theirs } = row.findings.insert(findings).mean;
            (Unit::Nanoseconds, vec![ours, theirs])
        }
        Method::TextAgainstWc => (Unit::NanosecondsPerElement, programs::text_against_wc()?),
        Method::TextAgainstRelease => {
            (Unit::NanosecondsPerElement, programs::text_against_release()?)
        }
        Method::Cram(flags) => (Unit::Nanoseconds, programs::cram(flags)?),
        Method::ColdBuild(arguments) => (Unit::Nanoseconds, programs::cold_builds(arguments)?),
        Method::ProgramSize => (Unit::Bytes, programs::program_sizes()?),
    };
    (row.unit, row.times) = (unit, Some(Times::new(&times)));
    Ok(())
}
