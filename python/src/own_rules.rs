//! A game whose rules are a Python function, on the library's solver.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use nimfield::games::{self, GameError, Solver};
use pyo3::prelude::*;

use crate::callback;
use crate::errors::{Exception, Outcome};
use crate::games::budget;

/// The Grundy value of position 0. `rules` is the function `options` of `_own_rules.py`.
#[pyfunction]
pub fn grundy(rules: Bound<PyAny>, positions: Option<u64>, memory: Option<usize>) -> Outcome<u64> {
    let budget = budget(positions, memory);
    let memory = budget.memory();
    let graph = Graph {
        rules,
        options: Vec::new(),
        room: memory / 2,
        options_left: budget.positions(),
        failure: None,
    };
    let (graph, limit) = (RefCell::new(graph), budget.positions());
    // The graph has one half of the memory, and the solver the other.
    let mut solver = Solver::with_budget(budget.with_memory(memory / 2));
    let value = solver.grundy(&Position { number: 0, graph: &graph }).map_err(Failure::from);
    drop(solver);
    graph.into_inner().failure.map_or(value, Err).map_err(|failure| match failure {
        Failure::Raised(error) => Exception::from(error),
        Failure::Search(GameError::OutOfMemory(_)) => GameError::OutOfMemory(memory).into(),
        Failure::Search(GameError::OutOfPositions(_)) => GameError::OutOfPositions(limit).into(),
        Failure::Search(error) => error.into(),
    })
}

enum Failure {
    Raised(PyErr),
    Search(GameError),
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl From<GameError> for Failure {
    fn from(error: GameError) -> Self {
        Self::Search(error)
    }
}

type Options = Rc<[usize]>;

/// The positions that have been met, by number. The rules are asked about each only once.
struct Graph<'py> {
    rules: Bound<'py, PyAny>,
    options: Vec<Option<Options>>,
    /// What is left of the budget. One position may have no end of moves.
    room: usize,
    options_left: u64,
    /// After this no position has a move, so the search soon ends.
    failure: Option<Failure>,
}

impl Graph<'_> {
    fn options(&mut self, number: usize) -> Result<Options, Failure> {
        self.rules.py().check_signals()?;
        if let Some(Some(options)) = self.options.get(number) {
            return Ok(options.clone());
        }
        let answer = callback::call(&self.rules, (number, self.options_left, self.room))?;
        let (options, bytes): (Vec<usize>, usize) = answer.extract()?;
        self.room = self.room.checked_sub(bytes).ok_or(GameError::OutOfMemory(0))?;
        self.options_left = (self.options_left.checked_sub(options.len() as u64))
            .ok_or(GameError::OutOfPositions(0))?;
        self.options.resize(self.options.len().max(number + 1), None);
        Ok(self.options[number].insert(options.into()).clone())
    }
}

#[derive(Clone, Copy)]
struct Position<'a, 'py> {
    number: usize,
    graph: &'a RefCell<Graph<'py>>,
}

impl PartialEq for Position<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Position<'_, '_> {}

impl Hash for Position<'_, '_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl games::Game for Position<'_, '_> {
    type Move = usize;

    fn moves(&self) -> impl Iterator<Item = usize> {
        let (graph, mut options) = (&mut *self.graph.borrow_mut(), Options::default());
        if graph.failure.is_none() {
            graph.failure = graph.options(self.number).map(|found| options = found).err();
        }
        (0..options.len()).map(move |index| options[index])
    }

    fn play(&self, &number: &usize) -> Self {
        Self { number, ..*self }
    }

    /// Counting the moves would ask the rules about positions that the search may never need.
    fn difficulty(&self) -> usize {
        0
    }
}
