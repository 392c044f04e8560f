//! Positions of the library's games, with moves as text, and the sequences of heap games.

use std::sync::{Mutex, MutexGuard, PoisonError};

use nimfield::bulk::threads;
use nimfield::games::{self, AnyGame, Board, Budget, Game as _, GameError, Playable};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::backend::interruptibly;
use crate::errors::Outcome;
use crate::memory;

type Object<'py> = Outcome<Bound<'py, PyAny>>;

pub fn budget(positions: Option<u64>, memory: Option<usize>) -> Budget {
    let default = Budget::default();
    let (positions, memory) =
        (positions.unwrap_or(default.positions()), memory.unwrap_or(default.memory()));
    default.with_positions(positions).with_memory(memory)
}

/// Runs a search without the GIL, so that Ctrl-C can end it.
fn search<R: Send>(
    py: Python,
    budget: Budget,
    work: impl FnOnce(&Budget) -> Result<R, GameError> + Send,
) -> Outcome<R> {
    let budget = budget.with_progress(|_| threads::checkpoint(u64::MAX));
    Ok(interruptibly(py, || work(&budget))??)
}

fn record<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("nimfield._records")?.getattr(name)
}

/// A position of any game, or a sum of them, such as `nim 3 4 + cram 3x6`.
///
/// It never changes: `play` gives a new one. A search stops with `BudgetError` after `positions`
/// positions or `memory` bytes, by default a billion and 900 MiB.
#[pyclass(frozen, eq, hash, module = "nimfield")]
#[derive(Debug, PartialEq, Hash)]
pub struct Game(AnyGame);

#[pymethods]
impl Game {
    #[new]
    fn new(position: &str) -> Outcome<Self> {
        Ok(Self(position.parse()?))
    }

    /// Who wins, and how.
    #[pyo3(signature = (*, positions=None, memory=None))]
    fn analyse<'py>(
        &self,
        py: Python<'py>,
        positions: Option<u64>,
        memory: Option<usize>,
    ) -> Object<'py> {
        let found = search(py, budget(positions, memory), |budget| self.0.analyse(budget))?;
        let moves = Vec::from_iter(found.winning_moves.iter().map(ToString::to_string));
        let fields = (found.grundy, found.first_player_wins, moves, found.lists_every_move);
        Ok(record(py, "Analysis")?.call1(fields)?)
    }

    /// The Grundy value alone, which takes less search.
    #[pyo3(signature = (*, positions=None, memory=None))]
    fn grundy(&self, py: Python, positions: Option<u64>, memory: Option<usize>) -> Outcome<u64> {
        search(py, budget(positions, memory), |budget| self.0.grundy(budget))
    }

    /// A winning move if there is one, and otherwise any move. `None` when the game is over.
    #[pyo3(signature = (*, positions=None, memory=None))]
    fn best_move(
        &self,
        py: Python,
        positions: Option<u64>,
        memory: Option<usize>,
    ) -> Outcome<Option<String>> {
        let best = search(py, budget(positions, memory), |budget| self.0.best_move(budget))?;
        Ok(best.map(|chosen| chosen.to_string()))
    }

    /// The legal moves, as they are needed: a heap can have 2^64 - 1.
    fn moves(&self) -> Moves {
        Moves { game: self.0.clone(), done: 0, ready: Vec::new().into_iter() }
    }

    /// The position after a move.
    fn play(&self, r#move: &str) -> Outcome<Self> {
        Ok(Self(self.0.play(&self.0.parse_move(r#move)?)))
    }

    /// A legal move as `moves` spells it, however it was typed.
    fn parse_move(&self, r#move: &str) -> Outcome<String> {
        Ok(self.0.parse_move(r#move)?.to_string())
    }

    /// A legal move in plain words.
    fn describe(&self, r#move: &str) -> Outcome<String> {
        Ok(self.0.describe(&self.0.parse_move(r#move)?))
    }

    /// Independent games whose sum this is, where the game knows how to fall apart.
    fn parts(&self) -> Option<Vec<Self>> {
        Some(self.0.parts()?.into_iter().map(Self).collect())
    }

    /// Lines that show a learner where the value comes from, where a theory gives it.
    fn explain(&self) -> Option<String> {
        self.0.explain()
    }

    /// What a player may do in a turn.
    fn how_to_play(&self) -> Option<String> {
        self.0.how_to_play()
    }

    /// How to type a move.
    fn move_help(&self) -> String {
        self.0.move_help()
    }

    /// The pieces, under the key `heaps`, `rows` or `edges`, for the games that have such.
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let entry = match self.0.board() {
            None => return Ok(None),
            Some(Board::Heaps(heaps)) => ("heaps", heaps.into_py_any(py)?),
            Some(Board::Rows(rows)) => ("rows", rows.into_py_any(py)?),
            Some(Board::Edges(edges)) => ("edges", edges.into_py_any(py)?),
        };
        [entry].into_py_dict(py).map(Some)
    }

    fn __copy__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __deepcopy__<'py>(this: PyRef<'py, Self>, _memo: &Bound<PyAny>) -> PyRef<'py, Self> {
        this
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Game\n{}\n>", self.0.to_string().trim_end())
    }
}

/// The library's iterator borrows its game, so this one starts it afresh for ever longer batches.
#[pyclass]
#[derive(Debug)]
struct Moves {
    game: AnyGame,
    done: usize,
    ready: std::vec::IntoIter<String>,
}

#[pymethods]
impl Moves {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self) -> Option<String> {
        if self.ready.len() == 0 {
            let batch = self.game.moves().skip(self.done).take(self.done.clamp(64, 1 << 20));
            self.ready = Vec::from_iter(batch.map(|chosen| chosen.to_string())).into_iter();
            self.done += self.ready.len();
        }
        self.ready.next()
    }
}

/// The Grundy values of the single heaps, under rules such as `octal 0.77` or `subtract 1,3,4`.
///
/// It keeps the values that it has found. `positions` and `memory` are as for `Game`.
#[pyclass(frozen, module = "nimfield")]
#[derive(Debug)]
pub struct Sequence(Mutex<games::Sequence>);

impl Sequence {
    /// Only for a thread without the GIL. Ctrl-C poisons the lock, but leaves the values whole.
    fn lock(&self) -> MutexGuard<'_, games::Sequence> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Sequence {
    #[new]
    fn new(rules: &str) -> Outcome<Self> {
        Ok(Self(games::Sequence::new(rules.parse()?).into()))
    }

    /// The value of one heap. Once a period is proved, any heap is answered at once.
    #[pyo3(signature = (heap, *, positions=None, memory=None))]
    fn grundy(
        &self,
        py: Python,
        heap: u64,
        positions: Option<u64>,
        memory: Option<usize>,
    ) -> Outcome<u64> {
        search(py, budget(positions, memory), |budget| self.lock().grundy(heap, budget))
    }

    /// The values of the heaps below `count`, as an array of `uint16`.
    #[pyo3(signature = (count, *, positions=None, memory=None))]
    fn values<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        positions: Option<u64>,
        memory: Option<usize>,
    ) -> Outcome<Bound<'py, PyArray1<u16>>> {
        if let Some(last) = count.checked_sub(1) {
            self.grundy(py, last as u64, positions, memory)?;
        }
        memory::ask::<u16>(1, count)?;
        let mut values = Vec::with_capacity(count);
        interruptibly(py, || {
            let sequence = self.lock();
            let each = sequence.values().take(count).inspect(|_| threads::checkpoint(1000));
            values.extend(each.map(|value| value as u16));
        })?;
        Ok(PyArray1::from_vec(py, values))
    }

    /// The period, if the values so far prove one.
    fn period<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let period = py.detach(|| self.lock().period());
        period.map(|it| record(py, "Period")?.call1((it.length, it.preperiod))).transpose()
    }
}

/// The least non-negative int that is not among `values`.
#[pyfunction]
pub fn mex(values: &Bound<PyAny>) -> PyResult<u64> {
    let index = values.py().import("operator")?.getattr("index")?;
    let read = |value: PyResult<Bound<PyAny>>| {
        values.py().check_signals()?;
        let int = index.call1((value?,))?;
        if int.lt(0)? {
            return Err(PyValueError::new_err(format!("a Grundy value cannot be negative: {int}")));
        }
        // No list is so long that a larger int would count.
        Ok(int.extract().unwrap_or(u64::MAX))
    };
    Ok(games::mex(values.try_iter()?.map(read).collect::<PyResult<Vec<_>>>()?))
}
