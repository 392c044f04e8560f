//! What is known of a board without a search: mirroring, and strips one or two cells wide.

use super::position::{Cell, Cram, CramMove};
use crate::summand::{Moves, Summand};
use crate::{Budget, Game, GameError, HeapRules, Heaps};

impl Cram {
    /// The cell that half a turn of the board takes this one to.
    fn opposite(&self, cell: Cell) -> Cell {
        [0, 1].map(|axis| self.size[axis] - 1 - cell[axis])
    }

    /// The free cells whose opposites are blocked.
    fn unmatched(&self) -> impl Iterator<Item = Cell> {
        self.blocked.iter().map(|&cell| self.opposite(cell)).filter(|&cell| self.is_free(cell))
    }

    /// Whether every domino has an opposite that it does not overlap.
    pub(super) fn is_mirrored(&self) -> bool {
        let both_even = self.size.iter().all(|side| side % 2 == 0);
        (both_even || !self.is_free(self.size.map(|side| side / 2)))
            && self.unmatched().next().is_none()
    }

    /// A move to a mirrored board: the answer to the last domino, or the central domino.
    pub(super) fn mirroring_move(&self) -> Option<CramMove> {
        let centre = self.size.map(|side| side / 2);
        let chosen = match Vec::from_iter(self.unmatched().take(3))[..] {
            [a, b] => self.domino(a, b),
            [] if self.is_free(centre) => self.domino(centre, self.opposite(centre)),
            _ => None,
        };
        chosen.filter(|chosen| self.play(chosen).is_mirrored())
    }

    /// The width and the length of an empty board.
    pub(super) fn rectangle(&self) -> Option<[u64; 2]> {
        let [a, b] = self.size;
        self.blocked.is_empty().then_some([a.min(b), a.max(b)])
    }

    /// A domino by the places of its cells across a rectangle, and along it.
    fn domino_in_strip(&self, cells: [Cell; 2]) -> CramMove {
        let is_upright = self.size[0] > self.size[1];
        CramMove { cells: cells.map(|[a, b]| if is_upright { [b, a] } else { [a, b] }) }
    }

    pub(super) fn value_by_theory(&self) -> Option<u64> {
        match self.rectangle() {
            _ if self.is_mirrored() => Some(0),
            Some([2, length]) => Some(length % 2),
            Some([1, length]) => dawsons_kayles(length).value(&Budget::default()).ok(),
            _ => None,
        }
    }

    /// Moves that change the value by `change`, on a board whose value theory gives.
    pub(super) fn moves_by_theory(&self, change: u64) -> Result<Moves<CramMove>, GameError> {
        Ok(match self.rectangle() {
            Some([1, length]) => {
                let cuts = dawsons_kayles(length).moves_changing(change, &Budget::default())?;
                let mut places = Vec::from_iter(
                    cuts.list.iter().flat_map(|cut| [cut.split, length - 2 - cut.split]),
                );
                places.sort_unstable();
                places.dedup();
                let dominoes =
                    places.into_iter().map(|at| self.domino_in_strip([[0, at], [0, at + 1]]));
                Moves { list: dominoes.collect(), is_complete: cuts.is_complete }
            }
            // A domino across the strip leaves two strips, with one column fewer between them.
            Some([2, length]) if change == 1 => {
                let across = (0..length).map(|at| self.domino_in_strip([[0, at], [1, at]]));
                Moves { is_complete: false, ..Moves::first_of(across) }
            }
            _ => Moves { list: Vec::new(), is_complete: false },
        })
    }
}

/// A single row is this heap game.
fn dawsons_kayles(length: u64) -> Heaps {
    Heaps::new(HeapRules::octal("0.07").expect("an octal code"), vec![length])
}
