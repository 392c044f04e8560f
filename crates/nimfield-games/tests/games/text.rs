//! Positions as text, there and back.

use nimfield_games::{AnyGame, Game, Playable};

#[test]
fn every_position_of_a_game_played_to_its_end_reads_back_and_so_do_its_parts() {
    let games = [
        "nim 2 3",
        "nim 6 1 --max-take 2 --misere",
        "octal 4.07 6",
        "octal 0.0 1",
        "subtract {1, 200} 3 201",
        "grundy 8",
        "wythoff 2,3",
        "cram 5x1",
        "cram ..# ... #..",
        "cram 9999999x18446744073709551615",
        "northcott .W..B. B.W",
        "hackenbush 0-1 1-2 2-0 2-3 0-0",
        "corners 0,0 0,1 1,0 1,1",
        "turtles THH",
        "mock-turtles 0 3",
        "ruler 2 4",
        "product mock-turtles ruler 1,2",
        "northcott W.B + hackenbush 0-1 + cram 2x2 + nim 2 --max-take 1",
        "cram 2x3 + ruler 1 --misere",
    ];
    for text in games {
        let mut game: AnyGame = text.parse().unwrap();
        for _ in 0..12 {
            let next = Vec::from_iter(game.moves().take(9).map(|chosen| game.play(&chosen)));
            for position in next.iter().chain([&game]).chain(&game.parts().unwrap_or_default()) {
                assert_eq!(position.text().parse().as_ref(), Ok(position), "{}", position.text());
            }
            game = next.last().cloned().unwrap_or(game);
        }
    }
}

#[test]
fn the_words_of_played_positions_mean_what_they_say() {
    let game = |text: &str| text.parse::<AnyGame>();
    assert_eq!(game("cram 2x3 without 1,3 2,1"), game("cram ..x x.."));
    assert!(game("northcott W.B black").unwrap().to_string().contains("Black to move"));
    assert_eq!(game("northcott W..B black").unwrap().parse_move("1 3").map(drop), Ok(()));
    for text in ["nim none", "hackenbush none", "corners none", "ruler none"] {
        assert_eq!(game(text).unwrap().moves().count(), 0, "{text}");
    }
    for cells in ["", "0,1", "3,1", "1,4", "1,1 1,1"] {
        assert!(game(&format!("cram 2x3 without {cells}")).is_err(), "{cells}");
    }
}

#[test]
fn an_empty_field_is_blamed_on_its_own_line() {
    for (text, line) in [
        ("nim 5\n,1", 2),
        ("nim ,1\n5", 1),
        ("nim\n5\n,1", 3),
        ("nim\r\n,1\r\n5\r\n6", 2),
        ("nim ,5\n,,1\n,6", 2),
        ("nim 5 --max-take 2\n,1", 2),
        ("\noctal\n0.77\n5\n,1", 5),
        ("corners\n1,2\n,1", 3),
    ] {
        let error = text.parse::<AnyGame>().unwrap_err().to_string();
        assert!(error.contains(&format!("line {line}: \",")), "{text:?}: {error}");
    }
}

#[test]
fn a_fault_names_what_was_typed() {
    for (text, cause) in [
        ("northcott W--B", "'-' is none of"),
        ("northcott w.ob", "'o' is none of"),
        ("cram ..o", "'o' is neither"),
        ("hackenbush 0--1", "a dash is astray"),
        ("nim 3 -4", "\"-4\": a number here cannot be negative"),
        ("wythoff 3 -4", "negative"),
        ("ruler -4", "negative"),
        ("nim 3 --max-take -4", "negative"),
        ("nim 3 \u{2212}4", "negative"),
    ] {
        let message = text.parse::<AnyGame>().unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains("nimber"), "{text}: {message}");
    }
}

#[test]
fn an_ellipsis_on_a_board_is_three_dots() {
    for text in ["cram … …", "cram ….\n#…", "northcott W…B ….wb"] {
        let dotted: AnyGame = text.replace('…', "...").parse().unwrap();
        assert_eq!(text.parse(), Ok(dotted), "{text}");
    }
}
