//! Northcott's game, against a backward search that allows for endless play.

use std::collections::HashMap;

use nimfield_games::{Budget, Game, Northcott, Playable};

use crate::assert_moves_read_back;

/// For each position that `start` leads to, whether the player to move can force a win.
fn outcomes(start: &Northcott) -> HashMap<Northcott, Option<bool>> {
    let (mut known, mut pending) = (HashMap::new(), vec![start.clone()]);
    while let Some(position) = pending.pop() {
        if known.insert(position.clone(), None).is_none() {
            pending.extend(position.moves().map(|m| position.play(&m)));
        }
    }
    loop {
        let before = known.clone();
        for (position, outcome) in &mut known {
            let replies = Vec::from_iter(position.moves().map(|m| before[&position.play(&m)]));
            let wins = replies.contains(&Some(false));
            *outcome = (wins || !replies.contains(&None)).then_some(wins);
        }
        if known == before {
            return known;
        }
    }
}

#[test]
fn winners_and_winning_moves_match_search_retreats_included() {
    let known = outcomes(&"W...B b..w W..B".parse().unwrap());
    for (position, &outcome) in &known {
        let analysis = position.analyse(&Budget::default()).unwrap();
        assert_eq!(Some(analysis.first_player_wins), outcome, "{position}");
        let winning = position.moves().filter(|m| known[&position.play(m)] == Some(false));
        assert_eq!(analysis.winning_moves, Vec::from_iter(winning), "{position}");
        assert_moves_read_back(position);
        if analysis.first_player_wins {
            let best = position.best_move(&Budget::default()).unwrap().unwrap();
            assert!(
                analysis.winning_moves.contains(&best)
                    && position.describe(&best).starts_with("advance")
            );
        }
    }
}

#[test]
fn faults_are_named() {
    for (text, cause) in [("W..", "one `B`"), ("WW.B", "one `W`"), ("W-B", "'-'"), ("", "no rows")]
    {
        assert!(text.parse::<Northcott>().unwrap_err().to_string().contains(cause), "{text}");
    }
    let position: Northcott = ".W.B.".parse().unwrap();
    for (text, cause) in
        [("1 5", "pass"), ("1 4", "reach"), ("1 2", "already"), ("2 1", "rows"), ("1 0", "columns")]
    {
        assert!(position.parse_move(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}
