//! Checking that the back ends agree on a job, and timing them in turns.
//!
//! Other programs can only lengthen a turn, so a figure is the best of many short ones.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use nimfield::Backend;
use nimfield::bulk::Context;

use super::job::{self, Job, room_for};
use super::run::{Row, Timing};
use super::work::Work;

/// Far shorter than the time that a busy system lets a program run.
const TURN: Duration = Duration::from_micros(150);
const ROUNDS: usize = 64;
/// So many are taken however long they last.
const FEWEST_ROUNDS: usize = 8;
/// While a figure is unsure, the rounds go on for up to so many times as long.
const PATIENCE: usize = 4;
/// A back end whose calls are long gets no more turns after this time.
const BUDGET: Duration = Duration::from_millis(150);

pub fn run(work: Work, backends: &[Backend], threads: u16) -> Result<Row> {
    // Once glibc has freed a large block, it keeps memory between calls. Until then, chance decides
    // whether each call pays for new pages.
    drop(black_box(Vec::<u8>::with_capacity(30 << 20)));
    let label = work.label();
    let timings = job::new(work)
        .and_then(|mut job| race(&mut *job, backends, threads))
        .with_context(|| label.join(", "))?;
    let per_unit =
        |timing: Timing| Timing { nanoseconds: timing.nanoseconds / work.units() as f64, ..timing };
    let names = backends.iter().map(|backend| backend.name());
    Ok(Row::new(label, names.zip(timings.into_iter().map(per_unit))))
}

struct Runner {
    context: Context,
    calls_in_a_turn: u32,
    /// The nanoseconds of one call in each turn.
    turns: Vec<f64>,
    spent: Duration,
}

/// The time of one call on each back end.
fn race(job: &mut dyn Job, backends: &[Backend], threads: u16) -> Result<Vec<Timing>> {
    let result = Context::new(Backend::portable()).run(|| job.result())?;
    let mut expected = room_for(result.len())?;
    expected.extend_from_slice(result);
    let mut runners = Vec::new();
    for &backend in backends {
        let context = Context::new(backend);
        let context = if threads == 1 { context.on_one_thread() } else { context };
        let agrees = context.run(|| job.result().map(|bytes| bytes == expected))?;
        ensure!(agrees, "{backend} and portable give different results");
        runners.push(Runner { context, calls_in_a_turn: 1, turns: vec![], spent: Duration::ZERO });
    }
    for stage in 1..=PATIENCE {
        for _ in 0..ROUNDS {
            for runner in &mut runners {
                if runner.turns.len() < FEWEST_ROUNDS || runner.spent < BUDGET * stage as u32 {
                    runner.take_turn(job, threads)?;
                }
            }
        }
        if runners.iter().all(|runner| !summary(&runner.turns).is_unsure()) {
            break;
        }
    }
    Ok(runners.iter().map(|runner| summary(&runner.turns)).collect())
}

impl Runner {
    /// Turns that prove too short only teach it how many calls fill one.
    fn take_turn(&mut self, job: &mut dyn Job, threads: u16) -> Result<()> {
        let Self { context, calls_in_a_turn: calls, turns, spent } = self;
        let mut drive = |work: &mut dyn FnMut()| {
            loop {
                let time = timed(threads, || (0..*calls).for_each(|_| black_box(&mut *work)()));
                if time >= TURN / 2 {
                    turns.push(time.as_nanos() as f64 / f64::from(*calls));
                    return *spent += time;
                }
                *calls = calls.saturating_mul(if time < TURN / 8 { 4 } else { 2 });
            }
        };
        context.run(|| job.run(&mut drive))
    }
}

/// A long call cannot avoid being descheduled. The clock of its one thread leaves that time out, but
/// on Windows it is too coarse.
fn timed(threads: u16, work: impl FnOnce()) -> Duration {
    let own_start = (cfg!(unix) && threads == 1).then(cpu_time::ThreadTime::now);
    let start = Instant::now();
    work();
    let time = start.elapsed();
    own_start.map_or(time, |start| start.elapsed().min(time))
}

fn summary(turns: &[f64]) -> Timing {
    let mut turns = turns.to_vec();
    turns.sort_by(f64::total_cmp);
    Timing { nanoseconds: turns[0], spread: turns[turns.len() / 4] / turns[0] - 1.0 }
}

#[cfg(test)]
mod tests {
    use super::job::Driver;
    use super::*;

    /// Its result changes with each call.
    struct Unsteady([u8; 1]);

    impl Job for Unsteady {
        fn run(&mut self, _: Driver) -> Result<()> {
            Ok(())
        }

        fn result(&mut self) -> Result<&[u8]> {
            self.0[0] += 1;
            Ok(&self.0)
        }
    }

    #[test]
    fn a_back_end_with_another_result_is_named() {
        let error = race(&mut Unsteady([0]), &[Backend::detect()], 1).err().unwrap().to_string();
        assert_eq!(error, format!("{} and portable give different results", Backend::detect()));
    }

    #[test]
    fn interrupted_turns_change_no_figure_and_a_lone_good_turn_is_unsure() {
        let timing = summary(&[900.0, 10.0, 400.0, 10.1, 70.0, 10.2, 30.0, 3000.0]);
        assert!(timing.nanoseconds == 10.0 && !timing.is_unsure());
        assert!(summary(&[900.0, 10.0, 400.0, 20.0]).is_unsure());
    }
}
