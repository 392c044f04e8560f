//! The prover's side of the sumcheck protocol.
//!
//! Along its highest variable a table is low + (low + high) X. So a round's polynomial is a sum of
//! products of such lines, which is found from its leading coefficient and its values at 0, 1, ...

use alloc::vec;
use alloc::vec::Vec;
use core::{array, fmt, mem};

use nimfield_bulk::threads;
use nimfield_core::support::padded;
use nimfield_core::{Backend, Field, NimberErrorKind, slice};

use crate::Poly;
use crate::lists::cut;

/// The bytes of each table processed at a time, so that all the chunks fit in the first-level
/// cache.
const CHUNK_BYTES: usize = 2048;

/// Proves the sum of a product of `N` tables over their cube, for `N` from 1 to 4.
///
/// It works in the caller's tables. Each [`bind`](Self::bind) halves them, as `slice::fold` does,
/// and takes the next round's sums in the same pass.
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
        Ok(Self { tables, polynomial: None })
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
        let polynomial = self.polynomial.take().unwrap_or_else(|| self.pass(None, None));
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
        let claim = self.polynomial.take().map(|last| slice::evaluate(&last, challenge));
        if self.variables() > 1 {
            self.polynomial = Some(self.pass(Some(challenge), claim));
            return;
        }
        for table in &mut self.tables {
            let (low, high) = mem::take(table).split_at_mut(1);
            slice::fold(low, high, challenge);
            *table = low;
        }
    }

    /// Binds the challenge if there is one, and gives the next polynomial. `claim` is the sum of its
    /// values at 0 and 1, which saves computing one of them.
    fn pass(&mut self, challenge: Option<T>, claim: Option<T>) -> Vec<T> {
        let len = self.tables[0].len() >> u32::from(challenge.is_some());
        let mut uppers: [&[T]; N] = [&[]; N];
        for (table, upper) in self.tables.iter_mut().zip(&mut uppers) {
            let (lower, rest) = mem::take(table).split_at_mut(len);
            (*table, *upper) = (lower, rest);
        }
        let cost = threads::of_products::<T>((len * N * N) as u64);
        threads::checkpoint(cost);
        let step = (len / 2).div_ceil(threads::pieces(cost)).next_multiple_of(64);
        let mut halves = self.tables.each_mut().map(|table| table.split_at_mut(len / 2));
        let mut pieces = Vec::from_iter((0..len / 2).step_by(step).map(|start| {
            let lines = halves
                .each_mut()
                .map(|(low, high)| [low, high].map(|rest| cut(rest, step.min(len / 2 - start))));
            (start, lines, [T::ZERO; 5])
        }));
        let job = Job {
            backend: threads::backend(),
            bound: challenge.map(|r| (r, uppers)),
            half: len / 2,
            skips_one: claim.is_some(),
        };
        threads::for_each(pieces.iter_mut(), |(start, lines, sums)| {
            job.add_sums(*start, lines, sums)
        });

        let total = |i: usize| pieces.iter().map(|piece| piece.2[i]).sum::<T>();
        let (points, mut values): (Vec<_>, Vec<_>) =
            (0..N).map(|i| (T::from_low_bits(i as u128), total(i))).unzip();
        if let (Some(claim), [at_zero, at_one, ..]) = (claim, &mut values[..]) {
            *at_one = claim + *at_zero;
        }
        let lower = Poly::interpolate(&points, &values).expect("the points differ");
        let mut coefficients =
            (lower + Poly::from_roots(&points) * total(N)).coefficients().to_vec();
        coefficients.resize(N + 1, T::ZERO);
        coefficients
    }
}

struct Job<'a, T, const N: usize> {
    backend: Backend,
    /// The challenge, and the halves of the tables that it folds away.
    bound: Option<(T, [&'a [T]; N])>,
    half: usize,
    skips_one: bool,
}

impl<T: Field, const N: usize> Job<'_, T, N> {
    /// `sums` gains the values at 0 to `N - 1`, and then the leading coefficient.
    fn add_sums(&self, start: usize, lines: &mut [[&mut [T]; 2]; N], sums: &mut [T; 5]) {
        let (backend, len) = (self.backend, lines[0][0].len());
        let chunk = (CHUNK_BYTES / size_of::<T>()).min(len);
        let mut room = vec![T::ZERO; (2 * N + 1) * chunk];
        for offset in (0..len).step_by(chunk) {
            let (run, size) = (offset..len.min(offset + chunk), chunk.min(len - offset));
            let mut rooms = room.chunks_exact_mut(size);
            let mut next = || rooms.next().unwrap_or_default();
            let (mut slopes, mut values): ([_; N], [_; N]) =
                (array::from_fn(|_| next()), array::from_fn(|_| next()));
            let product = next();
            for (j, [low, high]) in lines.iter_mut().enumerate() {
                let (low, high) = (&mut low[run.clone()], &mut high[run.clone()]);
                if let Some((r, uppers)) = &self.bound {
                    backend.fold(low, &uppers[j][start + offset..][..size], *r);
                    backend.fold(high, &uppers[j][self.half + start + offset..][..size], *r);
                }
                backend.add(slopes[j], low, high);
            }
            sums[N] += self.sum_of_products(slopes.each_mut().map(|slope| &**slope), product);
            for point in (0..N).filter(|&point| point != 1 || !self.skips_one) {
                let factors = if point < 2 {
                    lines.each_ref().map(|line| &line[point][run.clone()])
                } else {
                    for (j, value) in values.iter_mut().enumerate() {
                        value.copy_from_slice(&lines[j][0][run.clone()]);
                        backend.add_scaled(value, slopes[j], T::from_low_bits(point as u128));
                    }
                    values.each_ref().map(|value| &**value)
                };
                sums[point] += self.sum_of_products(factors, product);
            }
        }
    }

    fn sum_of_products(&self, factors: [&[T]; N], product: &mut [T]) -> T {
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
