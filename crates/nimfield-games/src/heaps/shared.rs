//! One sequence of values for many positions and threads.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError, TryLockError};

use super::{HeapRules, Sequence};

thread_local! {
    static HOLDS_A_SEQUENCE: Cell<bool> = const { Cell::new(false) };
}

/// Not part of the public interface.
#[doc(hidden)]
#[derive(Debug)]
pub struct SharedSequence {
    pub rules: HeapRules,
    sequence: Mutex<Sequence>,
}

impl SharedSequence {
    pub fn new(rules: HeapRules) -> Self {
        Self { sequence: Mutex::new(Sequence::new(rules.clone())), rules }
    }

    /// Waits for other threads. A progress callback would wait for its own caller, so it gets a new
    /// sequence if this one is in use.
    pub fn with<R>(&self, work: impl FnOnce(&mut Sequence) -> R) -> R {
        struct HeldBefore(bool);
        impl Drop for HeldBefore {
            fn drop(&mut self) {
                HOLDS_A_SEQUENCE.set(self.0);
            }
        }
        let held = HeldBefore(HOLDS_A_SEQUENCE.replace(true));
        if held.0 && matches!(self.sequence.try_lock(), Err(TryLockError::WouldBlock)) {
            return work(&mut Sequence::new(self.rules.clone()));
        }
        // Only a progress callback can panic under the lock, and it leaves the values whole.
        work(&mut self.sequence.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
