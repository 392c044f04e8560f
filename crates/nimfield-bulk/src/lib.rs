//! The slice operations, spread over the caller's rayon pool.
//!
//! Results are those of the serial operations, whatever the number of threads. A call too short
//! to repay waking the pool runs on the calling thread, as does any call where no thread can start
//! and in a forked child. To choose the pool, call from inside rayon's `ThreadPool::install`;
//! to choose the back end, use a `Context` or a [`Parallel`].
//!
//! ```
//! # use nimfield::{bulk, Nim64};
//! let mut xs = vec![Nim64::new(6); 1_000_000];
//! let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
//! pool.install(|| bulk::scale(&mut xs, Nim64::new(13)));
//! assert!(xs.iter().all(|x| x.get() == 15));
//! # Ok::<(), rayon::ThreadPoolBuildError>(())
//! ```

#![cfg_attr(not(feature = "rayon"), no_std)]

extern crate alloc;

#[cfg(feature = "rayon")]
mod context;
mod functions;
mod parallel;
mod pieces;
#[cfg_attr(not(feature = "rayon"), path = "serial.rs")]
mod pool;
#[doc(hidden)]
pub mod threads;

#[cfg(feature = "rayon")]
pub use context::{Context, Stopped};
pub use functions::{
    add, add_assign, add_scaled, add_scaled_subfield, combine, dot, dot_subfield, evaluate,
    evaluate_bytes, fold, from_nimbers, invert, mul, mul_add, mul_assign, pow, powers, product,
    scale, sqrt, square, sum, to_nimbers,
};
pub use parallel::Parallel;
