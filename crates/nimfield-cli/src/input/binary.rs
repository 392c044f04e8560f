//! Raw little-endian pairs in, and raw results out.

use std::io::{ErrorKind, Read};

use anyhow::Result;
use bytemuck::{cast_slice, cast_slice_mut};
use nimfield::{Backend, Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128};

use super::fault::Fault;
use super::progress::Progress;
use crate::output;

/// The pairs of one read and their results stay in a core's L2 cache.
const READ_BYTES: usize = 256 << 10;
/// The operands of one call of a kernel stay in its L1 cache.
const BATCH_BYTES: usize = 4 << 10;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Element {
    Nim8,
    Nim16,
    Nim32,
    Nim64,
    Nim128,
    Gf64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Add,
    Mul,
    Dot,
}

pub fn run(
    reader: impl Read,
    progress: Progress,
    element: Element,
    operation: Operation,
    backend: Backend,
) -> Result<()> {
    let run = match element {
        Element::Nim8 => stream::<Nim8>,
        Element::Nim16 => stream::<Nim16>,
        Element::Nim32 => stream::<Nim32>,
        Element::Nim64 => stream::<Nim64>,
        Element::Nim128 => stream::<Nim128>,
        Element::Gf64 => stream::<Gf64>,
    };
    run(&mut progress.watch(reader), progress, operation, backend)
}

fn stream<T: Field>(
    reader: &mut dyn Read,
    mut progress: Progress,
    operation: Operation,
    backend: Backend,
) -> Result<()> {
    let pair_bytes = size_of::<[T; 2]>();
    let mut pairs = vec![[T::ZERO; 2]; READ_BYTES / pair_bytes];
    let mut results = vec![T::ZERO; pairs.len()];
    let mut right = vec![T::ZERO; BATCH_BYTES / size_of::<T>()];
    let (mut total, mut offset, mut filled) = (T::ZERO, 0, 0);
    loop {
        match reader.read(&mut cast_slice_mut(&mut pairs)[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(Fault::Unreadable(error).at_byte(offset + filled as u64)),
        }
        let count = filled / pair_bytes;
        swap_if_big_endian(pairs[..count].as_flattened_mut());
        let results = &mut results[..count];
        for (left, pairs) in results.chunks_mut(right.len()).zip(pairs.chunks(right.len())) {
            let right = &mut right[..left.len()];
            for ((a, b), pair) in left.iter_mut().zip(&mut *right).zip(pairs) {
                [*a, *b] = *pair;
            }
            match operation {
                Operation::Add => left.iter_mut().zip(right).for_each(|(a, b)| *a += *b),
                Operation::Mul => backend.mul_assign(left, right),
                Operation::Dot => total += backend.dot(left, right),
            }
        }
        progress.aside(|| if operation == Operation::Dot { Ok(()) } else { print(results) })?;
        let used = count * pair_bytes;
        cast_slice_mut::<_, u8>(&mut pairs).copy_within(used..filled, 0);
        (offset, filled) = (offset + used as u64, filled - used);
    }
    if filled > 0 {
        return Err(Fault::PartialPair { found: filled, expected: pair_bytes }.at_byte(offset));
    }
    if operation == Operation::Dot { print(&mut [total]) } else { Ok(()) }
}

fn print<T: Field>(results: &mut [T]) -> Result<()> {
    swap_if_big_endian(results);
    output::print(cast_slice(results))
}

fn swap_if_big_endian<T: Field>(elements: &mut [T]) {
    if cfg!(target_endian = "big") {
        elements.iter_mut().for_each(|element| bytemuck::bytes_of_mut(element).reverse());
    }
}
