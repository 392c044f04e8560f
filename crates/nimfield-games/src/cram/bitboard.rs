//! The [search](crate::search) on a board that fits a word.

use num_traits::PrimInt;

use super::grid::{Grid, Region, lowest};
use super::position::{Cell, Cram, CramMove};
use super::table::{STATE_BITS, Table};
use crate::search::{Known, Listed, Options, Search, Space};
use crate::{Budget, Game, GameError};

pub(super) const MAX_CELLS: usize = 64;
/// More options at once would mostly come after the one that ends the listing.
const BATCH: usize = 4;

/// The box around the free cells, lying so that its rows are short.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    corner: Cell,
    size: [usize; 2],
    is_transposed: bool,
}

/// Which moves to look for.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Value,
    OneWinningMove,
    WinningMoves,
    MovesTo(u64),
    MovesChanging(u64),
}

impl Layout {
    pub(super) fn of(board: &Cram) -> Result<Self, GameError> {
        let [rows, columns] = board.size;
        let too_large = || {
            let limit = format!("needs a search, which takes at most {MAX_CELLS} cells");
            GameError::TooLarge(format!("the value of this {rows} by {columns} board {limit}"))
        };
        if rows.saturating_mul(columns) > (MAX_CELLS + board.blocked.len()) as u64 {
            return Err(too_large());
        }
        let free = Vec::from_iter(board.free_cells());
        let along = |axis: usize| free.iter().map(move |cell| cell[axis]);
        let corner = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let [height, width] =
            [0, 1].map(|axis| (along(axis).max().unwrap_or(0) + 1 - corner[axis]) as usize);
        let upright = Self { corner, size: [height, width], is_transposed: false };
        let transposed = Self { corner, size: [width, height], is_transposed: true };
        let layouts = if width <= height { [upright, transposed] } else { [transposed, upright] };
        layouts.into_iter().find(|layout| layout.fits::<u128>()).ok_or_else(too_large)
    }

    fn fits<W>(self) -> bool {
        self.size[0].saturating_mul(self.size[1] + 1) - 1 <= 8 * size_of::<W>() - STATE_BITS
    }

    fn bit(self, cell: Cell) -> usize {
        let [a, b] = [0, 1].map(|axis| (cell[axis] - self.corner[axis]) as usize);
        let [row, column] = if self.is_transposed { [b, a] } else { [a, b] };
        row * (self.size[1] + 1) + column
    }

    /// Central moves cut a board soonest, and lead different lines of play to the same regions.
    fn bias(self, bit: usize, is_down: bool) -> i32 {
        let [rows, columns] = self.size;
        let row = 2 * (bit / (columns + 1)) + usize::from(is_down);
        let column = 2 * (bit % (columns + 1)) + usize::from(!is_down);
        (8 * row.abs_diff(rows - 1) + 12 * column.abs_diff(columns - 1)) as i32
    }

    /// The board's value if that is wanted or needed, and the moves.
    pub(super) fn search(
        self,
        board: &Cram,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<(u64, Vec<CramMove>), GameError> {
        match self.fits::<u64>() {
            true => self.search_in::<u64>(board, wanted, budget),
            false => self.search_in::<u128>(board, wanted, budget),
        }
    }

    fn search_in<W: PrimInt>(
        self,
        board: &Cram,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<(u64, Vec<CramMove>), GameError> {
        let grid = &Grid::<W>::new(self.size[0], self.size[1]);
        let biases =
            [false, true].map(|is_down| std::array::from_fn(|bit| self.bias(bit, is_down)));
        let mut space = Regions { grid, biases, table: Table::new(budget), budget };
        let mut search = Search::new(&mut space, budget);
        let set = |cells: W, cell: Cell| cells ^ W::one() << self.bit(cell);
        let free = board.free_cells().fold(W::zero(), set);
        let split = |cells: W| {
            let mut regions = Vec::new();
            let solved = grid.split(cells, |region| regions.push(region));
            regions.sort_by_key(|region| region.cells.count_ones());
            (solved, regions)
        };

        let value = |search: &mut Search<_>| {
            let (solved, regions) = split(free);
            search.value(solved, regions)
        };
        let (target, count) = match wanted {
            Wanted::Value => (0, 0),
            Wanted::OneWinningMove => (0, 1),
            Wanted::WinningMoves => (0, usize::MAX),
            Wanted::MovesTo(target) => (target, usize::MAX),
            Wanted::MovesChanging(change) => (value(&mut search)? ^ change, usize::MAX),
        };
        let mut moves = Vec::from_iter(board.moves());
        // On a small board any order is quick, and reading order is the natural one.
        if count == 1 && free.count_ones() > 35 {
            moves.sort_by_key(|chosen| {
                let [first, second] = chosen.cells.map(|cell| self.bit(cell));
                self.bias(first, second - first > 1)
            });
        }
        let mut found = Vec::new();
        // No value exceeds the length of the game.
        for chosen in moves.into_iter().take_while(|_| target < MAX_CELLS as u64 / 2) {
            if found.len() == count {
                break;
            }
            let (solved, regions) = split(chosen.cells.into_iter().fold(free, set));
            if search.is_lost(solved ^ target, regions)? {
                found.push(chosen);
            }
        }
        // The options that are now known to be lost need not be asked about any other value.
        let is_wanted = matches!(wanted, Wanted::Value | Wanted::WinningMoves);
        Ok((if is_wanted { value(&mut search)? } else { 0 }, found))
    }
}

struct Regions<'a, W> {
    grid: &'a Grid<W>,
    /// For the dominoes across and down, by their first bit.
    biases: [[i32; 128]; 2],
    table: Table<W>,
    budget: &'a Budget,
}

impl<W: PrimInt> Space for Regions<'_, W> {
    type Part = Region<W>;
    /// The first cells of the dominoes that remain, across and down.
    type Cursor = Option<[W; 2]>;

    const PATIENCE: u32 = u8::BITS;

    #[inline]
    fn list(
        &self,
        &Region { cells, .. }: &Region<W>,
        cursor: &mut Self::Cursor,
        options: &mut Options<Region<W>>,
    ) -> Result<Listed, GameError> {
        let steps = self.grid.steps();
        let starts = cursor.get_or_insert_with(|| steps.map(|step| cells & cells >> step));
        for _ in 0..BATCH {
            let way = usize::from(starts[0].is_zero());
            if starts[way].is_zero() {
                return Ok(Listed::All);
            }
            let bit = lowest(starts[way]);
            let first = W::one() << bit;
            starts[way] = starts[way] ^ first;
            let (mut largest, mut count) = (None::<Region<W>>, 0);
            let solved = self.grid.split(cells ^ first ^ first << steps[way], |mut region| {
                count += 1;
                self.table.prefetch(region.key);
                let Some(largest) = &mut largest else { return largest = Some(region) };
                if region.cells.count_ones() > largest.cells.count_ones() {
                    std::mem::swap(largest, &mut region);
                }
                options.push_part(region, 0);
            });
            largest.into_iter().for_each(|region| options.push_part(region, 0));
            options.push_option(count, solved, self.biases[way][bit % 128]);
        }
        Ok(Listed::Some)
    }

    #[inline]
    fn difficulty(&self, region: &Region<W>) -> i32 {
        self.grid.difficulty(region.cells)
    }

    #[inline]
    fn recall(&self, region: &Region<W>) -> Result<Known, GameError> {
        Ok(self.table.get(region.key))
    }

    #[inline]
    fn enter(&mut self, region: &Region<W>, _: usize) -> Result<(), GameError> {
        self.table.reserve(region.key, self.budget)
    }

    #[inline]
    fn leave(&mut self, region: &Region<W>, known: Known) {
        self.table.set(region.key, known);
    }
}
