//! Nim in its four kinds.

use std::collections::HashMap;

use nimfield_games::{Budget, Game, GameError, Nim, NimMove, Playable};

use crate::{assert_matches_search, assert_moves_read_back};

fn small_positions() -> impl Iterator<Item = Nim> {
    let heaps = (0..9 * 9 * 6).map(|n| vec![n % 9, n / 9 % 9, n / 81]);
    heaps.flat_map(|heaps| {
        [1, 2, 3, 4, u64::MAX].map(|k| Nim::new(heaps.clone()).with_max_take(k).unwrap())
    })
}

fn successors(position: &Nim) -> Vec<Vec<u64>> {
    let moves = position.analyse(&Budget::default()).unwrap().winning_moves;
    moves.iter().map(|m| position.play(m).heaps().to_vec()).collect()
}

#[test]
fn normal_play_matches_search() {
    let mut known = HashMap::new();
    small_positions().for_each(|position| assert_matches_search(&position, &mut known));
}

#[test]
fn misere_play_matches_search() {
    fn wins(position: &Nim, known: &mut HashMap<Nim, bool>) -> bool {
        known.get(position).copied().unwrap_or_else(|| {
            let over = position.moves().next().is_none();
            let result = over || position.moves().any(|m| !wins(&position.play(&m), known));
            *known.entry(position.clone()).or_insert(result)
        })
    }
    let known = &mut HashMap::new();
    for position in small_positions().map(Nim::misere) {
        let analysis = position.analyse(&Budget::default()).unwrap();
        assert_eq!((analysis.grundy, analysis.first_player_wins), (None, wins(&position, known)));
        let winning: Vec<_> =
            position.moves().filter(|m| !wins(&position.play(m), known)).collect();
        assert_eq!(analysis.winning_moves, winning, "{position:?}");
    }
}

#[test]
fn known_misere_positions_have_their_winning_moves() {
    assert_eq!(successors(&Nim::new(vec![5, 4, 6]).misere()), [[2, 4, 6], [5, 3, 6], [5, 4, 1]]);
    assert_eq!(successors(&Nim::new(vec![1, 3, 1]).misere()), [[1, 1, 1]]);
}

#[test]
fn the_largest_heaps_and_limits_do_not_overflow() {
    let position = Nim::new(vec![u64::MAX, 5]);
    assert_eq!(successors(&position), [[5, 5]]);
    // With this limit the first heap counts as 0.
    assert_eq!(successors(&position.with_max_take(u64::MAX - 1).unwrap()), [[5, 5], [u64::MAX, 0]]);
}

#[test]
fn illegal_moves_name_their_fault() {
    let position = Nim::new(vec![2, 9]).with_max_take(3).unwrap();
    assert_moves_read_back(&position);
    assert_eq!(position.parse_move(" 2, 3 "), Ok(NimMove { heap: 1, take: 3 }));
    let faults = [
        ("0 1", "numbered"),
        ("3 1", "numbered"),
        ("1 0", "at least"),
        ("1 3", "only 2"),
        ("2 4", "at most 3"),
        ("1", "type"),
        ("1 1 1", "type"),
    ];
    for (text, cause) in faults {
        assert!(
            matches!(position.parse_move(text), Err(GameError::IllegalMove(m)) if m.contains(cause))
        );
    }
}

#[test]
fn malformed_positions_name_their_line() {
    assert_eq!("\"3\";0x4\r\n\r\n5,".parse(), Ok(Nim::new(vec![3, 4, 5])));
    assert!("3\r\n4\r-5".parse::<Nim>().unwrap_err().to_string().starts_with("line 3: \"-5\""));
    assert!(" ".parse::<Nim>().is_err() && Nim::new(vec![1]).with_max_take(0).is_err());
}
