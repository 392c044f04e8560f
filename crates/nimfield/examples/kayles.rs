//! Your own game in a few lines. In Kayles, a move knocks down one pin or two neighbours.

use nimfield::games::{Game, GameError, Solver};

/// The lengths of the unbroken rows of pins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Kayles(Vec<u32>);

impl Game for Kayles {
    /// The row, the pins left before the gap, and the pins knocked down.
    type Move = (usize, u32, u32);

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        self.0.iter().enumerate().flat_map(|(row, &pins)| {
            (1..=pins.min(2))
                .flat_map(move |hit| (0..=pins - hit).map(move |left| (row, left, hit)))
        })
    }

    fn play(&self, &(row, left, hit): &Self::Move) -> Self {
        let mut rows = self.0.clone();
        rows.splice(row..=row, [left, self.0[row] - left - hit]);
        Self(rows)
    }

    fn parts(&self) -> Option<Vec<Self>> {
        Some(self.0.iter().map(|&pins| Self(vec![pins])).collect())
    }
}

fn main() -> Result<(), GameError> {
    let (mut solver, position) = (Solver::new(), Kayles(vec![7, 27]));
    let analysis = solver.analyse(&position)?;
    println!("{position:?} is worth *{}", solver.grundy(&position)?);
    for winning in analysis.winning_moves {
        println!("wins by moving to {:?}", position.play(&winning));
    }
    Ok(())
}

#[test]
fn rows_of_7_and_27_are_worth_2_and_8() -> Result<(), GameError> {
    assert_eq!(Solver::new().grundy(&Kayles(vec![7, 27]))?, 2 ^ 8);
    main()
}
