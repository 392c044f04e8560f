//! Sets of cells as bitboards, row by row: their regions, dominoes and symmetries.

use std::iter::{from_fn, successors};

/// A board of at most 64 cells, no taller than it is wide.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    height: u32,
    width: u32,
    /// The cells that have a neighbour to their right.
    not_last_column: u64,
}

/// A connected set of cells, in the one form that stands for all its shifts, turns and reflections.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Region {
    pub(super) cells: u64,
    /// Whether the second player wins it by mirroring.
    pub(super) is_mirrored: bool,
}

fn bits(set: u64) -> impl Iterator<Item = u64> {
    let rests = successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest & rest.wrapping_neg())
}

impl Grid {
    pub(super) fn new(height: u32, width: u32) -> Self {
        let not_last_column =
            (0..height).map(|row| ((1 << (width - 1)) - 1) << (row * width)).sum();
        Self { height, width, not_last_column }
    }

    fn up(self, cells: u64) -> u64 {
        cells.unbounded_shr(self.width)
    }

    fn down(self, cells: u64) -> u64 {
        cells.unbounded_shl(self.width)
    }

    fn neighbours(self, cells: u64) -> u64 {
        (cells & self.not_last_column) << 1
            | (cells >> 1) & self.not_last_column
            | self.up(cells)
            | self.down(cells)
    }

    /// The first cell of each domino across, and of each domino down.
    fn domino_starts(self, cells: u64) -> [u64; 2] {
        [cells & cells >> 1 & self.not_last_column, cells & self.up(cells)]
    }

    pub(super) fn dominoes(self, cells: u64) -> impl Iterator<Item = u64> {
        let [across, down] = self.domino_starts(cells);
        bits(across).map(|cell| cell * 3).chain(bits(down).map(move |cell| cell | self.down(cell)))
    }

    pub(super) fn count_dominoes(self, cells: u64) -> u32 {
        self.domino_starts(cells).map(u64::count_ones).iter().sum()
    }

    /// The connected parts that have room for a domino.
    pub(super) fn regions(self, cells: u64) -> impl Iterator<Item = Region> {
        let mut rest = cells & self.neighbours(cells);
        from_fn(move || {
            let (mut region, mut before) = (bits(rest).next()?, 0);
            while region != before {
                (region, before) = (region | self.neighbours(region) & rest, region);
            }
            rest ^= region;
            Some(self.canonical(region))
        })
    }

    fn row(self, cells: u64, index: u32) -> u64 {
        cells >> (index * self.width) & u64::MAX >> (64 - self.width)
    }

    fn canonical(self, cells: u64) -> Region {
        let columns = (0..self.height).fold(0, |union, row| union | self.row(cells, row));
        let left = columns.trailing_zeros();
        let cells = cells >> (cells.trailing_zeros() / self.width * self.width + left);
        let (height, width) = (cells.ilog2() / self.width + 1, columns.ilog2() + 1 - left);

        let centre_is_free = cells >> (height / 2 * self.width + width / 2) & 1 == 1;
        let is_mirrored = cells == self.half_turn(cells, height, width)
            && ((height | width) % 2 == 0 || !centre_is_free);
        let lying = (height <= width).then(|| self.least_reflection(cells, height, width));
        let laid_down =
            (height >= width).then(|| self.least_reflection(self.transposed(cells), width, height));
        Region { cells: lying.unwrap_or(u64::MAX).min(laid_down.unwrap_or(u64::MAX)), is_mirrored }
    }

    /// `height` and `width` are those of the cells' bounding box, in the top left corner.
    fn half_turn(self, cells: u64, height: u32, width: u32) -> u64 {
        cells.reverse_bits() >> (64 - (height - 1) * self.width - width)
    }

    fn least_reflection(self, cells: u64, height: u32, width: u32) -> u64 {
        let flipped = (0..height).fold(0, |flipped, row| self.down(flipped) | self.row(cells, row));
        let with_turn = |cells: u64| cells.min(self.half_turn(cells, height, width));
        with_turn(cells).min(with_turn(flipped))
    }

    fn transposed(self, cells: u64) -> u64 {
        let column = |row: u32| {
            bits(self.row(cells, row)).map(move |cell| 1 << (cell.ilog2() * self.width + row))
        };
        (0..self.height).flat_map(column).sum()
    }
}
