//! Operation tables, computed a row at a time and written as [`text`] or as a [`picture`].

pub mod margins;
pub mod picture;
pub mod text;

use nimfield::{Backend, Field, Nim16, Nim128};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Nim-sums (OEIS A003987)
    Add,
    /// Nim products (OEIS A051775)
    Mul,
    /// Nim products of powers of two (OEIS A223541)
    Powers,
}

impl Kind {
    /// The most rows whose operands fit the field that the table is computed in.
    pub fn max_size(self) -> usize {
        match self {
            Self::Add | Self::Mul => 1 << Nim16::BITS,
            Self::Powers => Nim128::BITS as usize,
        }
    }
}

pub struct Table {
    pub kind: Kind,
    /// From 1 to [`Kind::max_size`].
    pub size: usize,
    pub backend: Backend,
}

impl Table {
    /// The operand of a row or column.
    fn heading(&self, index: usize) -> u128 {
        if self.kind == Kind::Powers { 1 << index } else { index as u128 }
    }

    fn headings(&self) -> impl Iterator<Item = u128> {
        (0..self.size).map(|index| self.heading(index))
    }

    /// The width of the least group or field that holds the operands, and so every entry.
    fn bits(&self) -> u32 {
        let operand_bits = self.heading(self.size - 1).max(1).ilog2() + 1;
        if self.kind == Kind::Add { operand_bits } else { operand_bits.next_power_of_two() }
    }

    /// No entry is above this.
    fn bound(&self) -> u128 {
        u128::MAX >> (u128::BITS - self.bits())
    }

    fn row(&self, index: usize) -> Vec<u128> {
        let operand = self.heading(index);
        match self.kind {
            Kind::Add => self.headings().map(|heading| heading ^ operand).collect(),
            Kind::Mul => self.products::<Nim16>(operand),
            Kind::Powers => self.products::<Nim128>(operand),
        }
    }

    fn products<T: Field>(&self, factor: u128) -> Vec<u128> {
        let mut row: Vec<T> = self.headings().map(T::from_low_bits).collect();
        self.backend.scale(&mut row, T::from_low_bits(factor));
        row.into_iter().map(|product| product.get().into()).collect()
    }
}
