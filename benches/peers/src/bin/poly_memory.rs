//! Prints the most bytes that a product of two `Nim64` polynomials of the given length holds at
//! once, operands included. It is a program of its own because counting slows the allocator.

use std::error::Error;
use std::hint::black_box;

use nimfield::{Nim64, Poly};
use nimfield_peers::random_elements;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<(), Box<dyn Error>> {
    let length = std::env::args().nth(1).ok_or("give a length")?.parse()?;
    let before = HEAP.current_usage();
    let [a, b] = [1, 2].map(|seed| random_elements::<Nim64>(seed, length));
    black_box(&Poly::new(a) * &Poly::new(b));
    println!("{}", HEAP.peak_usage() - before);
    Ok(())
}
