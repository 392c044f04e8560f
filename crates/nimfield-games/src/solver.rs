//! The [search](crate::search) on any [`Game`].

use std::collections::HashMap;

use crate::search::{Known, Listed, Options, Search, Space};
use crate::{Analysis, Budget, Game, GameError, memory};

/// Finds Grundy values by search, and remembers them from one question to the next.
///
/// It uses a game's [`moves`](Game::moves), [`parts`](Game::parts),
/// [`known_grundy`](Game::known_grundy) and [`difficulty`](Game::difficulty). Following Lemoine and
/// Viennot, it asks whether a position plus a heap is lost, and stops at the first winning move.
///
/// ```
/// # use nimfield::games::{Nim, Solver};
/// let mut solver = Solver::new();
/// assert_eq!(solver.grundy(&Nim::new(vec![7, 14]))?, 9);
/// assert_eq!(solver.analyse(&Nim::new(vec![7, 7]))?.winning_moves, []);
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver<G> {
    table: Table<G>,
    budget: Budget,
}

impl<G: Game> Default for Solver<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Solver<G> {
    /// A solver with the default [`Budget`].
    pub fn new() -> Self {
        Self::with_budget(Budget::default())
    }

    /// A solver whose memory is limited over its whole life, and its positions in each question.
    ///
    /// ```
    /// # use nimfield::games::{Budget, Cram, GameError, Solver};
    /// let mut solver = Solver::with_budget(Budget::default().with_positions(100));
    /// assert_eq!(solver.grundy(&Cram::new(5, 5)), Err(GameError::OutOfPositions(100)));
    /// ```
    pub fn with_budget(budget: Budget) -> Self {
        Self {
            table: Table { known: HashMap::new(), heap_size: 0, budget: budget.clone() },
            budget,
        }
    }

    /// The Grundy value.
    ///
    /// # Errors
    ///
    /// If the search meets a cycle or misère play, or the budget runs out. A cycle that cannot
    /// change the answer may go unseen.
    pub fn grundy(&mut self, position: &G) -> Result<u64, GameError> {
        let (solved, parts) = split(position.clone())?;
        Search::new(&mut self.table, &self.budget).value(solved, parts)
    }

    /// Whether the player to move wins, which takes less search than the value.
    ///
    /// ```
    /// # use nimfield::games::{Cram, Solver};
    /// assert_eq!(Solver::new().first_player_wins(&Cram::new(3, 3)), Ok(false));
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    pub fn first_player_wins(&mut self, position: &G) -> Result<bool, GameError> {
        let (solved, parts) = split(position.clone())?;
        Ok(!Search::new(&mut self.table, &self.budget).is_lost(solved, parts)?)
    }

    /// The Grundy value and every winning move.
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    pub fn analyse(&mut self, position: &G) -> Result<Analysis<G::Move>, GameError> {
        let mut search = Search::new(&mut self.table, &self.budget);
        let (solved, parts) = split(position.clone())?;
        let grundy = search.value(solved, parts)?;
        let mut winning_moves = Vec::new();
        for candidate in position.moves().take_while(|_| grundy != 0) {
            let (solved, parts) = split(position.play(&candidate))?;
            if search.is_lost(solved, parts)? {
                winning_moves.push(candidate);
            }
        }
        Ok(Analysis::new(grundy, winning_moves))
    }

    /// Whether `position` is won and, if so, the labels of up to `count` lost `options`.
    pub(crate) fn winning_options<L>(
        &mut self,
        position: G,
        options: impl Iterator<Item = (G, L)>,
        count: usize,
    ) -> Result<(bool, Vec<L>), GameError> {
        let mut search = Search::new(&mut self.table, &self.budget);
        let mut is_lost =
            |position| split(position).and_then(|(solved, parts)| search.is_lost(solved, parts));
        let (is_won, mut labels) = (!is_lost(position)?, Vec::new());
        for (option, label) in options.take_while(|_| is_won) {
            if labels.len() == count {
                break;
            }
            labels.extend(is_lost(option)?.then_some(label));
        }
        Ok((is_won, labels))
    }
}

/// The nim sum of the parts that a theory solves, and the other parts with the hardest last.
fn split<G: Game>(position: G) -> Result<(u64, Vec<G>), GameError> {
    if position.is_misere() {
        return Err(GameError::Misere);
    } else if let Some(value) = position.known_grundy() {
        return Ok((value, Vec::new()));
    }
    let Some(mut parts) = position.parts() else { return Ok((0, vec![position])) };
    if parts.iter().any(G::is_misere) {
        return Err(GameError::Misere);
    }
    let mut solved = 0;
    parts.retain(|part| part.known_grundy().map(|value| solved ^= value).is_none());
    parts.sort_by_cached_key(G::difficulty);
    Ok((solved, parts))
}

#[derive(Clone, Debug)]
struct Table<G> {
    /// `None` marks a position on the stack.
    known: HashMap<G, Option<Known>>,
    /// The bytes that the keys hold on the heap.
    heap_size: usize,
    budget: Budget,
}

impl<G: Game> Table<G> {
    const SLOT: usize = size_of::<(G, Option<Known>)>() + 1;

    /// Allows `more` bytes beside the table and the stack.
    fn afford(&self, stack: usize, more: usize) -> Result<(), GameError> {
        // A growing table briefly holds its old slots and twice as many new ones, 7/8 full at most.
        let held = 4 * self.known.len() * Self::SLOT + self.heap_size + stack;
        self.budget.afford(held + more)?;
        memory::ask_system(held, more)
    }

    fn push(&self, position: G, options: &mut Options<G>) -> Result<(), GameError> {
        let (solved, parts) = split(position)?;
        let (count, before) = (parts.len(), options.bytes());
        options.ask_to_grow(count)?;
        for part in parts {
            let heap_size = part.heap_size();
            options.push_part(part, heap_size);
        }
        options.push_option(count, solved, 0);
        self.afford(before, options.bytes() - before)
    }
}

impl<G: Game> Space for Table<G> {
    type Part = G;
    type Cursor = ();

    const PATIENCE: u32 = 3;

    fn list(&self, part: &G, (): &mut (), options: &mut Options<G>) -> Result<Listed, GameError> {
        // A position that names itself as its only part has not split.
        if part.parts().is_some_and(|parts| parts[..] != *std::slice::from_ref(part)) {
            return self.push(part.clone(), options).map(|()| Listed::Sum);
        }
        for (chosen, count) in part.moves().zip(1..) {
            self.budget.expect(count)?;
            self.push(part.play(&chosen), options)?;
            self.budget.check_time()?;
        }
        Ok(Listed::All)
    }

    fn difficulty(&self, part: &G) -> i32 {
        part.difficulty().try_into().unwrap_or(i32::MAX)
    }

    fn heap_size(&self, part: &G) -> usize {
        part.heap_size()
    }

    fn recall(&self, part: &G) -> Result<Known, GameError> {
        self.known.get(part).map_or(Ok(Known::NOTHING), |known| known.ok_or(GameError::Cycle))
    }

    fn enter(&mut self, part: &G, stack: usize) -> Result<(), GameError> {
        self.afford(stack, part.heap_size())?;
        if self.known.len() == self.known.capacity() {
            memory::ask_system(0, 3 * self.known.len() * Self::SLOT)?;
        }
        let key = part.clone();
        let size = key.heap_size();
        if self.known.insert(key, None).is_none() {
            self.heap_size += size;
        }
        Ok(())
    }

    fn leave(&mut self, part: &G, known: Known) {
        if known == Known::NOTHING {
            self.heap_size -= self.known.remove_entry(part).map_or(0, |(key, _)| key.heap_size());
        } else if let Some(entry) = self.known.get_mut(part) {
            *entry = Some(known);
        }
    }
}
