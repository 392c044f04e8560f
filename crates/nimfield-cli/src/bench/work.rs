//! What can be timed, and what its size is called.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use clap::ValueEnum;
use nimfield::ReedSolomon;

/// Four slices of the widest type then take 1 GiB.
pub const MAX_LENGTH: usize = 1 << 24;
const MAX_STRIPE_BYTES: usize = 1 << 30;
/// Larger matrices, polynomials and sketches would take the slowest back end minutes.
const MAX_SIDE: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Operation {
    Add,
    Mul,
    MulAdd,
    Scale,
    AddScaled,
    Fold,
    Dot,
    Sum,
    Product,
    Invert,
    Square,
    Sqrt,
    Pow,
    Powers,
    Evaluate,
    Fft,
    Encode,
    Rebuild,
    MatrixMul,
    PolyMul,
    Sketch,
    Decode,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "verbatim")]
pub enum Type {
    Nim8,
    Nim16,
    Nim32,
    Nim64,
    Nim128,
    Gf64,
    Gf128,
}

/// The counts of a code's data shards and parity shards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shards(pub usize, pub usize);

impl FromStr for Shards {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let counts = text.split_once('+').and_then(|(k, m)| k.parse().ok().zip(m.parse().ok()));
        let (k, m) = counts.context("write the counts of data and parity shards, as in 10+4")?;
        ensure!(m > 0, "a code without parity has nothing to time");
        ReedSolomon::new(k, m)?;
        Ok(Self(k, m))
    }
}

/// One row of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Work {
    pub operation: Operation,
    pub element: Type,
    /// The rows and columns of one operand. A slice is one row.
    pub shape: [usize; 2],
    pub shards: Option<Shards>,
}

impl Work {
    /// Codes work on bytes and sketches on 64-bit ids, whatever `element` is.
    pub fn new(operation: Operation, element: Type, length: usize, shards: Shards) -> Result<Self> {
        use Operation::{Decode, Encode, Fft, MatrixMul, PolyMul, Rebuild, Sketch};
        ensure!((1..=MAX_LENGTH).contains(&length), "a length is from 1 to {MAX_LENGTH}");
        let side = length.isqrt().min(MAX_SIDE);
        let bits = match element {
            Type::Nim8 => 8,
            Type::Nim16 => 16,
            _ => 32,
        };
        let points = 1 << length.ilog2().min(bits);
        let (element, shape) = match operation {
            Fft => (element, [points, length / points]),
            MatrixMul => (element, [side, side]),
            PolyMul => (element, [1, length.min(MAX_SIDE * MAX_SIDE)]),
            Encode | Rebuild => (Type::Nim8, [1, length]),
            Sketch => (Type::Gf64, [1, length.min(MAX_SIDE * MAX_SIDE)]),
            Decode => (Type::Gf64, [1, side]),
            _ => (element, [1, length]),
        };
        let shards = Some(shards).filter(|_| matches!(operation, Encode | Rebuild));
        if let Some(Shards(k, m)) = shards {
            let fits = (k + m).saturating_mul(length) <= MAX_STRIPE_BYTES;
            ensure!(fits, "{k}+{m} shards of {length} bytes are more than 1 GiB");
            ensure!(k + m <= 256 || length.is_multiple_of(2), "{k}+{m} shards need an even length");
        }
        Ok(Self { operation, element, shape, shards })
    }

    /// The work that has this [`label`](Self::label).
    pub fn labelled(label: [&str; 3]) -> Option<Self> {
        let [operation, element, size] = label;
        let operation = Operation::from_str(operation, false).ok()?;
        let (shards, size) = size.split_once(" of ").unwrap_or(("", size));
        let shards = shards.parse().unwrap_or(Shards(1, 1));
        let times = |product: usize, side: &str| product.checked_mul(side.parse().ok()?);
        let length = size.split('x').try_fold(1, times)?;
        let length = if operation == Operation::Decode { length.checked_pow(2)? } else { length };
        let element = Type::from_str(element, false).ok()?;
        let work = Self::new(operation, element, length, shards).ok()?;
        (work.label() == label).then_some(work)
    }

    /// The operation, the type and the size.
    pub fn label(self) -> [String; 3] {
        let [rows, columns] = self.shape;
        let size = match (self.operation, self.shards) {
            (_, Some(Shards(k, m))) => format!("{k}+{m} of {columns}"),
            (Operation::Fft | Operation::MatrixMul, _) => format!("{rows}x{columns}"),
            (Operation::Sketch, _) => format!("{} of {columns}", self.capacity()),
            _ => columns.to_string(),
        };
        [name_of(self.operation), name_of(self.element), size]
    }

    /// That of a sketch.
    pub fn capacity(self) -> usize {
        if self.operation == Operation::Decode { self.shape[1] } else { self.shape[1].isqrt() }
    }

    /// How many elements, data bytes, ids or terms of a matrix product one call has.
    pub fn units(self) -> usize {
        let [rows, columns] = self.shape;
        match self.operation {
            Operation::MatrixMul => rows.pow(3),
            _ => rows * columns * self.shards.map_or(1, |Shards(k, _)| k),
        }
    }
}

fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("no value is hidden").get_name().into()
}

#[test]
fn a_label_gives_its_work_back() {
    for &operation in Operation::value_variants() {
        for (element, length) in [(Type::Nim8, 1), (Type::Nim8, 700), (Type::Gf128, MAX_LENGTH)] {
            let work = Work::new(operation, element, length, Shards(6, 3)).unwrap();
            let label = work.label();
            assert!(
                Work::labelled(label.each_ref().map(String::as_str)) == Some(work),
                "{label:?}"
            );
        }
    }
}
