//! Raw little-endian pairs in, and raw results out.

use std::io::{ErrorKind, Read};

use anyhow::Result;
use bytemuck::{cast_slice, cast_slice_mut};
use nimfield::bulk::threads;
use nimfield::{Backend, Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128};

use super::fault::Fault;
use super::progress::Progress;
use crate::output;

/// The pairs of one read and their results stay in the cache, and are worth sharing among threads.
const READ_BYTES: usize = 1 << 20;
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
        // Taking a pair apart takes about as long as its product.
        let piece =
            count.div_ceil(threads::pieces(threads::of_products::<T>(2 * count as u64))).max(1);
        let mut sums = vec![T::ZERO; count.div_ceil(piece)];
        let pieces = results.chunks_mut(piece).zip(pairs.chunks(piece)).zip(&mut sums);
        threads::for_each(pieces, |((results, pairs), sum)| {
            *sum = compute(results, pairs, operation, backend);
        });
        total += backend.sum(&sums);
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

/// Returns the dot product, if that is the operation.
fn compute<T: Field>(
    results: &mut [T],
    pairs: &[[T; 2]],
    operation: Operation,
    backend: Backend,
) -> T {
    let mut right = vec![T::ZERO; BATCH_BYTES / size_of::<T>()];
    let mut total = T::ZERO;
    for (left, pairs) in results.chunks_mut(right.len()).zip(pairs.chunks(right.len())) {
        let right = &mut right[..left.len()];
        unzip(pairs, left, right);
        match operation {
            Operation::Add => backend.add_assign(left, right),
            Operation::Mul => backend.mul_assign(left, right),
            Operation::Dot => total += backend.dot(left, right),
        }
    }
    total
}

/// A narrow pair is split as one integer, since the compiler vectorises that and not its halves.
#[inline(never)]
fn unzip<T: Field>(pairs: &[[T; 2]], left: &mut [T], right: &mut [T]) {
    for ((a, b), pair) in left.iter_mut().zip(right).zip(pairs) {
        let bits = match T::BITS {
            8 => u16::from_le(bytemuck::cast(*pair)).into(),
            16 => u32::from_le(bytemuck::cast(*pair)).into(),
            _ => 0,
        };
        [*a, *b] = if T::BITS <= 16 && cfg!(target_endian = "little") {
            [bits, bits >> T::BITS].map(T::from_low_bits)
        } else {
            *pair
        };
    }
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
