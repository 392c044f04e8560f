//! The search, after Lemoine and Viennot: ask whether a region has one given value.
//!
//! A region is worth n exactly when it is worth nothing less and has no move to n. One such move
//! settles the question, so most moves are never looked at. Of several regions, all but the largest
//! are solved outright, and their nim sum changes the question put to the largest.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::grid::{Grid, Region};
use crate::{Budget, GameError};

/// Bit n is set while a region may still be worth n.
type Candidates = u64;

pub(super) struct Search<'a> {
    grid: Grid,
    table: HashMap<u64, Candidates, BuildHasherDefault<Mixer>>,
    budget: &'a Budget,
    visited: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(grid: Grid, budget: &'a Budget) -> Self {
        Self { grid, table: HashMap::default(), budget, visited: 0 }
    }

    pub(super) fn value(&mut self, cells: u64) -> Result<u32, GameError> {
        self.grid.regions(cells).try_fold(0, |sum, region| Ok(sum ^ self.region_value(region)?))
    }

    pub(super) fn has_value(&mut self, cells: u64, value: u32) -> Result<bool, GameError> {
        let (largest, others) = self.split(cells)?;
        self.region_has_value(largest, value ^ others)
    }

    /// The largest region, and the value of the others.
    fn split(&mut self, cells: u64) -> Result<(Region, u32), GameError> {
        self.budget.visit(&mut self.visited)?;
        let (mut largest, mut others) = (Region { cells: 0, is_mirrored: true }, 0);
        for mut region in self.grid.regions(cells) {
            if region.cells.count_ones() > largest.cells.count_ones() {
                std::mem::swap(&mut region, &mut largest);
            }
            others ^= self.region_value(region)?;
        }
        Ok((largest, others))
    }

    fn candidates(&self, region: Region) -> Candidates {
        match region.cells.count_ones() {
            _ if region.is_mirrored => 1 << 0,
            2 | 3 => 1 << 1,
            // A value is at most the length of the longest game.
            cells => self.table.get(&region.cells).copied().unwrap_or((2 << (cells / 2)) - 1),
        }
    }

    fn region_value(&mut self, region: Region) -> Result<u32, GameError> {
        loop {
            let least = self.candidates(region).trailing_zeros();
            if self.region_has_value(region, least)? {
                return Ok(least);
            }
        }
    }

    fn region_has_value(&mut self, region: Region, value: u32) -> Result<bool, GameError> {
        let (mut candidates, asked) = (self.candidates(region), 1 << value);
        if candidates & asked == 0 || candidates == asked {
            return Ok(candidates == asked);
        }
        let mut moves = Vec::with_capacity(self.grid.count_dominoes(region.cells) as usize);
        for domino in self.grid.dominoes(region.cells) {
            let (largest, others) = self.split(region.cells ^ domino)?;
            // A successor of known value rules that value out for nothing.
            let known = self.candidates(largest);
            if known.is_power_of_two() {
                candidates &= !(1 << (known.trailing_zeros() ^ others));
                if candidates & asked == 0 {
                    break;
                }
            } else {
                moves.push((self.grid.count_dominoes(largest.cells), largest, others));
            }
        }
        // Successors with few moves are quick to settle.
        moves.sort_unstable();
        moves.dedup();
        while candidates & asked != 0 && !candidates.is_power_of_two() {
            let least = candidates.trailing_zeros();
            candidates =
                if self.can_reach(&moves, least)? { candidates ^ 1 << least } else { 1 << least };
        }
        self.table.insert(region.cells, candidates);
        // A growing table briefly holds its old slots and twice as many new ones, 7/8 full at most.
        self.budget.afford(self.table.len() * 17 * 24 / 7)?;
        Ok(candidates == asked)
    }

    fn can_reach(&mut self, moves: &[(u32, Region, u32)], value: u32) -> Result<bool, GameError> {
        for &(_, largest, others) in moves {
            if self.region_has_value(largest, value ^ others)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The keys come from the search itself, so one multiplication is hash enough.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        let product = u128::from(key ^ self.0) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }
}
