//! Many discrete logarithms to one base.
//!
//! As for a single one, each is found modulo the coprime factors of the base's order. Here that is
//! done by baby steps and giant steps, so that all share one table of the base's powers.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_bulk::{self as bulk, threads};
use nimfield_core::Field;
use nimfield_core::internal::{divide_modulo, prime_factors, scramble};

/// The most powers in a table, which then takes up to 128 MiB.
const MAX_POWERS: u128 = 1 << 22;

/// `x.log(base)` for each of `xs`.
pub fn logarithms<T: Field>(xs: &[T], base: T) -> Vec<Option<u128>> {
    let Some(order) = base.order().map(Into::<u128>::into) else {
        return xs.iter().map(|x| x.log(base).map(Into::into)).collect();
    };
    // The primes of `Nim16` share a table. Its turn also finds what is no power of the base.
    let small = prime_factors(order).filter(|&prime| prime <= 257).product();
    let factors = Vec::from_iter([small].into_iter().chain(prime_factors(order / small)));
    let (mut exponents, mut modulus) = (vec![Some(0); xs.len()], 1);
    for &factor in &factors {
        let mut projections = xs.to_vec();
        for &other in factors.iter().filter(|&&other| other != factor) {
            bulk::pow(&mut projections, other as u64);
        }
        let is_open = |(exponent, x): &(&Option<_>, &T)| exponent.is_some() && **x != T::ONE;
        let questions = exponents.iter().zip(&projections).filter(is_open).count();
        let table = Powers::new(base.pow_u128(order / factor), factor, questions);
        let inverse = if modulus == 1 { 1 } else { divide_modulo(1, modulus, factor) };
        for (exponent, &x) in exponents.iter_mut().zip(&projections) {
            *exponent = exponent.and_then(|known| {
                let residue = table.logarithm(x)?.into();
                // The Chinese remainder theorem, one factor at a time.
                Some(match modulus {
                    1 => residue,
                    _ => known + modulus * ((residue + factor - known % factor) * inverse % factor),
                })
            });
        }
        modulus *= factor;
    }
    exponents
}

/// The first powers of an element, with a hash table of them.
struct Powers<T> {
    powers: Vec<T>,
    /// Part of a power's hash and one more than its exponent, or zeros.
    slots: Vec<[u32; 2]>,
    /// The inverse of the first power that is not held.
    giant_step: T,
    order: u64,
}

impl<T: Field> Powers<T> {
    /// Holds so many that making them takes about as long as `questions` logarithms.
    fn new(base: T, order: u128, questions: usize) -> Self {
        let len = (order * questions as u128).isqrt().clamp(1, order.min(MAX_POWERS)) as usize;
        let mut table = Self {
            powers: vec![T::ZERO; len],
            slots: vec![[0; 2]; 2 * len.next_power_of_two()],
            giant_step: T::ONE / base.pow(len as u64),
            order: order as u64,
        };
        bulk::powers(&mut table.powers, base);
        for exponent in 0..len {
            let (slot, tag) = table.find(table.powers[exponent]);
            table.slots[slot] = [tag, exponent as u32 + 1];
        }
        table
    }

    /// The slot that holds `x`, or else an empty one for it, and the tag of `x`.
    fn find(&self, x: T) -> (usize, u32) {
        let bits: u128 = x.get().into();
        let hash = scramble(bits as u64 ^ (bits >> 64) as u64);
        let (mut slot, tag) = ((hash >> (64 - self.slots.len().ilog2())) as usize, hash as u32);
        while let [other, number @ (1..)] = self.slots[slot]
            && (other != tag || self.powers[number as usize - 1] != x)
        {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        (slot, tag)
    }

    fn logarithm(&self, mut x: T) -> Option<u64> {
        /// In picoseconds: a product, and a look-up that may miss the cache.
        const STEP_COST: u64 = 20_000;
        (0..self.order).step_by(self.powers.len()).find_map(|giant_steps| {
            threads::checkpoint(STEP_COST);
            let [_, number] = self.slots[self.find(x).0];
            x *= self.giant_step;
            Some(giant_steps + u64::from(number.checked_sub(1)?))
        })
    }
}
