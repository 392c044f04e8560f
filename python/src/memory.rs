//! Raises `MemoryError` before work that the library would abort in.
//!
//! A failed allocation ends a Rust program. So each call first asks for as much as its work can
//! need, in a way that may fail, and frees that. Memory that is never touched costs no time.

use std::hint::black_box;

use nimfield::bulk::threads;
use pyo3::PyResult;
use pyo3::exceptions::PyMemoryError;

/// With less to spare than this, Python itself cannot go on.
const NEGLIGIBLE: usize = 256 << 10;
/// Work on less memory than this is seldom long enough to start the threads.
const MAY_START_THREADS: usize = 4 << 20;

/// Checks that `count` allocations of `len` elements can exist at once.
pub fn ask<T>(count: usize, len: usize) -> PyResult<()> {
    let block = len.saturating_mul(size_of::<T>());
    let total = block.saturating_mul(count);
    if total >= MAY_START_THREADS {
        // Start the threads first, or their stacks and heaps would take the memory found free here.
        threads::count(u64::MAX);
    }
    let allocate = |bytes| {
        let mut trial = Vec::<u8>::new();
        // Otherwise the compiler may drop the allocation and assume that it succeeds.
        trial.try_reserve_exact(bytes).ok().map(|()| black_box(trial))
    };
    // A system that overcommits may refuse the total as one block, yet grant the separate blocks.
    let in_blocks = || (0..count).map(|_| allocate(block)).collect::<Option<Vec<_>>>().is_some();
    if total < NEGLIGIBLE || allocate(total).is_some() || in_blocks() {
        return Ok(());
    }
    Err(PyMemoryError::new_err(format!("this may need {} MiB", total.div_ceil(1 << 20))))
}
