//! Cram. The published values are from tplick/nimcalc and beling/impartial-games.

use std::collections::HashMap;

use nimfield_games::{Budget, Cram, Game, GameError, Playable, Solver};

use crate::published::DAWSONS_CHESS;
use crate::{assert_matches_search, assert_moves_read_back, searched_value};

fn value(rows: u64, columns: u64) -> u64 {
    Cram::new(rows, columns).analyse(&Budget::default()).unwrap().grundy.unwrap()
}

#[test]
fn rectangles_have_their_published_values() {
    assert!((1..=12).all(|n| value(2, n) == n % 2));
    assert_eq!(Vec::from_iter((1..=7).map(|n| value(3, n))), [1, 1, 0, 1, 1, 4, 1]);
    assert_eq!([value(4, 4), value(5, 4), value(4, 6), value(5, 5)], [0, 2, 0, 0]);
    assert_eq!(value(5, 7), 1);
}

#[test]
#[ignore = "takes minutes, even in a release build"]
fn large_boards_have_their_published_values_within_the_default_budget() {
    assert_eq!([value(5, 8), value(4, 11), value(5, 9), value(6, 7)], [1, 1, 1, 5]);
}

#[test]
fn every_small_rectangle_matches_search() {
    for (rows, columns) in (1..=18).flat_map(|rows| (1..=18 / rows).map(move |n| (rows, n))) {
        assert_matches_search(&Cram::new(rows, columns), &mut HashMap::new());
    }
}

#[test]
fn strips_have_values_and_winning_moves_at_any_length() {
    assert_eq!([value(2, 33), value(u64::MAX, 2), value(2, 1 << 40)], [1, 1, 0]);
    // Dawson's chess has period 34 from heap 52 on.
    assert_eq!(value(1, 34 << 40 | 1), DAWSONS_CHESS[68]);
    // Without a budget the moves come from the theory, and a search can check them.
    let no_search = &Budget::default().with_positions(0);
    for board in [Cram::new(2, 9), Cram::new(7, 2), Cram::new(1, 19), Cram::new(4, 3)] {
        let (moves, known) = (board.analyse(no_search).unwrap().winning_moves, &mut HashMap::new());
        assert!(!moves.is_empty(), "{board}");
        assert!(moves.iter().all(|m| searched_value(&board.play(m), known) == 0), "{board}");
    }
}

#[test]
fn a_large_board_in_pieces_is_their_sum() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let mut cell = |_| if rng.u32(..40) == 0 { '#' } else { '.' };
        let row = String::from_iter((0..200).map(&mut cell));
        // A strip of n cells is Dawson's chess on n - 1, which has period 34 from heap 52 on.
        let strip = |n: usize| DAWSONS_CHESS[if n < 86 { n } else { 52 + (n - 52) % 34 }];
        let worth = |row: &str| {
            row.split('#').filter(|run| !run.is_empty()).fold(0, |x, run| x ^ strip(run.len() - 1))
        };
        let wins = |&at: &usize| {
            &row[at..at + 2] == ".." && worth(&format!("{}##{}", &row[..at], &row[at + 2..])) == 0
        };
        let analysis = row.parse::<Cram>().unwrap().analyse(&Budget::default()).unwrap();
        assert_eq!(analysis.grundy, Some(worth(&row)), "{row}");
        let places = analysis.winning_moves.iter().map(|chosen| chosen.cells[0][1] as usize);
        assert_eq!(Vec::from_iter(places), Vec::from_iter((0..199).filter(wins)), "{row}");
    }
    // Two by 39 is worth 1, and three by six 4.
    let strip = ".".repeat(39);
    let board = format!("{strip}#...... {strip}#...... {}......", "#".repeat(40));
    let board: Cram = board.parse().unwrap();
    assert_eq!(board.analyse(&Budget::default()).unwrap().grundy, Some(1 ^ 4));
    let next = board.play(&board.best_move(&Budget::default()).unwrap().unwrap());
    assert_eq!(next.analyse(&Budget::default()).unwrap().grundy, Some(0));
}

#[test]
fn the_first_player_wins_an_even_by_odd_board_by_mirroring() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(1), &Budget::default());
    let mut board = Cram::new(8, 9);
    let analysis = board.analyse(budget).unwrap();
    assert_eq!((analysis.grundy, analysis.first_player_wins), (None, true));
    assert_eq!(analysis.winning_moves[0].to_string(), "4,5 5,5");
    loop {
        board = board.play(&board.best_move(budget).unwrap().expect("the winner has a move"));
        let Some(reply) = rng.choice(Vec::from_iter(board.moves())) else { break };
        board = board.play(&reply);
    }
}

#[test]
fn boards_with_blocked_cells_match_search() {
    let mut rng = fastrand::Rng::with_seed(1);
    let shapes = [(4, 4, 4), (3, 5, 6), (6, 3, 3), (1, 14, 8), (5, 5, 2), (2, 9, 4)];
    for (rows, columns, odds) in shapes.into_iter().cycle().take(180) {
        let mut row = |_| {
            String::from_iter((0..columns).map(|_| if rng.u32(..odds) == 0 { '#' } else { '.' }))
        };
        let board: Cram = Vec::from_iter((0..rows).map(&mut row)).join(" ").parse().unwrap();
        let known = &mut HashMap::new();
        assert_matches_search(&board, known);
        assert_moves_read_back(&board);
        if searched_value(&board, known) != 0 {
            let best = board.best_move(&Budget::default()).unwrap().unwrap();
            assert_eq!(searched_value(&board.play(&best), known), 0, "{board}");
        }
    }
}

#[test]
fn the_last_cells_of_the_bitboard_count() {
    // A strip of n cells is Dawson's chess on n - 1: OEIS A002187.
    assert_eq!([value(1, 64), value(64, 1)], [4; 2]);
    let corner = format!("{}######.. ######.#", "######## ".repeat(6));
    assert_matches_search(&corner.parse::<Cram>().unwrap(), &mut HashMap::new());
}

#[test]
fn mirroring_works_at_any_size_and_other_large_boards_are_refused() {
    assert_eq!(value(1 << 40, u64::MAX - 1), 0);
    let board = Cram::new(100, 100);
    let board = board.play(&board.parse_move("1,1 1,2").unwrap());
    assert_eq!(board.best_move(&Budget::default()).unwrap().unwrap().to_string(), "100,99 100,100");
    assert!(matches!(Cram::new(5, 13).analyse(&Budget::default()), Err(GameError::TooLarge(_))));
}

#[test]
fn a_mirrored_board_in_a_sum_needs_no_search() {
    let mut solver = Solver::with_budget(Budget::default().with_positions(100));
    assert_eq!(solver.grundy(&vec![Cram::new(8, 8), Cram::new(1, 2)]), Ok(1));
}

#[test]
fn a_search_stops_at_either_budget() {
    let stop = |budget: Budget| Cram::new(7, 7).analyse(&budget).unwrap_err();
    assert_eq!(stop(Budget::default().with_memory(1 << 16)), GameError::OutOfMemory(1 << 16));
    assert_eq!(stop(Budget::default().with_positions(999)), GameError::OutOfPositions(999));
}

#[test]
fn boards_parse_as_typed_or_saved_and_faults_are_named() {
    for text in ["2x3", " 2 X 3\n", "... ...", ".,.,.\r\n\r\n.;.;.\r\n"] {
        assert_eq!(text.parse(), Ok(Cram::new(2, 3)), "{text}");
    }
    assert!(matches!("#".repeat((1 << 20) + 1).parse::<Cram>(), Err(GameError::TooLarge(_))));
    for (text, cause) in [
        ("0x3", "at least one"),
        ("2x3 4", "a size"),
        ("2x", "a size"),
        ("... ..", "2 cells"),
        ("..o", "'o'"),
        ("", "no board"),
        ("#,,#\n.,.,.", "line 1: \"#,,#\": a cell is empty"),
        ("#;.\n;#", "line 2: \";#\": a cell is empty"),
        ("#\t\t#\n.\t.", "a cell is empty"),
    ] {
        assert!(text.parse::<Cram>().unwrap_err().to_string().contains(cause), "{text}");
    }
}
