//! What each method takes, in picoseconds. Every choice of a path, in every crate, rests on these.
//!
//! Only ratios matter, so all are on the scale of one machine: a 2 GHz Zen 1. The tables for GFNI
//! are estimates, from Zen 4 figures and counts of instructions.

use crate::element::Element;

/// What an operation does to each element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// `mul`, `mul_assign` and `mul_add`.
    Product,
    /// `scale`, `add_scaled` and `fold`.
    Scaling,
    /// `dot`.
    Dot,
    /// `invert`.
    Inverse,
    /// `square`.
    Square,
    /// `sqrt`.
    SquareRoot,
    /// `to_gf64` and `to_nim64`.
    BasisChange,
    /// `add`, `add_assign` and `sum`.
    Sum,
}

/// One method's cost for one kind of work on one type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub(crate) setup: u64,
    pub(crate) each: u64,
    /// Less than this many elements cost as much.
    pub(crate) block: usize,
}

impl Cost {
    /// A block that a tail is copied into and out of.
    pub(crate) const fn padded_block(self) -> u64 {
        let block = self.each * self.block as u64;
        if self.block == 1 { block } else { block + block / 6 }
    }

    pub(crate) const fn least_len_costing(self, picoseconds: u64) -> u64 {
        let block = self.block as u64;
        let blocks = picoseconds.saturating_sub(self.setup).div_ceil(self.each * block);
        (blocks * block).saturating_sub(block - 1)
    }

    #[inline]
    pub(crate) const fn of(self, len: usize) -> u64 {
        let padded = len.saturating_add(self.block - 1) & !(self.block - 1);
        self.setup.saturating_add((padded as u64).saturating_mul(self.each))
    }
}

/// A call through a back end, before its kernel starts.
pub(crate) const CALL: u64 = 7_000;

/// The XOR of a byte, in cache.
pub(crate) const SUM_OF_BYTE: u64 = 35;

/// A row for each type, from `Nim8` to `Nim128` and then `Gf64`, and a column for each [`Work`] up
/// to the square root. An entry is the set-up in nanoseconds, then the picoseconds for an element.
#[derive(Clone, Copy)]
pub(crate) struct Costs {
    table: &'static [[(u32, u32); 6]; 6],
    basis_change: u32,
    /// One term of a product of byte matrices.
    #[cfg_attr(not(planes), expect(dead_code))]
    byte_product: u32,
    percent: u64,
}

impl Costs {
    /// The same instructions in other registers, or on a later core.
    #[cfg(vectors)]
    pub(crate) const fn times_percent(self, percent: u64) -> Self {
        Self { percent: self.percent * percent / 100, ..self }
    }

    #[cfg(planes)]
    pub(crate) const fn byte_product(self) -> u64 {
        self.byte_product as u64 * self.percent / 100
    }

    pub(crate) const fn get<T: Element>(self, work: Work, block: usize) -> Cost {
        let row = if T::IS_NIMBER { size_of::<T>().ilog2() as usize } else { 5 };
        let (setup, each) = match work {
            Work::BasisChange => (0, self.basis_change),
            _ => self.table[row][work as usize],
        };
        Cost { setup: 1000 * setup as u64, each: each as u64 * self.percent / 100, block }
    }
}

/// The method has no such kernel.
const NONE: (u32, u32) = (u32::MAX, u32::MAX);

/// With the tables in the cache, as they are for the short slices that these decide.
#[rustfmt::skip]
pub(crate) const PORTABLE: Costs = Costs { percent: 100, basis_change: 3200, byte_product: u32::MAX, table: &[
    [(0,   1050), (0,    950), (0,   1000), (0,    900), (0,   600), (0,   600)],
    [(0,   1900), (0,   1500), (0,   1700), (0,   1250), (0,  1000), (0,  1000)],
    [(0,   5800), (0,   5400), (0,   5600), (0,   7000), (0,  1700), (0,  1700)],
    [(0,  29600), (0,  29000), (0,  30000), (0,  42000), (0,  3000), (0,  3000)],
    [(0, 116000), (0, 116000), (0, 116000), (0, 209000), (0, 14000), (0, 14000)],
    [(0,  54000), (0,  50000), (0,  60000), (0,  88000), (0, 11000), (0,  3000)],
]};

/// Scalars, with a constant's nibble tables.
#[rustfmt::skip]
pub(crate) const TABLES: Costs = Costs { table: &[
    [NONE, (   30,   840), NONE, NONE, NONE, NONE],
    [NONE, (   70,  1450), NONE, NONE, NONE, NONE],
    [NONE, (  300,  3700), NONE, NONE, NONE, NONE],
    [NONE, ( 2000,  7800), NONE, NONE, NONE, NONE],
    [NONE, (14000, 65000), NONE, NONE, NONE, NONE],
    [NONE, ( 3200,  7800), NONE, NONE, NONE, NONE],
], ..PORTABLE };

#[cfg(carryless)]
#[rustfmt::skip]
pub(crate) const CARRYLESS_SCALARS: Costs = Costs { table: &[
    [NONE; 6], [NONE; 6], [NONE; 6],
    [(0, 13400), (4,  9000), (10,  6000), NONE,        NONE,      NONE],
    [(0, 32000), (8, 24000), (25, 12700), (0, 130000), NONE,      NONE],
    [(0,  2500), (0,  2500), ( 2,  1000), NONE,        (0, 2500), NONE],
], ..PORTABLE };

/// In 128-bit registers. The inverses are Montgomery's.
#[cfg(carryless)]
#[rustfmt::skip]
pub(crate) const CARRYLESS: Costs = Costs { table: &[
    [NONE; 6], [NONE; 6], [NONE; 6],
    [NONE; 6],
    [NONE; 6],
    [(2, 1650), (2, 1700), (6, 830), (110,  6400), (2, 1600), NONE],
], ..PORTABLE };

/// With 128-bit products, and the reduction in 256-bit registers.
#[cfg(all(planes, carryless, target_arch = "x86_64"))]
#[rustfmt::skip]
pub(crate) const CARRYLESS_HALVES: Costs = Costs { table: &[
    [NONE; 6], [NONE; 6], [NONE; 6], [NONE; 6], [NONE; 6],
    [(3, 1600), (3, 1650), (8, 1000), (110, 6350), (3, 1550), NONE],
], ..PORTABLE };

/// Planes by byte shuffles, in 256-bit registers.
#[cfg(planes)]
#[rustfmt::skip]
pub(crate) const SHUFFLES: Costs = Costs { percent: 100, basis_change: 3700, byte_product: 28, table: &[
    [(3,   220), (  4,    68), ( 12,   205), (3,   200), (3,    60), (3,    60)],
    [(4,   745), (  8,   255), ( 25,   645), (4,   975), (4,   220), (4,   220)],
    [(5,  2550), ( 15,   735), ( 70,  1860), (5,  3260), (5,   700), (5,   700)],
    [(8,  8700), ( 45,  2530), (180,  5600), (8, 10700), (8,  2000), (8,  2000)],
    [(8, 29000), (130,  8500), (700, 18000), (8, 42000), (8,  7000), (8,  7000)],
    [(8, 17000), ( 50,  8000), (300, 11500), (8, 16500), (8,  7500), (8,  7500)],
]};

/// Planes by GFNI, in 512-bit registers.
#[cfg(all(planes, target_arch = "x86_64"))]
#[rustfmt::skip]
pub(crate) const GFNI: Costs = Costs { percent: 100, basis_change: 500, byte_product: 7, table: &[
    [(3,   25), (  4,   20), (  8,   20), (3,   20), (3,   20), (3,   20)],
    [(4,   90), (  6,   60), ( 10,   70), (4,  100), (4,   50), (4,   50)],
    [(5,  280), ( 12,  200), ( 20,  220), (5,  350), (5,  150), (5,  150)],
    [(8,  850), ( 35,  600), ( 45,  680), (8, 1030), (8,  400), (8,  400)],
    [(8, 2900), (100, 1900), (130, 2200), (8, 3800), (8, 1100), (8, 1100)],
    [(8, 1800), ( 40, 1250), ( 65, 1300), (8, 1650), (8, 1050), (8, 1050)],
]};

/// Slices shorter than this are done by the scalar operators before a call would have returned.
/// That is so on every back end, so it folds to a constant.
pub(crate) const fn inline_len<T: Element>(work: Work) -> usize {
    match work {
        // The compiler's own vectors are at least half as wide as ours.
        Work::Sum => (5 * CALL / SUM_OF_BYTE) as usize / size_of::<T>(),
        // An inline `Gf64` product is carry-less if it can be.
        Work::Product | Work::Scaling | Work::Dot | Work::Square if !T::IS_NIMBER => 4,
        _ => 2 + (CALL / PORTABLE.get::<T>(work, 1).each) as usize,
    }
}

/// The same for a chain of products, against the several calls of a tree.
pub(crate) const fn chain_len<T: Element>() -> usize {
    16 + 2 * inline_len::<T>(Work::Product)
}
