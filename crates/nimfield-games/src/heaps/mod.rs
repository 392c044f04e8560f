//! Take-and-break games: a move takes counters from one heap, and may split the rest in two.

mod period;
mod rules;
mod sequence;
mod shared;
mod sparse;
mod text;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::summand::{Moves, Summand};
use crate::{Analysis, Budget, Game, GameError, memory};
pub use period::Period;
pub use rules::HeapRules;
pub use sequence::Sequence;
pub use shared::SharedSequence;

/// A heap whose value would have to rise may have no such move, and take long to say so. Only so
/// many are tried.
const MAX_RISES: usize = 1000;

/// Heaps of counters under some [`HeapRules`].
///
/// It parses from text such as `octal 0.77 5 4`, `subtract 1,3,4 10` or `grundy 20`. Positions that
/// come from one another share one [`Sequence`]. Up to 1,000 winning moves are listed.
///
/// ```
/// # use nimfield::games::{Budget, Game, HeapRules, Heaps};
/// let kayles = Heaps::new(HeapRules::octal("0.77")?, vec![5, 4]);
/// let analysis = kayles.analyse(&Budget::default())?;
/// assert_eq!(analysis.grundy, Some(4 ^ 1));
/// assert_eq!(kayles.play(&analysis.winning_moves[0]).heaps(), [4, 4]);
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone)]
pub struct Heaps {
    shared: Arc<SharedSequence>,
    heaps: Vec<u64>,
}

/// A move on one heap. It displays as the heap's number from 1, the take, and any split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HeapMove {
    /// The index of the heap, from 0.
    pub heap: usize,
    /// How many counters are taken.
    pub take: u64,
    /// The size of the smaller piece, which becomes the last heap, or 0 if there is no split.
    pub split: u64,
}

impl Heaps {
    /// The position with heaps of these sizes.
    pub fn new(rules: HeapRules, heaps: Vec<u64>) -> Self {
        Self { shared: Arc::new(SharedSequence::new(rules)), heaps }
    }

    /// The sizes of the heaps.
    pub fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    fn with_heaps(&self, heaps: Vec<u64>) -> Self {
        Self { shared: Arc::clone(&self.shared), heaps }
    }

    /// Calls `read` with a sequence that reaches every heap.
    fn with_values<R>(
        &self,
        budget: &Budget,
        read: impl FnOnce(&Sequence) -> R,
    ) -> Result<R, GameError> {
        self.shared.with(|sequence| {
            sequence.grundy(self.heaps.iter().copied().max().unwrap_or(0), budget)?;
            Ok(read(sequence))
        })
    }

    /// The moves that leave a heap of `size` worth `target`, as takes and splits.
    fn moves_to<'a>(
        &'a self,
        sequence: &'a Sequence,
        size: u64,
        target: u64,
    ) -> impl Iterator<Item = [u64; 2]> {
        let rules = &self.shared.rules;
        rules.takes.iter().take_while(move |take| take.count <= size).flat_map(move |&take| {
            let unsplit = take.unsplit(size).filter(|&rest| sequence.at(rest) == target);
            let (rest, largest) = (size - take.count, rules.largest_split(take, size));
            // Both pieces of a later split are in the periodic part, so it repeats an earlier one.
            let (start, length) = sequence
                .period()
                .map_or((largest + 1, 0), |period| (period.preperiod.max(1), period.length));
            let fits = move |&split: &u64| sequence.at(split) ^ sequence.at(rest - split) == target;
            let early = (1..start.min(largest + 1)).filter(fits);
            let cycle = Vec::from_iter((start..(start + length).min(largest + 1)).filter(fits));
            let count = cycle.len() as u64;
            let repeats = (0..).map_while(move |index: u64| {
                let split = cycle[index.checked_rem(count)? as usize] + index / count * length;
                (split <= largest).then_some(split)
            });
            unsplit
                .map(|_| 0)
                .into_iter()
                .chain(early)
                .chain(repeats)
                .map(move |split| [take.count, split])
        })
    }
}

impl Summand for Heaps {
    fn value(&self, budget: &Budget) -> Result<u64, GameError> {
        self.with_values(budget, |sequence| {
            self.heaps.iter().fold(0, |sum, &size| sum ^ sequence.at(size))
        })
    }

    fn moves_changing(&self, change: u64, budget: &Budget) -> Result<Moves<HeapMove>, GameError> {
        self.with_values(budget, |sequence| {
            let mut rises = 0;
            let heaps = self.heaps.iter().enumerate().filter(|&(_, &size)| {
                let would_rise = sequence.at(size) ^ change > sequence.at(size);
                rises += usize::from(would_rise);
                !would_rise || rises <= MAX_RISES
            });
            let listed = Moves::first_of(heaps.flat_map(|(heap, &size)| {
                let found = self.moves_to(sequence, size, sequence.at(size) ^ change);
                found.map(move |[take, split]| HeapMove { heap, take, split })
            }));
            Moves { is_complete: listed.is_complete && rises <= MAX_RISES, ..listed }
        })
    }
}

impl Game for Heaps {
    type Move = HeapMove;

    fn moves(&self) -> impl Iterator<Item = HeapMove> {
        let rules = &self.shared.rules;
        self.heaps.iter().enumerate().flat_map(move |(heap, &size)| {
            rules.takes.iter().take_while(move |take| take.count <= size).flat_map(move |&take| {
                let splits =
                    u64::from(take.unsplit(size).is_none())..=rules.largest_split(take, size);
                splits.map(move |split| HeapMove { heap, take: take.count, split })
            })
        })
    }

    fn play(&self, &HeapMove { heap, take, split }: &HeapMove) -> Self {
        let mut heaps = self.heaps.clone();
        let rest = heaps[heap].checked_sub(take).and_then(|rest| rest.checked_sub(split));
        heaps[heap] = rest.expect("a move fits in its heap");
        heaps.extend((split > 0).then_some(split));
        self.with_heaps(heaps)
    }

    fn parts(&self) -> Option<Vec<Self>> {
        let heaps = self.heaps.iter().filter(|&&size| size > 0);
        Some(heaps.map(|&size| self.with_heaps(vec![size])).collect())
    }

    /// If a moment's work gives it.
    fn known_grundy(&self) -> Option<u64> {
        self.value(&moment()).ok()
    }

    fn heap_size(&self) -> usize {
        memory::of_vec(&self.heaps)
    }

    fn analyse(&self, budget: &Budget) -> Result<Analysis<HeapMove>, GameError> {
        self.analysis(budget)
    }
}

/// A few milliseconds.
fn moment() -> Budget {
    Budget::default().with_positions(100_000)
}

impl PartialEq for Heaps {
    fn eq(&self, other: &Self) -> bool {
        self.heaps == other.heaps
            && (Arc::ptr_eq(&self.shared, &other.shared) || self.shared.rules == other.shared.rules)
    }
}

impl Eq for Heaps {}

impl Hash for Heaps {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.heaps.hash(state);
    }
}

impl fmt::Debug for Heaps {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Heaps");
        fields.field("rules", &self.shared.rules).field("heaps", &self.heaps).finish()
    }
}
