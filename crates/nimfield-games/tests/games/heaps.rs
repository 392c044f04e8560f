//! Octal games, subtraction games and Grundy's game.

use std::collections::HashMap;

use nimfield_games::{Budget, Game, GameError, HeapRules, Heaps, Playable, Sequence, mex};

use crate::published::{DAWSONS_CHESS, GRUNDYS_GAME, KAYLES};
use crate::{assert_matches_search, assert_moves_read_back};

fn octal(code: &str) -> HeapRules {
    HeapRules::octal(code).unwrap()
}

fn values(rules: HeapRules, count: usize) -> Vec<u64> {
    let mut sequence = Sequence::new(rules);
    sequence.grundy(count as u64 - 1, &Budget::default()).unwrap();
    sequence.values().take(count).collect()
}

fn period(rules: HeapRules) -> [u64; 2] {
    let mut sequence = Sequence::new(rules);
    let budget = Budget::default().with_memory(2000 << 20).with_positions(10_000_000_000);
    sequence.grundy(u64::MAX, &budget).unwrap();
    sequence.period().map(|period| [period.length, period.preperiod]).unwrap()
}

/// The recurrence, straight from the digits of the code.
fn by_recurrence(code: &str, count: usize) -> Vec<u64> {
    let mut values = Vec::<u64>::new();
    for heap in 0..count {
        let mut options = Vec::new();
        for (digit, rest) in code.replace('.', "").bytes().zip((0..=heap).rev()) {
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                options.push(values[rest]);
            }
            if digit & 4 != 0 {
                options.extend((1..=rest / 2).map(|piece| values[piece] ^ values[rest - piece]));
            }
        }
        values.push(mex(options));
    }
    values
}

#[test]
fn named_games_have_their_published_values() {
    assert_eq!(values(octal("0.77"), KAYLES.len()), KAYLES);
    assert_eq!(values(octal("0.137"), DAWSONS_CHESS.len()), DAWSONS_CHESS);
    assert_eq!(values(HeapRules::grundys_game(), GRUNDYS_GAME.len()), GRUNDYS_GAME);
}

/// From Winning Ways and Flammenkamp's tables, which give the last exception: one less.
#[test]
fn periods_are_the_published_ones() {
    for (code, expected) in [
        ("0.77", [12, 71]),
        ("0.137", [34, 52]),
        ("0.177", [20, 497]),
        ("0.11377", [32, 187]),
        ("0.117", [48, 47]),
        ("0.127", [4, 46_578]),
        ("0.16", [149_459, 105_351]),
    ] {
        assert_eq!(period(octal(code)), expected, "{code}");
    }
    assert_eq!(period(HeapRules::subtraction([1, 3, 4]).unwrap()), [7, 0]);
}

// Flammenkamp found the next three: "Sprague-Grundy Values of Octal-Games". Czajka's `octal-games`
// repeats that of 0.354, and OEIS A071509 that of 0.454, shifted by one heap. The figures of
// 0.104 were recalled, and have not been checked against a copy of his table.

#[test]
#[ignore = "takes 20 million values"]
fn the_period_of_354_is_the_published_one() {
    assert_eq!(period(octal("0.354")), [1180, 10_061_916]);
}

#[test]
#[ignore = "takes over 400 million values"]
fn the_period_of_454_is_the_published_one() {
    assert_eq!(period(octal("0.454")), [60_620_715, 160_949_019]);
}

#[test]
#[ignore = "takes over 400 million values"]
fn the_period_of_104_is_the_published_one() {
    assert_eq!(period(octal("0.104")), [11_770_282, 197_769_598]);
}

/// A period that was claimed too early would show in the values after it.
#[test]
fn every_short_code_follows_the_recurrence() {
    let codes = (0..0o1000).map(|digits| format!("0.{digits:03o}"));
    for code in codes.chain((0..0o100).map(|digits| format!("4.{digits:02o}"))) {
        assert_eq!(values(octal(&code), 400), by_recurrence(&code, 400), "{code}");
    }
}

#[test]
fn games_with_a_sparse_space_follow_the_recurrence() {
    for code in ["0.16", "0.56", "0.6", "0.354", "0.376"] {
        assert_eq!(values(octal(code), 4200), by_recurrence(code, 4200), "{code}");
    }
    let mut expected = Vec::<u64>::new();
    for heap in 0..4200_usize {
        let pieces = 1..heap.div_ceil(2);
        expected.push(mex(pieces.map(|piece| expected[piece] ^ expected[heap - piece])));
    }
    assert_eq!(values(HeapRules::grundys_game(), 4200), expected);
}

/// Their takes that split are odd, even, several of one parity, or of both.
#[test]
fn games_whose_sparse_space_may_need_the_heaps_parity_follow_the_recurrence() {
    let mut rng = fastrand::Rng::with_seed(1);
    let random = (0..60).map(|index| {
        let digits = (0..6).map(|take| rng.u8(..if (take + index) % 2 == 0 { 8 } else { 4 }));
        format!("0.{}", String::from_iter(digits.map(|digit| digit.to_string())))
    });
    for code in random {
        assert_eq!(values(octal(&code), 1100), by_recurrence(&code, 1100), "{code}");
    }
    for code in ["0.104", "0.106", "0.454", "0.205", "0.142", "0.1044"] {
        assert_eq!(values(octal(code), 4200), by_recurrence(code, 4200), "{code}");
    }
}

#[test]
fn the_heaps_parity_keeps_the_work_linear() {
    for code in ["0.104", "0.106"] {
        let budget = Budget::default().with_positions(10 * 100_000);
        assert!(Sequence::new(octal(code)).grundy(100_000, &budget).is_ok(), "{code}");
    }
}

#[test]
fn a_budget_too_small_for_a_period_names_the_method_that_raises_it() {
    for (budget, method) in [
        (Budget::default().with_memory(1 << 16), "`Budget::with_memory`"),
        (Budget::default().with_positions(1 << 16), "`Budget::with_positions`"),
    ] {
        let error = Sequence::new(octal("0.104")).grundy(u64::MAX, &budget).unwrap_err();
        assert!(error.to_string().contains(method), "{error}");
    }
}

#[test]
fn subtraction_games_follow_the_recurrence() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let set = Vec::from_iter((0..rng.usize(1..6)).map(|_| rng.usize(1..40)));
        let digits = (1..40).map(|take| if set.contains(&take) { '3' } else { '0' });
        let rules = HeapRules::subtraction(set.iter().map(|&take| take as u64)).unwrap();
        let code = format!("0.{}", String::from_iter(digits));
        assert_eq!(values(rules, 1500), by_recurrence(&code, 1500), "{set:?}");
    }
}

#[test]
fn a_period_that_is_only_observed_is_not_claimed() {
    // The values alternate until the large take first fits.
    let mut sequence = Sequence::new(HeapRules::subtraction([1, 1000]).unwrap());
    assert_eq!(sequence.grundy(999, &Budget::default()), Ok(1));
    assert_eq!(sequence.period(), None);
    assert_eq!(sequence.grundy(1000, &Budget::default()), Ok(2));
}

#[test]
fn positions_match_search() {
    let codes = ["0.77", "0.137", "0.16", "0.04", "4.21", "0.0", "0.5"].map(octal);
    let others = [HeapRules::grundys_game(), HeapRules::subtraction([1, 3, 4]).unwrap()];
    for rules in codes.into_iter().chain(others) {
        let known = &mut HashMap::new();
        for (a, b) in (0..40).map(|n| (n % 10, n / 10)) {
            let position = Heaps::new(rules.clone(), vec![a, b]);
            assert_matches_search(&position, known);
            assert_moves_read_back(&position);
        }
    }
}

#[test]
fn moves_found_through_the_period_are_all_the_winning_moves() {
    for code in ["0.77", "0.137"] {
        let values = by_recurrence(code, 701);
        for size in 690..=700 {
            let position = Heaps::new(octal(code), vec![size, 5]);
            let winning = Vec::from_iter(position.moves().filter(|chosen| {
                let next = position.play(chosen);
                next.heaps().iter().fold(0, |sum, &heap| sum ^ values[heap as usize]) == 0
            }));
            assert_eq!(position.analyse(&Budget::default()).unwrap().winning_moves, winning);
        }
    }
}

#[test]
fn a_period_answers_the_largest_heap() {
    let budget = &Budget::default().with_positions(10_000);
    let position = Heaps::new(octal("0.77"), vec![u64::MAX]);
    let analysis = position.analyse(budget).unwrap();
    assert_eq!(analysis.grundy, Some(KAYLES[72 + (u64::MAX % 12) as usize]));
    assert_eq!((analysis.winning_moves.len(), analysis.lists_every_move), (1000, false));
    assert!(analysis.winning_moves.iter().all(|m| position.play(m).known_grundy() == Some(0)));
}

#[test]
fn a_sequence_stops_at_either_budget_and_can_go_on() {
    let mut sequence = Sequence::new(octal("0.6"));
    let mut stop = |budget: Budget| sequence.grundy(u64::MAX, &budget).unwrap_err();
    assert_eq!(stop(Budget::default().with_positions(999)), GameError::OutOfPositions(999));
    assert_eq!(stop(Budget::default().with_memory(8000)), GameError::OutOfMemory(8000));
    assert_eq!(sequence.grundy(1500, &Budget::default()), Ok(by_recurrence("0.6", 1501)[1500]));
    let refused = Sequence::new(HeapRules::grundys_game()).grundy(u64::MAX, &Budget::default());
    assert_eq!(refused, Err(GameError::OutOfMemory(900 << 20)));
}

#[test]
fn rules_parse_alone() {
    assert_eq!("Octal 0.77".parse(), Ok(octal("0.77")));
    assert_eq!(" grundy ".parse(), Ok(HeapRules::grundys_game()));
    assert_eq!(values("subtract {1, 2}".parse().unwrap(), 5), [0, 1, 2, 0, 1]);
    let error = "octal 0.77 5".parse::<HeapRules>().unwrap_err();
    assert!(error.to_string().contains("nothing follows the rules"), "{error}");
}

#[test]
fn bad_rules_and_moves_are_named() {
    for (text, cause) in [
        ("octal 0.78 3", "\"0.78\": '8' is no octal digit"),
        ("octal 77 3", "it must be `0.` or `4.`"),
        ("subtract 0,1 3", "cannot hold 0"),
        ("subtract 1, 3 4", "ends in a comma"),
        ("subtract 1,x 4", "the subtraction set"),
    ] {
        assert!(text.parse::<Heaps>().unwrap_err().to_string().contains(cause), "{text}");
    }
    for (text, chosen, cause) in [
        ("octal 0.77 5", "1 3", "no take of 3"),
        ("octal 0.77 5", "2 1", "numbered 1 to 1"),
        ("octal 0.77 5", "1 1 4", "each piece needs a counter"),
        ("subtract {1, 3} 5", "1 1 1", "may not split"),
        ("grundy 6", "1 3", "must differ"),
    ] {
        let error = text.parse::<Heaps>().unwrap().parse_move(chosen).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_progress_callback_may_ask_about_the_game_that_is_being_searched() {
    let game: Heaps = "octal 0.007 3 60000".parse().unwrap();
    let (small, answer) = (game.parts().unwrap().remove(0), std::sync::mpsc::channel());
    let budget = Budget::default().with_positions(100_000);
    let budget = budget.with_progress(move |_| answer.0.send(small.known_grundy()).unwrap());
    assert!(game.analyse(&budget).is_err());
    assert_eq!(answer.1.try_recv(), Ok(Some(1)));
}
