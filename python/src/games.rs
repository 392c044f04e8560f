//! Positions of the library's games, with moves as text, and the sequences of heap games.

use std::sync::OnceLock;

use nimfield::bulk::threads;
use nimfield::games::{
    self, AnyGame, Board, Budget, Game as _, GameError, Playable, SharedSequence,
};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyType};

use crate::backend::interruptibly;
use crate::errors::Outcome;
use crate::{callback, memory};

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
        Ok(callback::call(&record(py, "Analysis")?, fields)?)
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
    fn explain(&self, py: Python) -> Option<String> {
        // It may wait for a search in another thread, which needs the GIL to look for signals.
        py.detach(|| self.0.explain())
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

    /// The text that `Game` reads as this position.
    fn text(&self) -> String {
        self.0.text()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.text(),))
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
        format!("Game('{}')", self.text())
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
pub struct Sequence {
    values: SharedSequence,
    /// Kept apart, so that reading it never waits for a search.
    period: OnceLock<Period>,
}

/// The length and the preperiod.
type Period = (u64, u64);

impl Sequence {
    fn search<R: Send>(
        &self,
        py: Python,
        budget: Budget,
        work: impl FnOnce(&mut games::Sequence, &Budget) -> Result<R, GameError> + Send,
    ) -> Outcome<R> {
        search(py, budget, |budget| {
            self.values.with(|values| {
                let result = work(values, budget);
                if let Some(period) = values.period() {
                    self.period.get_or_init(|| (period.length, period.preperiod));
                }
                result
            })
        })
    }
}

#[pymethods]
impl Sequence {
    #[new]
    fn new(rules: &str) -> Outcome<Self> {
        Ok(Self { values: SharedSequence::new(rules.parse()?), period: OnceLock::new() })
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
        self.search(py, budget(positions, memory), |values, budget| values.grundy(heap, budget))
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
        let array = self.search(py, budget(positions, memory), |values, budget| {
            count.checked_sub(1).map(|last| values.grundy(last as u64, budget)).transpose()?;
            Ok(memory::ask::<u16>(1, count).map(|()| {
                let mut array = Vec::with_capacity(count);
                let each = values.values().take(count).inspect(|_| threads::checkpoint(1000));
                array.extend(each.map(|value| value as u16));
                array
            }))
        })??;
        Ok(PyArray1::from_vec(py, array))
    }

    /// The period, if the values so far prove one. With `search` it computes values until they do.
    #[pyo3(signature = (*, search=false, positions=None, memory=None))]
    fn period<'py>(
        &self,
        py: Python<'py>,
        search: bool,
        positions: Option<u64>,
        memory: Option<usize>,
    ) -> Outcome<Option<Bound<'py, PyAny>>> {
        if search && self.period.get().is_none() {
            self.search(py, budget(positions, memory), games::Sequence::find_period)?;
        }
        let export = |&period: &Period| callback::call(&record(py, "Period")?, period);
        Ok(self.period.get().map(export).transpose()?)
    }

    /// The values may fill a gigabyte, so a copy finds them again.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,), Option<Period>) {
        (py.get_type::<Self>(), (self.values.rules.text(),), self.period.get().copied())
    }

    fn __setstate__(&self, period: Period) {
        self.period.get_or_init(|| period);
    }

    fn __repr__(&self) -> String {
        format!("Sequence('{}')", self.values.rules.text())
    }
}

#[pyfunction]
pub fn mex(values: &Bound<PyList>) -> PyResult<u64> {
    memory::ask::<u64>(3, values.len())?;
    Ok(games::mex(values.extract::<Vec<u64>>()?))
}
