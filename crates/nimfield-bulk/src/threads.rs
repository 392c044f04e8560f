//! The one thread policy of nimfield's crates. It is no part of the public API.
//!
//! A cost is in picoseconds, as the back ends state them. Without the feature `rayon`, where no
//! thread can start, and in a forked child, all work is done on the calling thread.

use nimfield_core::internal::{Work, cost_of_each};
use nimfield_core::{Backend, Field};

use crate::pool;
pub use crate::pool::{backend, checkpoint, on_backend};

/// Waking a pool takes tens of microseconds.
pub const MIN_SHARED_COST: u64 = 100_000_000;

/// Each piece is far longer than a kernel's set-up.
const MIN_PIECE_COST: u64 = MIN_SHARED_COST / 8;

/// Stoppable work checks for a stop after each piece of about this cost.
const MAX_PIECE_COST: u64 = 100 * MIN_SHARED_COST;

/// Enough to even out the loads of threads that start late or run slowly.
const PIECES_FOR_EACH_THREAD: usize = 16;

/// Work of at most so many products meets neither the context nor any estimate.
pub const SMALL: usize = 256;

/// The back end for work of about so many products.
#[inline]
pub fn backend_for(products: usize) -> Backend {
    if products <= SMALL { Backend::detect() } else { backend() }
}

/// The cost of work that takes about as long as so many products in a slice.
pub fn of_products<T: Field>(count: u64) -> u64 {
    count.saturating_mul(cost_of_each::<T>(backend(), Work::Product))
}

/// A checkpoint for work of so many products, unless it is small.
#[inline]
pub fn count_products<T: Field>(products: usize) {
    if products > SMALL {
        checkpoint(of_products::<T>(products as u64));
    }
}

/// How many threads work of this cost should use.
#[inline]
pub fn count(cost: u64) -> usize {
    // The cost comes first, since asking for the pool starts it.
    if cost < MIN_SHARED_COST { 1 } else { pool::size().min(ratio(cost, MIN_PIECE_COST)) }
}

/// How many pieces to cut work of this cost into, if a piece has no overhead.
#[inline]
pub fn pieces(cost: u64) -> usize {
    let for_threads = match count(cost) {
        1 => 1,
        threads => ratio(cost, MIN_PIECE_COST).min(PIECES_FOR_EACH_THREAD * threads),
    };
    for_threads.max(stoppable_pieces(cost))
}

/// The fewest pieces in which work of this cost stops soon, if the caller may ask it to.
#[inline]
pub fn stoppable_pieces(cost: u64) -> usize {
    if cost > MAX_PIECE_COST && pool::may_stop() { ratio(cost, MAX_PIECE_COST) } else { 1 }
}

fn ratio(cost: u64, of_piece: u64) -> usize {
    (cost / of_piece).try_into().unwrap_or(usize::MAX)
}

/// Calls `work` on each item, in no fixed order. A lone item leaves the pool alone.
pub fn for_each<I: Iterator<Item: Send> + Send>(mut items: I, work: impl Fn(I::Item) + Sync) {
    match items.size_hint().1.unwrap_or(usize::MAX) {
        0 | 1 => items.next().into_iter().for_each(work),
        most => pool::share(most, items, work),
    }
}

/// Like `for_each`, but stays on this thread unless the items' total `cost` repays sharing.
#[inline]
pub fn share<I: Iterator<Item: Send> + Send>(cost: u64, items: I, work: impl Fn(I::Item) + Sync) {
    if count(cost) > 1 { for_each(items, work) } else { items.for_each(work) }
}

/// Runs both halves of work of this cost, side by side if that pays.
#[inline]
pub fn join<A: Send, B: Send>(
    cost: u64,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    checkpoint(cost);
    if count(cost) > 1 { pool::join(a, b) } else { (a(), b()) }
}

/// Sizes the global pool, for a program that has not used it yet.
#[cfg(feature = "rayon")]
pub fn start(threads: usize) {
    pool::start(threads);
}
