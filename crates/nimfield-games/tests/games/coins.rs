//! Turning Turtles, Mock Turtles, Ruler and their products.

use std::collections::HashMap;

use nimfield_games::{Budget, CoinRow, CoinRules, Coins, Game, Playable};

use crate::{assert_matches_search, assert_moves_read_back};

/// With the number of the first coin.
const GAMES: [(&str, usize); 3] = [("turtles", 1), ("mock-turtles", 0), ("ruler", 1)];

fn coins(text: &str) -> Coins {
    text.parse().unwrap()
}

/// Winning Ways, chapter 14.
#[test]
fn single_coins_have_their_published_values() {
    let published =
        [[1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 4, 7, 8, 11, 13, 14], [1, 2, 1, 4, 1, 2, 1, 8]];
    for ((name, first), published) in GAMES.into_iter().zip(published) {
        let value = |coin| coins(&format!("{name} {}", first + coin)).known_grundy().unwrap();
        assert!((0..8).map(value).eq(published), "{name}");
        let row = CoinRow::new(name.parse::<CoinRules>().unwrap(), 100);
        assert!((0..100).all(|coin| value(coin) == row.grundy(coin)), "{name}");
    }
}

#[test]
fn every_row_of_eight_coins_matches_search() {
    for (name, _) in GAMES {
        let known = &mut HashMap::new();
        for heads in 0..256 {
            let row = format!("{heads:08b}").replace('0', "T").replace('1', "H");
            let position = coins(&format!("{name} {row}"));
            assert_matches_search(&position, known);
            assert_moves_read_back(&position);
        }
    }
}

#[test]
fn products_match_search() {
    let mut rng = fastrand::Rng::with_seed(1);
    for ((across, x), (down, y)) in GAMES.into_iter().flat_map(|a| GAMES.map(|b| (a, b))) {
        let known = &mut HashMap::new();
        for (width, height) in [(3, 3), (4, 2), (2, 4)].into_iter().cycle().take(30) {
            let heads = (0..width * height).filter(|&cell| cell == 0 || rng.bool());
            let heads = heads.map(|cell| format!(" {},{}", x + cell % width, y + cell / width));
            let position = coins(&format!("product {across} {down}{}", String::from_iter(heads)));
            assert_matches_search(&position, known);
            assert_moves_read_back(&position);
        }
    }
}

#[test]
fn the_largest_positions_have_winning_moves() {
    for text in
        ["mock-turtles 1048575 77", "ruler 1048576 3", "product ruler turtles 1024,1000 5,9"]
    {
        let position = coins(text);
        let best = position.best_move(&Budget::default()).unwrap().unwrap();
        assert_eq!(position.play(&best).known_grundy(), Some(0), "{text}");
    }
}

#[test]
fn bad_coins_and_moves_are_named() {
    for (text, cause) in [
        ("turtles 0", "numbered 1 to 1048576"),
        ("ruler 3 3", "listed twice"),
        ("ruler THX", "'X' is neither"),
        ("product ruler twins 1,1", "\"twins\""),
        ("product ruler ruler 1,1025", "numbered 1 to 1024"),
    ] {
        assert!(text.parse::<Coins>().unwrap_err().to_string().contains(cause), "{text}");
    }
    for (chosen, cause) in [("1 3", "a run"), ("1-2", "does not show heads"), ("3 3", "twice")] {
        assert!(coins("ruler 3").parse_move(chosen).unwrap_err().to_string().contains(cause));
    }
}
