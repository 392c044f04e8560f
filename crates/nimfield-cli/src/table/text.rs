//! A table as aligned columns or as CSV or TSV.

use std::io::{self, Write};

use super::{Kind, Table};
use crate::output::Radix;

/// Writes right-aligned columns, with the operands along the top and down the left.
pub fn aligned(table: &Table, radix: Radix, out: &mut impl Write) -> io::Result<()> {
    let mut widest = Vec::new();
    write_cells([table.bound()], radix, 0, "", &mut widest)?;
    let width = widest.len();

    let sign = if table.kind == Kind::Add { '+' } else { '*' };
    write!(out, "{sign:>width$} | ")?;
    write_cells(table.headings(), radix, width, " ", out)?;
    writeln!(out, "\n{}-+{}", "-".repeat(width), "-".repeat((width + 1) * table.size))?;
    (0..table.size).try_for_each(|index| {
        write_cells([table.heading(index)], radix, width, "", out)?;
        write!(out, " | ")?;
        write_cells(table.row(index), radix, width, " ", out)?;
        writeln!(out)
    })
}

/// Writes the entries alone, so that they load as a matrix.
pub fn separated(
    table: &Table,
    radix: Radix,
    separator: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    (0..table.size).try_for_each(|index| {
        write_cells(table.row(index), radix, 0, separator, out)?;
        writeln!(out)
    })
}

fn write_cells(
    values: impl IntoIterator<Item = u128>,
    radix: Radix,
    width: usize,
    separator: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    values.into_iter().enumerate().try_for_each(|(column, value)| {
        let before = if column == 0 { "" } else { separator };
        match radix {
            Radix::Decimal => write!(out, "{before}{value:width$}"),
            Radix::Hex => write!(out, "{before}{value:#width$x}"),
        }
    })
}
