//! Finding the worst among many races.
//!
//! Among so many quick measurements the worst is mostly noise, so suspects are timed again.

use anyhow::Result;

use super::progress::progress;
use super::stopwatch::{Effort, Stopwatch, Times, Work};

/// How many of the worst cases are reported.
const SHOWN: usize = 5;
const EFFORTS: [Effort; 4] = [Effort::GLANCE, Effort::SECOND_LOOK, Effort::SURVEY, Effort::CAREFUL];

/// In each list, the first call races the fastest of the others.
pub type Survey<'a> = Vec<Vec<Work<'a>>>;

pub struct Findings<'a> {
    pub cases: usize,
    pub misses: usize,
    /// The geometric means.
    pub mean: Times,
    /// The worst comes first.
    pub worst: Vec<Case<'a>>,
}

pub struct Case<'a> {
    pub works: [Work<'a>; 2],
    /// Nanoseconds per call.
    pub times: Times,
    /// Which of [`EFFORTS`] gave the times.
    effort: usize,
}

impl<'a> Case<'a> {
    /// The first of `works` against the fastest of the others.
    fn new(works: &[Work<'a>], times: &[f64]) -> Option<Self> {
        let best = (1..works.len()).min_by(|&i, &j| times[i].total_cmp(&times[j]))?;
        let times = Times { ours: times[0], theirs: times[best] };
        Some(Self { works: [works[0], works[best]], times, effort: 0 })
    }

    fn look_closer(&mut self, stopwatch: &mut Stopwatch) -> Result<()> {
        self.effort += 1;
        let times = stopwatch.compare_calls(&self.works, EFFORTS[self.effort])?;
        self.times = Times { ours: times[0], theirs: times[1] };
        Ok(())
    }
}

impl<'a> Findings<'a> {
    /// A case misses if it takes more than `at_most` times as long as its rival.
    pub fn of(survey: &Survey<'a>, stopwatch: &mut Stopwatch, at_most: f64) -> Result<Self> {
        let mut cases = Vec::new();
        for works in progress("survey", survey.iter()) {
            cases.extend(Case::new(works, &stopwatch.compare_calls(works, EFFORTS[0])?));
        }
        let misses = |case: &Case| case.times.ratio() > at_most;
        let suspects = Vec::from_iter(cases.iter_mut().filter(|case| misses(case)));
        for case in progress("suspects", suspects.into_iter()) {
            case.look_closer(stopwatch)?;
        }
        // A closer look may clear a case, and so bring up another that has had none.
        loop {
            cases.sort_by(|a, b| b.times.ratio().total_cmp(&a.times.ratio()));
            match cases.iter_mut().take(SHOWN).find(|case| case.effort + 1 < EFFORTS.len()) {
                Some(case) => case.look_closer(stopwatch)?,
                None => break,
            }
        }
        let mean = |time: fn(&Case) -> f64| {
            (cases.iter().map(|case| time(case).ln()).sum::<f64>() / cases.len() as f64).exp()
        };
        Ok(Findings {
            mean: Times { ours: mean(|it| it.times.ours), theirs: mean(|it| it.times.theirs) },
            cases: cases.len(),
            misses: cases.iter().filter(|case| misses(case)).count(),
            worst: cases.into_iter().take(SHOWN).collect(),
        })
    }
}
