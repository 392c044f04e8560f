//! Each game's theory against exhaustive search and published values.

#![expect(clippy::mutable_key_type, reason = "a heap game's cache is no part of its hash")]

use std::collections::HashMap;
use std::fmt::Debug;

use nimfield_games::{Budget, Game, Playable};

mod coins;
mod cram;
mod hackenbush;
mod heaps;
mod nim;
mod northcott;
mod published;
mod solver;
mod sums;
mod tartan;
mod text;
mod wythoff;

/// The Grundy value from the definition alone: no parts, no theory, none of the library's solver.
fn searched_value<G: Game>(position: &G, known: &mut HashMap<G, u64>) -> u64 {
    if let Some(&value) = known.get(position) {
        return value;
    }
    let options: Vec<_> =
        position.moves().map(|m| searched_value(&position.play(&m), known)).collect();
    let value = (0..).find(|value| !options.contains(value)).unwrap();
    known.insert(position.clone(), value);
    value
}

/// Asserts that `analyse` gives the searched value and exactly the searched winning moves.
fn assert_matches_search<G: Game<Move: PartialEq + Debug> + Debug>(
    position: &G,
    known: &mut HashMap<G, u64>,
) {
    let analysis = position.analyse(&Budget::default()).unwrap();
    let value = searched_value(position, known);
    assert_eq!(
        (analysis.grundy, analysis.first_player_wins),
        (Some(value), value != 0),
        "{position:?}"
    );
    assert!(position.known_grundy().is_none_or(|known| known == value), "{position:?}");
    let winning: Vec<_> =
        position.moves().filter(|m| searched_value(&position.play(m), known) == 0).collect();
    assert_eq!(analysis.winning_moves.len(), winning.len(), "{position:?}");
    assert!(winning.iter().all(|m| analysis.winning_moves.contains(m)), "{position:?}");
}

/// Asserts that every legal move reads back from its own text.
fn assert_moves_read_back<G: Playable<Move: PartialEq + Debug>>(position: &G) {
    for legal in position.moves() {
        assert_eq!(position.parse_move(&legal.to_string()), Ok(legal));
    }
}
