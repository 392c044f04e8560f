//! A game whose rules are a Python function, on the library's solver.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use nimfield::games::{self, GameError, Solver};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{Exception, Outcome};
use crate::games::budget;

/// What is kept for each position, beside the object itself: its number, and its entries here.
const BYTES_FOR_EACH_POSITION: usize = 160;

/// The Grundy value of a position, where `moves(position)` gives the positions that it leads to.
///
/// Positions are hashable. `positions` and `memory` are as for `Game`.
#[pyfunction]
#[pyo3(signature = (position, moves, *, positions=None, memory=None))]
pub fn grundy<'py>(
    position: Bound<'py, PyAny>,
    moves: Bound<'py, PyAny>,
    positions: Option<u64>,
    memory: Option<usize>,
) -> Outcome<u64> {
    let (py, budget) = (position.py(), budget(positions, memory));
    let memory = budget.memory();
    let mut graph = Graph {
        moves,
        size_of: py.import("sys")?.getattr("getsizeof")?,
        numbers: PyDict::new(py),
        positions: Vec::new(),
        room: memory / 2,
        options_left: budget.positions(),
        failure: None,
    };
    let start = graph.number(position);
    let (graph, limit) = (RefCell::new(graph), budget.positions());
    // The graph has one half of the memory, and the solver the other.
    let mut solver = Solver::with_budget(budget.with_memory(memory / 2));
    let value = start.and_then(|number| Ok(solver.grundy(&Position { number, graph: &graph })?));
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
    moves: Bound<'py, PyAny>,
    size_of: Bound<'py, PyAny>,
    numbers: Bound<'py, PyDict>,
    positions: Vec<(Bound<'py, PyAny>, Option<Options>)>,
    /// What is left of the budget. One position may have no end of moves.
    room: usize,
    options_left: u64,
    /// After this no position has a move, so the search soon ends.
    failure: Option<Failure>,
}

impl<'py> Graph<'py> {
    fn spend(&mut self, bytes: usize) -> Result<(), GameError> {
        self.room = self.room.checked_sub(bytes).ok_or(GameError::OutOfMemory(0))?;
        Ok(())
    }

    fn number(&mut self, position: Bound<'py, PyAny>) -> Result<usize, Failure> {
        if let Some(number) = self.numbers.get_item(&position)? {
            return Ok(number.extract()?);
        }
        let size: usize = self.size_of.call1((&position,))?.extract()?;
        self.spend(size.saturating_add(BYTES_FOR_EACH_POSITION))?;
        self.numbers.set_item(&position, self.positions.len())?;
        self.positions.push((position, None));
        Ok(self.positions.len() - 1)
    }

    fn options(&mut self, number: usize) -> Result<Options, Failure> {
        let py = self.moves.py();
        py.check_signals()?;
        if let Some(options) = &self.positions[number].1 {
            return Ok(options.clone());
        }
        let mut options = Vec::new();
        for option in self.moves.call1((&self.positions[number].0,))?.try_iter()? {
            py.check_signals()?;
            self.spend(size_of::<usize>())?;
            self.options_left =
                self.options_left.checked_sub(1).ok_or(GameError::OutOfPositions(0))?;
            options.push(self.number(option?)?);
        }
        Ok(self.positions[number].1.insert(options.into()).clone())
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
