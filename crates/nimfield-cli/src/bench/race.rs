//! Checking that the back ends agree on a job, and timing them in turns.

use std::time::Duration;

use anyhow::{Result, ensure};
use nimfield::Backend;
use nimfield::bulk::Context;

use super::job::{Job, room_for};
use super::statistics::typical;

/// Turns are short, so that all back ends meet the same load on the machine.
const TURN: Duration = Duration::from_micros(1500);
const ROUNDS: usize = 7;
/// Calls that are longer than this even out their own noise, and get fewer rounds.
const LONG_CALL: Duration = Duration::from_millis(30);

/// The nanoseconds that each context takes for one unit of the job.
pub fn run(job: &mut dyn Job, contexts: &[Context]) -> Result<Vec<f64>> {
    let result = Context::new(Backend::portable()).run(|| job.result())?;
    let mut expected = room_for(result.len())?;
    expected.extend_from_slice(result);
    let (mut counts, mut rounds) = (Vec::new(), ROUNDS);
    for context in contexts {
        let agrees = context.run(|| job.result().map(|bytes| bytes == expected))?;
        ensure!(agrees, "{} and portable give different results", context.backend());
        let (count, time) = context.run(|| fill_turn(job))?;
        counts.push(count);
        rounds = if time > LONG_CALL { 3 } else { rounds };
    }
    let (mut samples, units) = (vec![Vec::new(); rounds], job.size().1 as f64);
    for round in &mut samples {
        for (context, &count) in contexts.iter().zip(&counts) {
            let time = context.run(|| job.time(count))?;
            round.push(time.as_nanos().max(1) as f64 / count as f64 / units);
        }
    }
    Ok(typical(&samples))
}

/// How many repetitions fill a turn, and about how long they take.
fn fill_turn(job: &mut dyn Job) -> Result<(u64, Duration)> {
    let mut count = 1;
    loop {
        let time = job.time(count)?;
        if time >= TURN / 8 {
            return Ok(((count as f64 * TURN.div_duration_f64(time)).ceil() as u64, time));
        }
        count *= 4;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its result changes with each call.
    struct Unsteady([u8; 1]);

    impl Job for Unsteady {
        fn size(&self) -> (String, usize) {
            (String::new(), 1)
        }

        fn time(&mut self, _: u64) -> Result<Duration> {
            Ok(TURN)
        }

        fn result(&mut self) -> Result<&[u8]> {
            self.0[0] += 1;
            Ok(&self.0)
        }
    }

    #[test]
    fn a_back_end_with_another_result_is_named() {
        let error = run(&mut Unsteady([0]), &[Context::default()]).unwrap_err().to_string();
        assert_eq!(error, format!("{} and portable give different results", Backend::detect()));
    }
}
