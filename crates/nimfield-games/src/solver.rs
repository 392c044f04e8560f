//! The Sprague-Grundy theorem as a search: a position is worth the mex of its successors, and a
//! sum the XOR of its parts. The stack is on the heap, so depth costs only memory.

use std::collections::HashMap;

use crate::{Analysis, Budget, Game, GameError, mex};

/// Finds Grundy values by search, and remembers them from one question to the next.
///
/// It uses a game's [`moves`](Game::moves), [`parts`](Game::parts) and
/// [`known_grundy`](Game::known_grundy).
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
    /// `None` marks a position on the stack.
    values: HashMap<G, Option<u64>>,
    /// The bytes that the keys of `values` hold on the heap.
    heap_size: usize,
    budget: Budget,
}

/// A position that waits for the values of its successors or its parts.
struct Frame<G> {
    position: G,
    is_sum: bool,
    /// Where its own entries begin in the search's `pending` and `found`.
    first_pending: usize,
    first_found: usize,
}

struct Search<G> {
    frames: Vec<Frame<G>>,
    pending: Vec<G>,
    found: Vec<u64>,
    /// The bytes that the positions here hold on the heap.
    heap_size: usize,
}

impl<G> Search<G> {
    /// A vector may be twice as large as its contents.
    fn bytes(&self) -> usize {
        2 * (size_of_val(&*self.frames) + size_of_val(&*self.pending) + size_of_val(&*self.found))
            + self.heap_size
    }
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
        Self { values: HashMap::new(), heap_size: 0, budget }
    }

    /// The Grundy value.
    ///
    /// # Errors
    ///
    /// If play can return to an earlier position or is misère, or the budget runs out.
    pub fn grundy(&mut self, position: &G) -> Result<u64, GameError> {
        self.value(position.clone(), &mut 0)
    }

    /// The Grundy value and every winning move.
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    pub fn analyse(&mut self, position: &G) -> Result<Analysis<G::Move>, GameError> {
        let visited = &mut 0;
        let grundy = self.value(position.clone(), visited)?;
        let mut winning_moves = Vec::new();
        for candidate in position.moves().take_while(|_| grundy != 0) {
            if self.value(position.play(&candidate), visited)? == 0 {
                winning_moves.push(candidate);
            }
        }
        Ok(Analysis::new(grundy, winning_moves))
    }

    fn value(&mut self, position: G, visited: &mut u64) -> Result<u64, GameError> {
        let heap_size = position.heap_size();
        let mut search =
            Search { frames: Vec::new(), pending: vec![position], found: Vec::new(), heap_size };
        let result = self.run(&mut search, visited);
        // After a failure, the unfinished positions would look like cycles to the next question.
        for frame in search.frames {
            self.values.remove(&frame.position);
            self.heap_size -= frame.position.heap_size();
        }
        result
    }

    fn run(&mut self, search: &mut Search<G>, visited: &mut u64) -> Result<u64, GameError> {
        loop {
            let waiting = search.pending.len();
            if let Some(frame) = search.frames.pop_if(|frame| frame.first_pending == waiting) {
                let values = search.found.drain(frame.first_found..);
                let value = if frame.is_sum {
                    values.fold(0, |sum, value| sum ^ value)
                } else {
                    mex(values)
                };
                search.found.push(value);
                search.heap_size -= frame.position.heap_size();
                self.values.insert(frame.position, Some(value));
            } else if let Some(position) = search.pending.pop() {
                self.budget.visit(visited)?;
                if position.is_misere() {
                    return Err(GameError::Misere);
                }
                match position
                    .known_grundy()
                    .map(Some)
                    .or_else(|| self.values.get(&position).copied())
                {
                    Some(known) => {
                        search.found.push(known.ok_or(GameError::Cycle)?);
                        search.heap_size -= position.heap_size();
                    }
                    None => self.expand(position, search)?,
                }
            } else {
                return Ok(search.found[0]);
            }
        }
    }

    fn expand(&mut self, position: G, search: &mut Search<G>) -> Result<(), GameError> {
        // A position that names itself as its only part has not split.
        let parts = position.parts().filter(|parts| parts[..] != *std::slice::from_ref(&position));
        search.frames.push(Frame {
            position: position.clone(),
            is_sum: parts.is_some(),
            first_pending: search.pending.len(),
            first_found: search.found.len(),
        });
        self.heap_size += position.heap_size();
        self.budget.afford(self.bytes() + search.bytes())?;
        self.values.insert(position.clone(), None);

        let push = |next: G| {
            search.heap_size += next.heap_size();
            search.pending.push(next);
            self.budget.afford(self.bytes() + search.bytes())
        };
        match parts {
            Some(parts) => parts.into_iter().try_for_each(push),
            None => position.moves().map(|chosen| position.play(&chosen)).try_for_each(push),
        }
    }

    /// A growing table briefly holds its old slots and twice as many new ones, 7/8 full at most.
    fn bytes(&self) -> usize {
        4 * self.values.len() * (size_of::<(G, Option<u64>)>() + 1) + self.heap_size
    }
}
