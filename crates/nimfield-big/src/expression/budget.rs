//! A bound on the work of one expression.
//!
//! Finite arithmetic is estimated from the sizes of its operands before it is done, in rough
//! nanoseconds. A transfinite operation or a bracket has no such estimate. Each stops itself within
//! a second, and a deadline bounds a long run of them.

use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::error::Cause;
use crate::ordinal::product_cost;

const WORK: u64 = 1_200_000_000;
const TIME: Duration = Duration::from_secs(3);

pub(super) struct Budget {
    work_left: u64,
    deadline: Option<Instant>,
}

impl Budget {
    pub fn new() -> Self {
        let has_clock = !cfg!(all(target_family = "wasm", target_os = "unknown"));
        Self { work_left: WORK, deadline: has_clock.then(|| Instant::now() + TIME) }
    }

    pub fn spend(&mut self, work: u64) -> Result<(), Cause> {
        self.work_left = self.work_left.checked_sub(work).ok_or(Cause::TooMuchWork)?;
        self.check_time()
    }

    pub fn check_time(&self) -> Result<(), Cause> {
        match self.deadline {
            Some(deadline) if Instant::now() > deadline => Err(Cause::TooMuchWork),
            _ => Ok(()),
        }
    }
}

/// The work of one pass over a number.
pub(super) fn pass(bits: u64) -> u64 {
    100 + bits / 32
}

/// The work of a product, and of making its result.
pub(super) fn product(a_bits: u64, b_bits: u64) -> u64 {
    100 + product_cost(a_bits, b_bits)
}

/// The work of a square, about half a product, for each bit, and a product for each set bit.
pub(super) fn power(base_bits: u64, exponent: &BigUint) -> u64 {
    let width = base_bits.next_power_of_two();
    // A longer exponent is first reduced modulo the order of the group.
    let products = exponent.bits().min(width) / 2 + exponent.count_ones().min(width);
    product(width, exponent.bits()) + products * product(width, width)
}
