//! The prover's side of the sumcheck protocol.
//!
//! Along its highest variable a table is low + (low + high) X. So a round's polynomial is a sum of
//! products of such lines, which is found from its leading coefficient and its values at 0, 1, ...

use alloc::vec;
use alloc::vec::Vec;
use core::{array, fmt, mem};

use nimfield_bulk::{self as bulk, threads};
use nimfield_core::internal::is_nimber;
use nimfield_core::support::padded;
use nimfield_core::{Backend, Field, NimberErrorKind, slice};

use crate::Poly;

/// The elements of each table processed at a time. All the chunks fit in the first-level cache, and
/// the shorter they are, the more of the tables' loads overlap. On planes a call needs a longer one.
const fn chunk_len<T: Field>() -> usize {
    if is_nimber::<T>() { 4096 / size_of::<T>() } else { 128 }
}

/// Proves the sum of a product of `N` tables over their cube, for `N` from 1 to 4.
///
/// It works in the caller's tables. Each [`bind`](Self::bind) halves them, as `slice::fold` does.
///
/// ```
/// use nimfield::{Nim64, multilinear::Sumcheck, slice};
///
/// let (mut f, mut g) = ([3, 1, 4, 1].map(Nim64::new), [5, 9, 2, 6].map(Nim64::new));
/// let mut claim = slice::dot(&f, &g);
/// let mut prover = Sumcheck::new([&mut f[..], &mut g[..]])?;
/// for challenge in [77, 88].map(Nim64::new) {
///     let polynomial = prover.round();
///     assert_eq!(polynomial[0] + slice::sum(&polynomial), claim);
///     claim = slice::evaluate(&polynomial, challenge);
///     prover.bind(challenge);
/// }
/// assert_eq!(f[0] * g[0], claim);
/// # Ok::<(), nimfield::multilinear::SumcheckError>(())
/// ```
#[derive(Debug)]
pub struct Sumcheck<'a, T, const N: usize> {
    tables: [&'a mut [T]; N],
    polynomial: Option<Vec<T>>,
    /// The sum of the next polynomial's values at 0 and 1, which saves computing one of them.
    claim: Option<T>,
}

/// Why tables cannot be summed.
///
/// ```
/// # use nimfield::{Nim8, multilinear::{Sumcheck, SumcheckError}};
/// assert_eq!(Sumcheck::new([&mut [Nim8::ONE; 3][..]]).unwrap_err(), SumcheckError::Length(3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SumcheckError {
    /// There are none, or more than four.
    TableCount(usize),
    /// The length is not 2, 4, 8, ...
    Length(usize),
    /// The tables differ in length.
    UnequalLengths {
        /// The number of the table.
        table: usize,
        /// Its length.
        length: usize,
        /// The length of the first.
        expected: usize,
    },
}

impl<'a, T: Field, const N: usize> Sumcheck<'a, T, N> {
    /// The prover before its first round.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 4 tables of one length, which is 2, 4, 8, ...
    pub fn new(tables: [&'a mut [T]; N]) -> Result<Self, SumcheckError> {
        let expected = tables.first().filter(|_| N <= 4).ok_or(SumcheckError::TableCount(N))?.len();
        if let Some(table) = tables.iter().position(|table| table.len() != expected) {
            return Err(SumcheckError::UnequalLengths {
                table,
                length: tables[table].len(),
                expected,
            });
        } else if expected < 2 || !expected.is_power_of_two() {
            return Err(SumcheckError::Length(expected));
        }
        Ok(Self { tables, polynomial: None, claim: None })
    }

    /// How many variables are still to be bound.
    #[must_use]
    pub fn variables(&self) -> u32 {
        self.tables[0].len().ilog2()
    }

    /// The sum over all variables but the highest, as `N + 1` coefficients from the lowest degree.
    ///
    /// # Panics
    ///
    /// If every variable is bound.
    #[track_caller]
    pub fn round(&mut self) -> Vec<T> {
        assert!(self.variables() > 0, "every variable is bound");
        let polynomial = self.polynomial.take().unwrap_or_else(|| self.next_polynomial());
        self.polynomial.insert(polynomial).clone()
    }

    /// Sets the highest variable to `challenge`. The first half of each table is then the table.
    ///
    /// # Panics
    ///
    /// If every variable is bound.
    #[track_caller]
    pub fn bind(&mut self, challenge: T) {
        assert!(self.variables() > 0, "every variable is bound");
        self.claim = self.polynomial.take().map(|last| slice::evaluate(&last, challenge));
        for table in &mut self.tables {
            let half = table.len() / 2;
            let (low, high) = mem::take(table).split_at_mut(half);
            bulk::fold(low, high, challenge);
            *table = low;
        }
    }

    fn next_polynomial(&self) -> Vec<T> {
        let half = self.tables[0].len() / 2;
        let cost = threads::of_products::<T>((half * N * N) as u64);
        threads::checkpoint(cost);
        let step = half.div_ceil(threads::pieces(cost)).next_multiple_of(64);
        let mut pieces = vec![[T::ZERO; 5]; half.div_ceil(step)];
        let job = Job { backend: threads::backend(), skips_one: self.claim.is_some() };
        threads::for_each((0..half).step_by(step).zip(&mut pieces), |(start, sums)| {
            let line = |j: usize| {
                [start, half + start].map(|at| &self.tables[j][at..][..step.min(half - start)])
            };
            job.add_sums::<T, N>(array::from_fn(line), sums);
        });

        let total = |i: usize| pieces.iter().map(|sums| sums[i]).sum::<T>();
        let (points, mut values): (Vec<_>, Vec<_>) =
            (0..N).map(|i| (T::from_low_bits(i as u128), total(i))).unzip();
        if let (Some(claim), [at_zero, at_one, ..]) = (self.claim, &mut values[..]) {
            *at_one = claim + *at_zero;
        }
        let lower = Poly::interpolate(&points, &values).expect("the points differ");
        let mut coefficients =
            (lower + Poly::from_roots(&points) * total(N)).coefficients().to_vec();
        coefficients.resize(N + 1, T::ZERO);
        coefficients
    }
}

struct Job {
    backend: Backend,
    skips_one: bool,
}

impl Job {
    /// `sums` gains the values at 0 to `N - 1`, and then the leading coefficient.
    fn add_sums<T: Field, const N: usize>(&self, lines: [[&[T]; 2]; N], sums: &mut [T; 5]) {
        let (backend, len) = (self.backend, lines[0][0].len());
        let chunk = chunk_len::<T>().min(len);
        let mut room = vec![T::ZERO; (2 * N + 1) * chunk + 64];
        let aligned = room.as_ptr().align_offset(64).min(64);
        for offset in (0..len).step_by(chunk) {
            let size = chunk.min(len - offset);
            let lines = lines.map(|line| line.map(|half| &half[offset..][..size]));
            let mut rooms = room[aligned..].chunks_exact_mut(size);
            let mut next = || rooms.next().unwrap_or_default();
            let (mut slopes, mut values): ([_; N], [_; N]) =
                (array::from_fn(|_| next()), array::from_fn(|_| next()));
            let product = next();
            // The sums at 0 and 1 come first, so that arithmetic hides the wait for memory.
            for point in (0..N.min(2)).filter(|&point| point != 1 || !self.skips_one) {
                sums[point] += self.sum_of_products(lines.map(|line| line[point]), product);
            }
            slopes
                .iter_mut()
                .zip(lines)
                .for_each(|(slope, [low, high])| backend.add(slope, low, high));
            sums[N] += self.sum_of_products(slopes.each_ref().map(|slope| &**slope), product);
            for (point, sum) in sums[..N].iter_mut().enumerate().skip(2) {
                for (j, value) in values.iter_mut().enumerate() {
                    value.copy_from_slice(lines[j][0]);
                    backend.add_scaled(value, slopes[j], T::from_low_bits(point as u128));
                }
                *sum += self.sum_of_products(values.each_ref().map(|value| &**value), product);
            }
        }
    }

    fn sum_of_products<T: Field, const N: usize>(
        &self,
        factors: [&[T]; N],
        product: &mut [T],
    ) -> T {
        match factors[..] {
            [a, b] => self.backend.dot(a, b),
            [a, b, ref middle @ .., last] => {
                self.backend.mul(product, a, b);
                middle.iter().for_each(|factor| self.backend.mul_assign(product, factor));
                self.backend.dot(product, last)
            }
            _ => self.backend.sum(factors[0]),
        }
    }
}

impl SumcheckError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match self {
            Self::TableCount(_) | Self::Length(_) => NimberErrorKind::OutOfRange,
            Self::UnequalLengths { .. } => NimberErrorKind::Mismatch,
        }
    }
}

impl fmt::Display for SumcheckError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| match *self {
            Self::TableCount(count) => {
                write!(formatter, "a sumcheck takes 1 to 4 tables, not {count}")
            }
            Self::Length(length) => {
                write!(formatter, "a table has 2, 4, 8, ... values, not {length}")
            }
            Self::UnequalLengths { table, length, expected } => {
                write!(formatter, "table {table} has {length} values, but the first has {expected}")
            }
        })
    }
}

impl core::error::Error for SumcheckError {}
