//! `nimfield table`: sums, products, and products of powers of two.

use std::io::{self, Write};

use anyhow::Result;
use clap::ValueEnum;

use super::destination::Destination;
use crate::options::{Options, refuse_call};
use crate::output::Radix;
use crate::table::margins::Margins;
use crate::table::{Kind, Table, picture, text};

const MAX_PICTURE_SIZE: usize = 4096;
/// Sixteen panels of this size make a picture as large as the largest plain one.
const MAX_PLANES_SIZE: usize = MAX_PICTURE_SIZE / 4;

#[derive(clap::Args)]
pub struct Request {
    /// The operation to tabulate
    #[arg(ignore_case = true)]
    kind: Kind,

    /// Rows and columns: up to 65536 as text, CSV or TSV, 4096 as PNG, 1024 as bit planes, 128 for powers
    #[arg(long, short, value_name = "N", default_value_t = 16)]
    size: usize,

    /// [default: the extension of --output, or else text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// Draw a PNG with one panel for each bit of the entries
    #[arg(long)]
    bit_planes: bool,

    /// Draw a PNG with the operands along its top and left
    #[arg(long)]
    axes: bool,

    /// Draw a PNG with a key to its colours and panels
    #[arg(long)]
    legend: bool,

    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Aligned columns with headings
    #[value(alias = "txt")]
    Text,
    /// The entries alone, between commas
    Csv,
    /// The entries alone, between tabs
    Tsv,
    /// A picture coloured by value
    Png,
}

pub fn run(request: &Request, options: &Options) -> Result<()> {
    if let Some(objection) = request.objection() {
        refuse_call(&objection);
    }
    let table = Table { kind: request.kind, size: request.size, backend: options.backend() };
    request.destination.write("the table", |out| request.write(&table, options.radix(), out))
}

impl Request {
    /// A flag of the call that only a picture can honour.
    fn picture_flag(&self) -> Option<&'static str> {
        [(self.bit_planes, "--bit-planes"), (self.axes, "--axes"), (self.legend, "--legend")]
            .into_iter()
            .find_map(|(is_given, flag)| is_given.then_some(flag))
    }

    fn format(&self) -> Format {
        let default = if self.picture_flag().is_some() { Format::Png } else { Format::Text };
        self.format.or_else(|| self.destination.format()).unwrap_or(default)
    }

    /// What is wrong with the call, found before any file is touched.
    fn objection(&self) -> Option<String> {
        let is_picture = self.format() == Format::Png;
        if let Some(flag) = self.picture_flag().filter(|_| !is_picture) {
            return Some(format!("{flag} needs the PNG format"));
        }
        let (limit, case) = match (self.kind, is_picture, self.bit_planes) {
            (Kind::Powers, ..) => (self.kind.max_size(), "the powers table"),
            (_, false, _) => (self.kind.max_size(), "text, CSV and TSV"),
            (_, true, false) => (MAX_PICTURE_SIZE, "a PNG"),
            (_, true, true) => (MAX_PLANES_SIZE, "bit planes"),
        };
        if !(1..=limit).contains(&self.size) {
            return Some(format!("--size must be from 1 to {limit} for {case}"));
        }
        self.destination.objection("a table is text, CSV, TSV or PNG", is_picture)
    }

    fn write(&self, table: &Table, radix: Radix, out: &mut impl Write) -> io::Result<()> {
        match self.format() {
            Format::Text => text::aligned(table, radix, out),
            Format::Csv => text::separated(table, radix, ",", out),
            Format::Tsv => text::separated(table, radix, "\t", out),
            Format::Png => {
                let draw = if self.bit_planes { picture::bit_planes } else { picture::values };
                let margins = Margins { axes: self.axes, legend: self.legend, radix };
                margins.around(draw(table), table).write_png(out)
            }
        }
    }
}
