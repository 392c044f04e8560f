//! Positions of any game, with moves as text, and the sequences of heap games.

use js_sys::{Array, Object};
use nimfield::games::{AnyGame, Board, Budget, Game, GameError, Playable, Sequence};
use wasm_bindgen::prelude::*;

use crate::with_properties;

/// A larger table could not double within the module's 4 GiB.
const MAX_MEMORY: f64 = (1 << 30) as f64;

fn budget(positions: Option<f64>, memory: Option<f64>) -> Budget {
    let default = Budget::default();
    let positions = positions.map_or(default.positions(), |count| count as u64);
    let memory = memory.map_or(default.memory(), |bytes| bytes.min(MAX_MEMORY) as usize);
    default.with_positions(positions).with_memory(memory)
}

/// A search notices a failed allocation itself, where other calls trap.
fn search_error(error: GameError) -> JsValue {
    let name = if matches!(error, GameError::MemoryRefused) { "OutOfMemoryError" } else { "Error" };
    let advice = match error {
        GameError::OutOfMemory(_) => "; the option `memory` raises it",
        GameError::OutOfPositions(_) => "; the option `positions` raises it",
        _ => "",
    };
    let thrown = js_sys::Error::new(&(error.without_advice() + advice));
    thrown.set_name(name);
    thrown.into()
}

fn array<T: Into<JsValue>>(items: impl IntoIterator<Item = T>) -> JsValue {
    Array::from_iter(items.into_iter().map(T::into)).into()
}

fn or_null(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::NULL, Into::into)
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Position(AnyGame);

#[wasm_bindgen]
impl Position {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self, JsError> {
        Ok(Self(text.parse()?))
    }

    pub fn analyse(&self, positions: Option<f64>, memory: Option<f64>) -> Result<JsValue, JsValue> {
        let analysis = self.0.analyse(&budget(positions, memory)).map_err(search_error)?;
        let properties = [
            ("grundy", or_null(analysis.grundy)),
            ("firstPlayerWins", analysis.first_player_wins.into()),
            ("winningMoves", array(analysis.winning_moves.iter().map(ToString::to_string))),
            ("listsEveryMove", analysis.lists_every_move.into()),
        ];
        Ok(with_properties(Object::new(), properties))
    }

    pub fn grundy(&self, positions: Option<f64>, memory: Option<f64>) -> Result<u64, JsValue> {
        self.0.grundy(&budget(positions, memory)).map_err(search_error)
    }

    #[wasm_bindgen(js_name = bestMove)]
    pub fn best_move(
        &self,
        positions: Option<f64>,
        memory: Option<f64>,
    ) -> Result<Option<String>, JsValue> {
        Ok(self
            .0
            .best_move(&budget(positions, memory))
            .map_err(search_error)?
            .map(|chosen| chosen.to_string()))
    }

    pub fn moves(&self, skip: usize, count: usize) -> Vec<String> {
        self.0.moves().skip(skip).take(count).map(|chosen| chosen.to_string()).collect()
    }

    pub fn play(&self, chosen: &str) -> Result<Self, JsError> {
        Ok(Self(self.0.play(&self.0.parse_move(chosen)?)))
    }

    pub fn normalise(&self, chosen: &str) -> Result<String, JsError> {
        Ok(self.0.parse_move(chosen)?.to_string())
    }

    pub fn describe(&self, chosen: &str) -> Result<String, JsError> {
        Ok(self.0.describe(&self.0.parse_move(chosen)?))
    }

    pub fn parts(&self) -> Parts {
        Parts(self.0.parts())
    }

    pub fn explain(&self) -> Option<String> {
        self.0.explain()
    }

    pub fn rules(&self) -> Option<String> {
        self.0.how_to_play()
    }

    #[wasm_bindgen(js_name = moveHelp)]
    pub fn move_help(&self) -> String {
        self.0.move_help()
    }

    pub fn text(&self) -> String {
        self.0.text()
    }

    pub fn draw(&self) -> String {
        self.0.to_string()
    }

    pub fn board(&self) -> JsValue {
        let property = self.0.board().map(|board| match board {
            Board::Heaps(heaps) => ("heaps", array(heaps)),
            Board::Rows(rows) => ("rows", array(rows)),
            Board::Edges(edges) => ("edges", array(edges.into_iter().map(array))),
        });
        or_null(property.map(|property| with_properties(Object::new(), [property])))
    }
}

/// The parts of a position, if it knows how to fall apart.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Parts(Option<Vec<AnyGame>>);

#[wasm_bindgen]
impl Parts {
    pub fn count(&self) -> Option<usize> {
        self.0.as_ref().map(Vec::len)
    }

    pub fn get(&self, index: usize) -> Position {
        Position(self.0.as_deref().unwrap_or_default()[index].clone())
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct HeapValues {
    sequence: Sequence,
    /// The heaps below this one have their values.
    known: u64,
}

#[wasm_bindgen]
impl HeapValues {
    /// Computes again the values that earlier budgets have paid for.
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &str, known: u64) -> Result<Self, JsError> {
        let mut sequence = Sequence::new(rules.parse()?);
        if let Some(last) = known.checked_sub(1) {
            let unlimited = Budget::default().with_positions(u64::MAX).with_memory(usize::MAX);
            sequence.grundy(last, &unlimited)?;
        }
        Ok(Self { sequence, known })
    }

    pub fn grundy(
        &mut self,
        heap: u64,
        positions: Option<f64>,
        memory: Option<f64>,
    ) -> Result<u64, JsValue> {
        let value = self.sequence.grundy(heap, &budget(positions, memory));
        self.known = match (self.sequence.period(), &value) {
            (Some(_), _) => u64::MAX,
            (None, Ok(_)) => self.known.max(heap + 1),
            (None, Err(_)) => self.sequence.values().count() as u64,
        };
        value.map_err(search_error)
    }

    pub fn known(&self) -> u64 {
        self.known
    }

    pub fn period(&self) -> JsValue {
        or_null(self.sequence.period().map(|period| {
            let [length, preperiod] = [period.length, period.preperiod].map(|n| (n as f64).into());
            with_properties(Object::new(), [("length", length), ("preperiod", preperiod)])
        }))
    }
}
