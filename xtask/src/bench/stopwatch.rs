//! Timing several pieces of work side by side.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::Duration;

use anyhow::Result;

use super::contender::{Contender, Running};
use super::statistics::typical;

/// Some work, and who does it.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub contender: Contender,
    pub operation: &'a str,
    pub element: &'a str,
    pub mode: &'a str,
    pub length: usize,
}

impl<'a> Work<'a> {
    pub const fn ours(operation: &'a str, element: &'a str, mode: &'a str, length: usize) -> Self {
        Self { contender: Contender::Nimfield, operation, element, mode, length }
    }

    pub const fn by(self, contender: Contender) -> Self {
        Self { contender, ..self }
    }

    pub const fn with_element(self, element: &'a str) -> Self {
        Self { element, ..self }
    }

    pub const fn with_mode(self, mode: &'a str) -> Self {
        Self { mode, ..self }
    }
}

/// How long to measure: each piece of work gets `rounds` turns of about `turn`.
#[derive(Clone, Copy)]
pub struct Effort {
    pub rounds: usize,
    pub turn: Duration,
}

impl Effort {
    pub const GLANCE: Self = Self { rounds: 3, turn: Duration::from_micros(50) };
    pub const SECOND_LOOK: Self = Self { rounds: 7, turn: Duration::from_micros(150) };
    pub const SURVEY: Self = Self { rounds: 7, turn: Duration::from_millis(1) };
    pub const CAREFUL: Self = Self { rounds: 41, turn: Duration::from_millis(3) };
}

/// A call this long is timed without one before it to warm the caches.
const LONG_CALL: Duration = Duration::from_micros(500);

#[derive(Default)]
pub struct Stopwatch {
    running: HashMap<Contender, Running>,
}

impl Stopwatch {
    /// Builds and starts a contender, unless it is running.
    pub fn prepare(&mut self, contender: Contender) -> Result<&mut Running> {
        Ok(match self.running.entry(contender) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(contender.start()?),
        })
    }

    /// Nanoseconds per element for each piece of work, from interleaved rounds.
    pub fn compare(&mut self, works: &[Work], effort: Effort) -> Result<Vec<f64>> {
        let (mut repetitions, mut rounds) = (Vec::new(), effort.rounds);
        for work in works {
            let (count, time) = self.calibrate(work, effort.turn)?;
            repetitions.push(count);
            // A long call averages out its own noise.
            let affordable = 10 * effort.turn.as_nanos() * effort.rounds as u128 / time.as_nanos();
            rounds = rounds.min(affordable.max(3) as usize);
        }
        let mut samples = vec![Vec::new(); rounds];
        for round in &mut samples {
            for (work, &count) in works.iter().zip(&repetitions) {
                let elements = count as f64 * work.length as f64;
                round.push(self.time(work, count)?.as_nanos() as f64 / elements);
            }
        }
        Ok(typical(&samples))
    }

    /// As [`Self::compare`], in nanoseconds per call.
    pub fn compare_calls(&mut self, works: &[Work], effort: Effort) -> Result<Vec<f64>> {
        let times = self.compare(works, effort)?;
        Ok(times.iter().zip(works).map(|(time, work)| time * work.length as f64).collect())
    }

    /// How many repetitions fill a turn, and how long they take.
    fn calibrate(&mut self, work: &Work, turn: Duration) -> Result<(u64, Duration)> {
        // The first call of all also pays for its page faults.
        self.time(work, 1)?;
        let mut count = 1;
        loop {
            let time = self.time(work, count)?.max(Duration::from_nanos(1));
            // A first call with cold caches may fill a short turn, and so pass for a long one.
            if time >= turn / 2 && (count > 1 || time >= LONG_CALL) {
                return Ok((count, time));
            }
            count = ((count as f64 * turn.div_duration_f64(time).min(1000.0)) as u64).max(2);
        }
    }

    fn time(&mut self, work: &Work, repetitions: u64) -> Result<Duration> {
        let Work { contender, operation, element, mode, length } = *work;
        let running = self.prepare(contender)?;
        // Cores may differ in pace, so all work on one thread is timed on the same one.
        #[cfg(target_os = "linux")]
        running.pin(!mode.starts_with("bulk"))?;
        running.time(&format!("{operation} {element} {mode} {length}"), repetitions)
    }
}

/// Costs, in the unit of their row.
#[derive(Clone, Copy)]
pub struct Times {
    pub ours: f64,
    pub theirs: f64,
}

impl Times {
    /// From our time and then the peer's, of which the best counts.
    pub fn new(times: &[f64]) -> Self {
        Self { ours: times[0], theirs: times[1..].iter().copied().fold(f64::INFINITY, f64::min) }
    }

    /// Below 1 where we are faster.
    pub fn ratio(self) -> f64 {
        self.ours / self.theirs
    }
}
