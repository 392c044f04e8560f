//! The point and the scale of each shard of a code.
//!
//! Once each shard is multiplied by its *scale*, parity t is the sum of data s over t + s, where a
//! shard stands for its point. The formats differ in those scales and points.
//!
//! A shard's *place* is its index in the transform's order of points. The format maps it to the
//! point.

use core::fmt;

use nimfield_core::internal::{self, PlaneKernels};
use nimfield_core::{Backend, Nim8, Nim16};
use nimfield_tables::linear_maps;

use crate::error::ReedSolomonError;
use crate::format::{Format, apply};
use crate::leopard;
use crate::ratios::Ratios;

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub format: Format,
    pub data: usize,
    pub parity: usize,
    pub backend: Backend,
    /// Only [`Shape::new`] names them, so a program without codes does not compile them.
    pub kernels: Option<&'static dyn PlaneKernels>,
}

impl Shape {
    #[inline]
    pub fn new(backend: Backend, format: Format, data: usize, parity: usize) -> Self {
        Self { format, data, parity, backend, kernels: internal::planes(backend) }
    }

    #[inline]
    pub fn total(self) -> usize {
        self.data + self.parity
    }

    /// Whether a symbol has two bytes.
    #[inline]
    pub fn is_wide(self) -> bool {
        self.total() > 256 || self.format.is_split()
    }

    /// Whether each byte of a row is multiplied alone. Split symbols' are, if they lie as planes and
    /// every point is in the subfield.
    pub fn is_bytewise(self) -> bool {
        !self.is_wide()
            || self.format.is_split()
                && leopard::gap(self.data, self.parity) + self.data.max(self.parity) <= 256
                && self.kernels.is_some()
    }

    pub fn place(self, shard: usize) -> u16 {
        let parity = shard.checked_sub(self.data);
        let place = match self.format {
            // The data count up from 0, and the parity down from the top of the field.
            Format::Nimfield => {
                parity.map_or(shard, |i| if self.is_wide() { 65_535 } else { 255 } - i)
            }
            Format::Backblaze | Format::IsaL | Format::Matrix => shard,
            Format::Zfec => {
                let x = Nim8::new(apply(linear_maps::FROM_11D, 2) as u8);
                shard.checked_sub(1).map_or(0, |power| x.pow(power as u64).get().into())
            }
            Format::Leopard => leopard::place(self.data, self.parity, shard),
        };
        place as u16
    }

    pub fn point(self, shard: usize) -> Nim16 {
        Nim16::new(self.format.point(self.place(shard)))
    }

    /// Where the low and the high byte of a symbol lie, in a shard of `len` bytes. A symbol of one
    /// byte has both at one place.
    pub fn offsets(self, symbol: usize, len: usize) -> [usize; 2] {
        match self.is_wide() {
            false => [symbol; 2],
            true if self.format.is_split() => leopard::offsets(symbol, len),
            true => [2 * symbol, 2 * symbol + 1],
        }
    }

    /// The scale of each shard, times the product of x + p over the points of `roots`, and divided
    /// by that over the points of `poles`. A factor that is zero is left out.
    pub fn scales(self, roots: &[usize], poles: &[usize]) -> impl Fn(usize) -> Nim16 + use<> {
        // Lagrange's formula divides by the polynomial that vanishes on the data.
        let is_lagrange = matches!(self.format, Format::Backblaze | Format::Zfec);
        let poles = poles.iter().copied().chain(0..if is_lagrange { self.data } else { 0 });
        let has_factors = !roots.is_empty() || poles.clone().next().is_some();
        let ratios = has_factors.then(|| self.ratios(roots.iter().copied(), poles));
        move |shard| {
            let place = self.place(shard);
            let ratio = ratios.as_ref().map_or(Nim16::ONE, |ratios| ratios.at(place));
            if !self.format.is_split() {
                return ratio;
            }
            let scale =
                leopard::scale(leopard::gap(self.data, self.parity), place, self.point(shard));
            if shard < self.data { ratio * scale } else { ratio / scale }
        }
    }

    fn ratios(
        self,
        roots: impl Iterator<Item = usize>,
        poles: impl Iterator<Item = usize>,
    ) -> Ratios {
        let field = if self.is_wide() { 1 << 16 } else { 1 << 8 };
        let size = match self.format {
            Format::Zfec => field,
            _ => field.min(2 * self.data.max(self.parity).next_power_of_two()),
        };
        // Our places lie at the two ends of the field, so their high bits are all alike.
        let skipped = if self.format == Format::Nimfield { field - size } else { 0 };
        let difference =
            |low| self.format.point((low + if low < size / 2 { 0 } else { skipped }) as u16);
        Ratios::new(size, difference, roots.map(|s| self.place(s)), poles.map(|s| self.place(s)))
    }

    /// `lengths` are those of some shards, each with its number.
    #[inline(always)]
    pub fn check_lengths(
        self,
        mut lengths: impl Iterator<Item = (usize, usize)>,
    ) -> Result<(), ReedSolomonError> {
        let expected = lengths.next().map_or(0, |(_, length)| length);
        let is_odd = self.is_wide() && expected % 2 == 1;
        match (lengths.find(|&(_, length)| length != expected), self.format) {
            (Some((shard, length)), _) => {
                Err(ReedSolomonError::UnequalLengths { shard, length, expected })
            }
            (None, Format::Nimfield) if is_odd => Err(ReedSolomonError::OddLength(expected)),
            (None, format @ (Format::Backblaze | Format::Leopard)) if is_odd || expected == 0 => {
                Err(ReedSolomonError::UnsupportedLength { format, length: expected })
            }
            _ => Ok(()),
        }
    }

    /// Marks each of `shards` in `is_listed`, which has an entry for every shard.
    pub fn mark(self, is_listed: &mut [bool], shards: &[usize]) -> Result<(), ReedSolomonError> {
        shards.iter().try_for_each(|&shard| match is_listed.get_mut(shard) {
            None => Err(ReedSolomonError::OutOfRange { shard, count: self.total() }),
            Some(true) => Err(ReedSolomonError::Repeated(shard)),
            Some(mark) => {
                *mark = true;
                Ok(())
            }
        })
    }
}

pub(crate) fn check_count<S>(shards: &[S], expected: usize) -> Result<(), ReedSolomonError> {
    let found = shards.len();
    if found == expected { Ok(()) } else { Err(ReedSolomonError::ShardCount { expected, found }) }
}

impl fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, data, parity, backend, .. } = self;
        write!(formatter, "{data} + {parity} in {format:?} on {backend:?}")
    }
}
