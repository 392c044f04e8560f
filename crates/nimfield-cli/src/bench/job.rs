//! The work that is timed. It runs on the back end and the threads of the current context.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bytemuck::{cast_slice, cast_slice_mut};
use clap::ValueEnum;
use nimfield::{
    Field, Gf64, Gf128, Matrix, Nim8, Nim16, Nim32, Nim64, Nim128, ReedSolomon, bulk, fft,
};

const DATA_SHARDS: usize = 10;
const PARITY_SHARDS: usize = 4;
/// A larger product would take the slowest back end minutes.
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
    MatrixMul,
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

pub trait Job {
    /// The operands' size as a person would give it, and how many times the unit of work is done.
    fn size(&self) -> (String, usize);

    /// Does the work so many times.
    fn time(&mut self, repetitions: u64) -> Result<Duration>;

    /// Does the work once on the first operands, and gives all that it wrote.
    fn result(&mut self) -> Result<&[u8]>;
}

pub fn new(operation: Operation, element: Type, length: usize) -> Result<Box<dyn Job>> {
    Ok(match element {
        Type::Nim8 => Box::new(Operands::<Nim8>::new(operation, length)?),
        Type::Nim16 => Box::new(Operands::<Nim16>::new(operation, length)?),
        Type::Nim32 => Box::new(Operands::<Nim32>::new(operation, length)?),
        Type::Nim64 => Box::new(Operands::<Nim64>::new(operation, length)?),
        Type::Nim128 => Box::new(Operands::<Nim128>::new(operation, length)?),
        Type::Gf64 => Box::new(Operands::<Gf64>::new(operation, length)?),
        Type::Gf128 => Box::new(Operands::<Gf128>::new(operation, length)?),
    })
}

/// An empty vector with room for `len` items.
pub fn room_for<T>(len: usize) -> Result<Vec<T>> {
    let mut room = Vec::new();
    room.try_reserve_exact(len).context("not enough memory; try a smaller --length")?;
    Ok(room)
}

struct Operands<T> {
    operation: Operation,
    /// The rows and columns of one operand. A slice is one row.
    shape: [usize; 2],
    pool: Vec<T>,
}

impl<T: Field> Operands<T> {
    fn new(operation: Operation, length: usize) -> Result<Self> {
        let points = 1 << length.ilog2().min(T::BITS);
        let (shape, count) = match operation {
            Operation::Fft => ([points, length / points], 3),
            Operation::MatrixMul => ([length.isqrt().min(MAX_SIDE); 2], 3),
            Operation::Encode => ([1, length], DATA_SHARDS + PARITY_SHARDS),
            _ => ([1, length], 3),
        };
        let mut operands = Self { operation, shape, pool: Vec::new() };
        let len = count * operands.stride() + 64;
        operands.pool = room_for(len)?;
        operands.pool.resize(len, T::ZERO);
        // The powers of a generator look random, and none is zero, which scalar code might skip.
        bulk::powers(&mut operands.pool, T::GENERATOR);
        Ok(operands)
    }

    /// Whole cache lines. Operands that lie whole pages apart would stall each other's loads.
    fn stride(&self) -> usize {
        let bytes = self.shape[0] * self.shape[1] * size_of::<T>();
        (bytes.next_multiple_of(4096) + 21 * 64) / size_of::<T>()
    }

    /// The output comes first. Each starts on a cache line.
    fn slices(&mut self) -> Vec<&mut [T]> {
        let (start, len) =
            (self.pool.as_ptr().align_offset(64).min(64), self.shape[0] * self.shape[1]);
        let stride = self.stride();
        self.pool[start..].chunks_exact_mut(stride).map(|part| &mut part[..len]).collect()
    }
}

impl<T: Field> Job for Operands<T> {
    fn size(&self) -> (String, usize) {
        let [rows, columns] = self.shape;
        match self.operation {
            Operation::Fft => (format!("{rows}x{columns}"), rows * columns),
            Operation::MatrixMul => (format!("{rows}x{columns}"), rows.pow(3)),
            Operation::Encode => {
                (format!("{DATA_SHARDS}+{PARITY_SHARDS} of {columns}"), DATA_SHARDS * columns)
            }
            _ => (columns.to_string(), columns),
        }
    }

    fn time(&mut self, repetitions: u64) -> Result<Duration> {
        let (operation, [rows, columns]) = (self.operation, self.shape);
        let mut slices = self.slices();
        let [out, a, b, ..] = &mut slices[..] else { unreachable!("there are three operands") };
        let c = T::from_low_bits(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        let repeat = |work: &mut dyn FnMut()| {
            let start = Instant::now();
            (0..repetitions).for_each(|_| black_box(&mut *work)());
            start.elapsed()
        };
        Ok(match operation {
            Operation::Add => repeat(&mut || bulk::add(out, a, b)),
            Operation::Mul => repeat(&mut || bulk::mul(out, a, b)),
            Operation::MulAdd => repeat(&mut || bulk::mul_add(out, a, b)),
            Operation::Scale => repeat(&mut || bulk::scale(out, c)),
            Operation::AddScaled => repeat(&mut || bulk::add_scaled(out, a, c)),
            Operation::Fold => repeat(&mut || bulk::fold(out, a, c)),
            Operation::Dot => repeat(&mut || out[0] = bulk::dot(a, b)),
            Operation::Sum => repeat(&mut || out[0] = bulk::sum(a)),
            Operation::Product => repeat(&mut || out[0] = bulk::product(a)),
            Operation::Invert => repeat(&mut || bulk::invert(out)),
            Operation::Square => repeat(&mut || bulk::square(out)),
            Operation::Sqrt => repeat(&mut || bulk::sqrt(out)),
            // The seventh power permutes each field, so repeating it keeps the elements random.
            Operation::Pow => repeat(&mut || bulk::pow(out, 7)),
            Operation::Powers => repeat(&mut || bulk::powers(out, c)),
            Operation::Evaluate => repeat(&mut || out[0] = bulk::evaluate(a, c)),
            Operation::Fft => {
                let plan = fft::Plan::new(rows)?;
                repeat(&mut || plan.forward(out, T::ZERO).expect("the rows are whole"))
            }
            Operation::MatrixMul => {
                let (a, b) = (Matrix::new(rows, columns, &**a)?, Matrix::new(rows, columns, &**b)?);
                let mut product = a.clone();
                let time = repeat(&mut || product = &a * &b);
                out.copy_from_slice(product.as_slice());
                time
            }
            Operation::Encode => {
                let code = ReedSolomon::new(DATA_SHARDS, PARITY_SHARDS)?;
                let mut shards = Vec::from_iter(slices.into_iter().map(cast_slice_mut::<T, u8>));
                let (parity, data) = shards.split_at_mut(PARITY_SHARDS);
                repeat(&mut || code.encode(data, parity).expect("the shards are equally long"))
            }
        })
    }

    fn result(&mut self) -> Result<&[u8]> {
        let outputs = if self.operation == Operation::Encode { PARITY_SHARDS } else { 1 };
        let mut slices = self.slices();
        let (outputs, inputs) = slices.split_at_mut(outputs);
        outputs.iter_mut().for_each(|out| out.copy_from_slice(inputs[1]));
        let written = outputs.len() * self.stride() + 64;
        self.time(1)?;
        Ok(cast_slice(&self.pool[..written]))
    }
}
