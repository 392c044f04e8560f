//! The options that say where in a file the data is.

use std::num::NonZeroUsize;
use std::str::FromStr;

use super::cells::Cells;
use super::fault::Fault;

#[derive(Clone, Default, clap::Args)]
pub struct Selection {
    /// The columns to read, by heading or counted from 1, as in `a,b` or `2,3`
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub columns: Vec<Column>,
    /// Drop this many lines from the top
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub skip: u64,
}

#[derive(Clone)]
pub enum Column {
    Position(NonZeroUsize),
    /// In lower case.
    Name(String),
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            "" => Err("a column needs a heading or a position"),
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                digits.parse().map(Self::Position).map_err(|_| "columns are counted from 1")
            }
            name => Ok(Self::Name(name.to_lowercase())),
        }
    }
}

impl Selection {
    /// The headings that were asked for.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().filter_map(|column| match column {
            Column::Name(name) => Some(name.as_str()),
            Column::Position(_) => None,
        })
    }

    /// The index of each column, or `None` if these cells lack one of the names.
    pub fn indices(&self, cells: &Cells) -> Result<Option<Vec<usize>>, Fault> {
        let index = |column: &Column| match column {
            Column::Position(position) => Ok(Some(position.get() - 1)),
            Column::Name(name) => {
                let is_named = |&index: &usize| {
                    String::from_utf8_lossy(cells.get(index)).trim().to_lowercase() == *name
                };
                let mut found = (0..cells.len()).filter(is_named);
                match (found.next(), found.next()) {
                    (_, Some(_)) => Err(Fault::RepeatedHeading(name.as_bytes().into())),
                    (first, None) => Ok(first),
                }
            }
        };
        self.columns.iter().map(index).collect()
    }
}
