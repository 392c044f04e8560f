//! A matrix as text.

use alloc::string::ToString;
use core::fmt;

use nimfield_core::Field;
use nimfield_core::support::padded;

use super::Matrix;

/// A line for each row, with the columns aligned. A width pads each line.
///
/// ```
/// # use nimfield::{Matrix, Nim8};
/// let a = Matrix::new(2, 2, [1, 20, 3, 4].map(Nim8::new)).unwrap();
/// assert_eq!(a.to_string(), "[ 1 20]\n[ 3  4]");
/// ```
impl<T: Field> fmt::Display for Matrix<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(width) = self.entries.iter().max().map(|entry| entry.to_string().len()) else {
            return padded(formatter, |formatter| write!(formatter, "[]"));
        };
        for (i, row) in self.entries.chunks(self.columns).enumerate() {
            if i > 0 {
                writeln!(formatter)?;
            }
            padded(formatter, |formatter| {
                write!(formatter, "[{:width$}", row[0])?;
                row[1..].iter().try_for_each(|entry| write!(formatter, " {entry:width$}"))?;
                write!(formatter, "]")
            })?;
        }
        Ok(())
    }
}
