//! The seven slice operations, spread over the caller's rayon pool.
//!
//! Results are those of the serial operations, whatever the number of threads. A call too short
//! to repay waking the pool runs on the calling thread. To choose the pool, call from inside
//! [`rayon::ThreadPool::install`]; to choose the back end, use [`Parallel`].
//!
//! ```
//! # use {nimfield_bulk as bulk, nimfield_core::Nim64};
//! let mut xs = vec![Nim64::new(6); 1_000_000];
//! let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
//! pool.install(|| bulk::scale(&mut xs, Nim64::new(13)));
//! assert!(xs.iter().all(|x| x.get() == 15));
//! # Ok::<(), rayon::ThreadPoolBuildError>(())
//! ```

mod functions;
mod parallel;
#[cfg(test)]
mod tests;
mod work;

pub use functions::{add, add_scaled, dot, invert, mul, mul_assign, scale};
pub use parallel::Parallel;
