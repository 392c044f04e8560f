//! The Tartan theorem.
//!
//! In a product, a move turns every coin whose x is turned by a move of one game and whose y by a
//! move of the other. The coin at (x, y) is worth the nim product of what x and y are worth.

use std::ops::Range;

use nimfield_core::Nim64;

/// The runs of coins that a move on a row turns, counted from 0.
pub(super) type Turn = Vec<Range<usize>>;

/// A game on a row, as one factor of a product.
pub(super) trait Side: Copy {
    /// The turns that end at one coin, ready to be looked up.
    type Turns: Clone;

    fn worth(self, coin: usize) -> usize;

    /// A power of two above the worth of any turn that ends at `coin`.
    fn bound(self, coin: usize) -> usize;

    fn ending_at(self, coin: usize) -> Self::Turns;

    /// Those whose coins are together worth `worth`.
    fn turns_worth(self, turns: Self::Turns, worth: usize) -> impl Iterator<Item = Turn>;
}

/// The game across, times the game down.
#[derive(Clone, Copy)]
pub(super) struct Product<A, B>(pub(super) A, pub(super) B);

fn nimber(worth: usize) -> Nim64 {
    Nim64::new(worth as u64)
}

/// A move is worth the nim product of its two turns. These are the worths, down and then across,
/// whose product is `change`, with the first below `bound`. No turn is worth 0.
pub(super) fn partners(change: u64, bound: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..bound).filter_map(move |worth| {
        Some((worth, (Nim64::new(change) / nimber(worth)).get().try_into().ok()?))
    })
}

impl<A: Side, B: Side> Product<A, B> {
    pub(super) fn value(self, heads: impl IntoIterator<Item = [usize; 2]>) -> u64 {
        let worth = |[x, y]: [usize; 2]| nimber(self.0.worth(x)) * nimber(self.1.worth(y));
        heads.into_iter().map(worth).sum::<Nim64>().get()
    }

    /// The moves from one head whose turns are worth one of these pairs of [`partners`].
    pub(super) fn moves(
        self,
        [x, y]: [usize; 2],
        partners: impl Iterator<Item = (usize, usize)>,
    ) -> impl Iterator<Item = [Turn; 2]> {
        let Self(across, down) = self;
        let (bound, xs, ys) = (across.bound(x), across.ending_at(x), down.ending_at(y));
        partners.filter(move |&(_, wanted)| wanted < bound).flat_map(move |(worth, wanted)| {
            let ys = ys.clone();
            let downs = move || down.turns_worth(ys.clone(), worth);
            let acrosses = downs().next().map(|_| across.turns_worth(xs.clone(), wanted));
            acrosses
                .into_iter()
                .flatten()
                .flat_map(move |xs| downs().map(move |ys| [xs.clone(), ys]))
        })
    }
}
