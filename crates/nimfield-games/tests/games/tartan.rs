//! Turning Corners and other products of coin-turning games.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use nimfield_games::{
    Budget, CoinGame, CoinRow, Game, Playable, Tartan, TartanMove, TurningCorners,
};

use crate::{assert_matches_search, assert_moves_read_back, searched_value};

#[test]
fn small_corners_match_search() {
    let (mut rng, mut known) = (fastrand::Rng::with_seed(1), HashMap::new());
    for _ in 0..100 {
        let position = TurningCorners::from_iter([(); 3].map(|()| [rng.u64(..4), rng.u64(..4)]));
        assert_matches_search(&position, &mut known);
        assert_moves_read_back(&position);
    }
}

#[test]
fn a_winning_move_is_found_among_64_bit_coordinates() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..3000 {
        // Two nearly equal coins leave a small value, the hard case. A third forbids listing.
        let mut number = || (rng.u64(..) >> rng.u32(..64)) | 1 << rng.u32(..64);
        let [x, y] = if round % 2 == 0 {
            [number(), number()]
        } else {
            [1 << (number() % 64), 1 << (number() % 64)]
        };
        let small = [number() >> (number() % 64), 1];
        let equal = [[u64::MAX, u64::MAX - 1], [u64::MAX - 1, u64::MAX]];
        let position = TurningCorners::from_iter([[x, y], small].into_iter().chain(equal));
        for position in [
            position,
            TurningCorners::from_iter([small].into_iter().chain([
                [x, y],
                [y, x],
                [u64::MAX, 1 << 40],
                [1 << 40, u64::MAX],
            ])),
        ] {
            let analysis = position.analyse(&Budget::default()).unwrap();
            assert_eq!(analysis.winning_moves.len(), usize::from(analysis.first_player_wins));
            for chosen in analysis.winning_moves {
                assert_eq!(position.parse_move(&chosen.to_string()), Ok(chosen), "{position}");
                assert_eq!(
                    position.play(&chosen).analyse(&Budget::default()).unwrap().grundy,
                    Some(0)
                );
            }
        }
    }
}

#[test]
fn coins_parse_as_typed_or_saved_and_faults_are_named() {
    for text in ["3,5 2,2", "(3,5) (2,2)", "3;5\r\n2 2\r\n", "3, 5\n\"2\",\"2\",\n"] {
        assert_eq!(text.parse(), Ok(TurningCorners::from_iter([[3, 5], [2, 2]])), "{text}");
    }
    for (text, cause) in
        [("3,5 3,5", "twice"), ("3,5,7", "two numbers"), ("3,-5", "negative"), ("3", "two numbers")]
    {
        assert!(text.parse::<TurningCorners>().unwrap_err().to_string().contains(cause), "{text}");
    }
}

/// Turn a run of one of these lengths.
struct Runs(&'static [usize]);

impl CoinGame for Runs {
    fn moves(&self, coin: usize) -> impl Iterator<Item = impl IntoIterator<Item = Range<usize>>> {
        self.0.iter().filter_map(move |&length| Some(Some((coin + 1).checked_sub(length)?..coin)))
    }
}

const WIDTHS: &[usize] = &[1, 2, 3];
const HEIGHTS: &[usize] = &[1, 2];

/// The product game, played coin by coin.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Rectangles(BTreeSet<[usize; 2]>);

impl Game for Rectangles {
    type Move = BTreeSet<[usize; 2]>;

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        let runs = |lengths: &'static [usize], end: usize| {
            lengths.iter().filter_map(move |&n| Some((end + 1).checked_sub(n)?..end + 1))
        };
        self.0.iter().flat_map(move |&[x, y]| {
            runs(WIDTHS, x).flat_map(move |xs| {
                runs(HEIGHTS, y)
                    .map(move |ys| turned(&TartanMove { xs: vec![xs.clone()], ys: vec![ys] }))
            })
        })
    }

    fn play(&self, coins: &Self::Move) -> Self {
        Self(&self.0 ^ coins)
    }
}

fn turned(chosen: &TartanMove) -> BTreeSet<[usize; 2]> {
    let coins = |runs: &[Range<usize>]| Vec::from_iter(runs.iter().cloned().flatten());
    coins(&chosen.xs)
        .into_iter()
        .flat_map(|x| coins(&chosen.ys).into_iter().map(move |y| [x, y]))
        .collect()
}

#[test]
fn the_tartan_theorem_matches_search() {
    let (across, down) = (CoinRow::new(Runs(WIDTHS), 4), CoinRow::new(Runs(HEIGHTS), 2));
    let (tartan, known) = (Tartan::new(&across, &down), &mut HashMap::new());
    for set in 0..256 {
        let heads = Vec::from_iter((0..8).filter(|i| set >> i & 1 == 1).map(|i| [i % 4, i / 4]));
        let position = Rectangles(heads.iter().copied().collect());
        assert_eq!(tartan.grundy(heads.iter().copied()), searched_value(&position, known));
        let winning = BTreeSet::from_iter(
            position.moves().filter(|m| searched_value(&position.play(m), known) == 0),
        );
        assert_eq!(BTreeSet::from_iter(tartan.winning_moves(&heads).map(|m| turned(&m))), winning);
        if set == 255 {
            assert_eq!(tartan.count_winning_openings(), winning.len() as u128);
        }
    }
}
