//! The work that is timed. It runs on the back end and the threads of the current context.

use std::hint::black_box;

use anyhow::{Context, Result};
use bytemuck::{cast_slice, cast_slice_mut};
use nimfield::{
    Field, Gf64, Gf128, Matrix, Nim8, Nim16, Nim32, Nim64, Nim128, Poly, ReedSolomon, Sketch, bulk,
    fft,
};

use super::work::{Operation, Shards, Type, Work};

/// Calls the work that it is given, as often as it likes.
pub type Driver<'a> = &'a mut dyn FnMut(&mut dyn FnMut());

pub trait Job {
    /// Prepares the work, and hands it to `drive`.
    fn run(&mut self, drive: Driver) -> Result<()>;

    /// Does the work once on the first operands, and gives all that it wrote.
    fn result(&mut self) -> Result<&[u8]>;
}

pub fn new(work: Work) -> Result<Box<dyn Job>> {
    Ok(match work.element {
        Type::Nim8 => Box::new(Operands::<Nim8>::new(work)?),
        Type::Nim16 => Box::new(Operands::<Nim16>::new(work)?),
        Type::Nim32 => Box::new(Operands::<Nim32>::new(work)?),
        Type::Nim64 => Box::new(Operands::<Nim64>::new(work)?),
        Type::Nim128 => Box::new(Operands::<Nim128>::new(work)?),
        Type::Gf64 => Box::new(Operands::<Gf64>::new(work)?),
        Type::Gf128 => Box::new(Operands::<Gf128>::new(work)?),
    })
}

/// An empty vector with room for `len` items.
pub fn room_for<T>(len: usize) -> Result<Vec<T>> {
    let mut room = Vec::new();
    room.try_reserve_exact(len).context("not enough memory; try a smaller --length")?;
    Ok(room)
}

struct Operands<T> {
    work: Work,
    pool: Vec<T>,
}

impl<T: Field> Operands<T> {
    fn new(work: Work) -> Result<Self> {
        let mut operands = Self { work, pool: Vec::new() };
        let len = work.shards.map_or(3, |Shards(k, m)| (k + m).max(3)) * operands.stride() + 64;
        operands.pool = room_for(len)?;
        operands.pool.resize(len, T::ZERO);
        // The powers of a generator look random, and none is zero, which scalar code might skip.
        bulk::powers(&mut operands.pool, T::GENERATOR);
        Ok(operands)
    }

    /// Whole cache lines. Operands that lie whole pages apart would stall each other's loads.
    fn stride(&self) -> usize {
        let bytes = self.work.shape[0] * self.work.shape[1] * size_of::<T>();
        (bytes.next_multiple_of(4096) + 21 * 64) / size_of::<T>()
    }

    /// The output comes first. Each starts on a cache line.
    fn slices(&mut self) -> Vec<&mut [T]> {
        let (start, len) =
            (self.pool.as_ptr().align_offset(64).min(64), self.work.shape[0] * self.work.shape[1]);
        let stride = self.stride();
        self.pool[start..].chunks_exact_mut(stride).map(|part| &mut part[..len]).collect()
    }
}

impl<T: Field> Job for Operands<T> {
    fn run(&mut self, drive: Driver) -> Result<()> {
        let work @ Work { shape: [rows, columns], .. } = self.work;
        let mut slices = self.slices();
        let [out, a, b, ..] = &mut slices[..] else { unreachable!("there are three operands") };
        let c = T::from_low_bits(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        match work.operation {
            Operation::Add => drive(&mut || bulk::add(out, a, b)),
            Operation::Mul => drive(&mut || bulk::mul(out, a, b)),
            Operation::MulAdd => drive(&mut || bulk::mul_add(out, a, b)),
            Operation::Scale => drive(&mut || bulk::scale(out, c)),
            Operation::AddScaled => drive(&mut || bulk::add_scaled(out, a, c)),
            Operation::Fold => drive(&mut || bulk::fold(out, a, c)),
            Operation::Dot => drive(&mut || out[0] = bulk::dot(a, b)),
            Operation::Sum => drive(&mut || out[0] = bulk::sum(a)),
            Operation::Product => drive(&mut || out[0] = bulk::product(a)),
            Operation::Invert => drive(&mut || bulk::invert(out)),
            Operation::Square => drive(&mut || bulk::square(out)),
            Operation::Sqrt => drive(&mut || bulk::sqrt(out)),
            // The seventh power permutes each field, so repeating it keeps the elements random.
            Operation::Pow => drive(&mut || bulk::pow(out, 7)),
            Operation::Powers => drive(&mut || bulk::powers(out, c)),
            Operation::Evaluate => drive(&mut || out[0] = bulk::evaluate(a, c)),
            Operation::Fft => {
                let plan = fft::Plan::new(rows)?;
                drive(&mut || plan.forward(out, T::ZERO).expect("the rows are whole"))
            }
            Operation::MatrixMul => {
                let (a, b) = (Matrix::new(rows, columns, &**a)?, Matrix::new(rows, columns, &**b)?);
                let mut product = a.clone();
                drive(&mut || product = black_box(&a) * &b);
                out.copy_from_slice(product.as_slice());
            }
            Operation::PolyMul => {
                let (a, b, mut product) =
                    (Poly::new(a.to_vec()), Poly::new(b.to_vec()), Poly::default());
                drive(&mut || product = black_box(&a) * &b);
                for half in product.coefficients().chunks(columns) {
                    bulk::add_assign(&mut out[..half.len()], half);
                }
            }
            Operation::Encode | Operation::Rebuild => {
                run_code(work, Vec::from_iter(slices.into_iter().map(cast_slice_mut)), drive)?;
            }
            Operation::Sketch | Operation::Decode => {
                run_sketch(work, cast_slice_mut(out), cast_slice(a), drive)?;
            }
        }
        Ok(())
    }

    fn result(&mut self) -> Result<&[u8]> {
        let outputs = outputs(self.work);
        let mut slices = self.slices();
        let (input, others) = slices.split_last_mut().expect("there are three operands");
        others[..outputs].iter_mut().for_each(|out| out.copy_from_slice(input));
        let written = outputs * self.stride() + 64;
        self.run(&mut |work| work())?;
        Ok(cast_slice(&self.pool[..written]))
    }
}

/// How many of the first operands are written. A rebuild loses as many data shards as it can.
fn outputs(work: Work) -> usize {
    let is_rebuild = work.operation == Operation::Rebuild;
    work.shards.map_or(1, |Shards(k, m)| if is_rebuild { m.min(k) } else { m })
}

fn run_code(work: Work, mut shards: Vec<&mut [u8]>, drive: Driver) -> Result<()> {
    let Shards(k, m) = work.shards.context("a code needs its counts of shards")?;
    let (code, shards) = (ReedSolomon::new(k, m)?, &mut shards[..k + m]);
    if work.operation == Operation::Rebuild {
        let rebuild = code.prepare(&Vec::from_iter(0..outputs(work)))?;
        drive(&mut || rebuild.apply(shards).expect("the lengths were checked"));
    } else {
        let (parity, data) = shards.split_at_mut(m);
        drive(&mut || code.encode(data, parity).expect("the lengths were checked"));
    }
    Ok(())
}

fn run_sketch(work: Work, out: &mut [u64], ids: &[u64], drive: Driver) -> Result<()> {
    let mut sketch = Sketch::new(work.capacity());
    if work.operation == Operation::Decode {
        sketch.toggle(ids);
        let mut found = Ok(Vec::new());
        drive(&mut || found = black_box(&sketch).decode());
        out.iter_mut().zip(found?).for_each(|(out, id)| *out = id);
    } else {
        drive(&mut || black_box(&mut sketch).toggle(ids));
        let bytes = sketch.to_bytes();
        cast_slice_mut(out).iter_mut().rev().zip(bytes.iter().rev()).for_each(|(to, &x)| *to = x);
    }
    Ok(())
}
