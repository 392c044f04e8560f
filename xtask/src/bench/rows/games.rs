//! Heap games beside their recurrence and each other, and Cram beside 0.1.0's.

use super::work::one_call_each;
use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender::Games;
use crate::bench::stopwatch::Work;

/// The periodicity theorem needs this many values of 0.16.
const PROOF_OF_PERIOD: usize = 2 * (105_351 + 149_459) + 2;

pub fn rows() -> Vec<Comparison<'static>> {
    let heaps = |work: &str, game, count| {
        let ours = Work::ours("sequence", game, "nimfield", count).by(Games);
        Comparison::new(work, "the plain recurrence", one_call_each(ours, ours.with_mode("plain")))
    };
    let with_parity = |game| {
        let ours = Work::ours("sequence", game, "nimfield", 2_000_000).by(Games);
        let method = one_call_each(ours, ours.with_element("0.454"));
        Comparison::new(format!("Two million values of {game}"), "those of 0.454", method)
            .at_most(2.0)
    };
    let cram = |work, flags| Comparison::new(work, "0.1.0", Method::Cram(flags));
    vec![
        heaps("The period of 0.16", "0.16", PROOF_OF_PERIOD).at_most(1.0 / 20.0),
        heaps("Grundy's game to 2^18", "grundy", (1 << 18) + 1).at_most(1.0 / 10.0),
        with_parity("0.104"),
        with_parity("0.106"),
        cram("Cram 5x8, its value", &["--value"]),
        cram("Cram 5x8, its value and every winning move", &[]),
    ]
}
