//! One figure from many noisy timings.

/// One time for each column, from rounds in which each was timed once.
///
/// A shared machine changes its speed between rounds. So each time is first divided by the mean of
/// its round, and the result is the median of those shares times the median of the means.
pub fn typical(rounds: &[Vec<f64>]) -> Vec<f64> {
    let mean = |round: &Vec<f64>| {
        (round.iter().map(|time| time.ln()).sum::<f64>() / round.len() as f64).exp()
    };
    let usual_mean = median(rounds.iter().map(mean).collect());
    let share =
        |column: usize| median(rounds.iter().map(|round| round[column] / mean(round)).collect());
    (0..rounds[0].len()).map(|column| share(column) * usual_mean).collect()
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_slow_spell_that_starts_inside_a_round_leaves_the_ratio_alone() {
        let rounds = [[1.0, 3.0], [1.0, 3.0], [1.0, 6.0], [2.0, 6.0], [2.0, 6.0]].map(Vec::from);
        let times = super::typical(&rounds);
        assert!((times[1] / times[0] - 3.0).abs() < 1e-9, "{times:?}");
    }
}
