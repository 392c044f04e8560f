//! The values of a heap game's single heaps, as far as they have been needed.

use super::period::{Period, prove};
use super::rules::HeapRules;
use super::sparse::Sparse;
use crate::{Budget, GameError, memory};

/// So many options take about as long as one position of a search.
const OPTIONS_PER_POSITION: usize = 64;
/// A value, in a vector that may be twice as large.
const BYTES_PER_HEAP: usize = 2 * size_of::<u16>();

/// The Grundy values of the heaps 0, 1, 2, ... under some rules.
///
/// They are computed on demand. Once they prove a period, every heap is answered at once. Against
/// a [`Budget`], each new heap counts as one position, and one more for every 64 options.
///
/// ```
/// # use nimfield::games::{Budget, HeapRules, Sequence};
/// let mut kayles = Sequence::new(HeapRules::octal("0.77")?);
/// assert_eq!(kayles.grundy(u64::MAX, &Budget::default())?, 8);
/// assert_eq!(kayles.period().map(|period| [period.length, period.preperiod]), Some([12, 71]));
/// assert!(kayles.values().take(6).eq([0, 1, 2, 3, 1, 4]));
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sequence {
    rules: HeapRules,
    values: Vec<u16>,
    sparse: Sparse,
    period: Option<Period>,
    /// A try at the theorem takes linear time, so the tries lie further and further apart.
    next_try: usize,
}

impl Sequence {
    /// Computes nothing yet.
    pub fn new(rules: HeapRules) -> Self {
        Self { sparse: Sparse::new(&rules), rules, values: Vec::new(), period: None, next_try: 16 }
    }

    /// The value of one heap.
    ///
    /// # Errors
    ///
    /// If the budget ends before the heap is reached or a period proved, or a value passes 65,535.
    /// The values found so far are kept.
    pub fn grundy(&mut self, heap: u64, budget: &Budget) -> Result<u64, GameError> {
        if self.known(heap).is_none() {
            self.extend(heap, budget)?;
        }
        Ok(self.at(heap))
    }

    /// The period, if the values so far prove one. One that is merely observed is never given.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Computes values until they prove a period.
    ///
    /// ```
    /// # use nimfield::games::{Budget, Sequence};
    /// let mut kayles = Sequence::new("octal 0.77".parse()?);
    /// assert_eq!(kayles.find_period(&Budget::default())?.length, 12);
    /// # Ok::<(), nimfield::games::GameError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy), and for Grundy's game, which the theorem does not cover.
    pub fn find_period(&mut self, budget: &Budget) -> Result<Period, GameError> {
        if !self.rules.needs_unequal_pieces() {
            self.grundy(u64::MAX, budget)?;
        }
        let cause = "the periodicity theorem does not cover Grundy's game";
        self.period.ok_or_else(|| GameError::BadPosition(cause.into()))
    }

    /// The values so far, from heap 0. With a period, they go on to heap 2^64 - 1.
    pub fn values(&self) -> impl Iterator<Item = u64> {
        (0..=u64::MAX).map_while(|heap| self.known(heap))
    }

    #[inline]
    pub(super) fn known(&self, heap: u64) -> Option<u64> {
        let index = match self.period {
            _ if heap < self.values.len() as u64 => heap,
            Some(Period { length, preperiod }) => preperiod + (heap - preperiod) % length,
            None => return None,
        };
        Some(self.values[index as usize].into())
    }

    /// For a heap that has been reached.
    #[inline]
    pub(super) fn at(&self, heap: u64) -> u64 {
        self.known(heap).expect("the sequence reaches every heap of the position")
    }

    fn extend(&mut self, heap: u64, budget: &Budget) -> Result<(), GameError> {
        let has_theorem = !self.rules.needs_unequal_pieces();
        // A proof needs more values than the largest take.
        let least = if has_theorem { heap.min(self.rules.largest_take()) } else { heap };
        budget
            .afford(usize::try_from(least).unwrap_or(usize::MAX).saturating_mul(BYTES_PER_HEAP))?;
        budget.expect(least.saturating_sub(self.values.len() as u64))?;

        let (start, mut visited) = (self.values.len(), 0);
        while self.known(heap).is_none() {
            let (value, work) = self.sparse.next(&self.rules, &self.values);
            budget.visit(&mut visited, (1 + work / OPTIONS_PER_POSITION) as u64)?;
            budget.afford(self.values.len() * BYTES_PER_HEAP + self.sparse.bytes())?;
            let count = self.values.len() + 1;
            let Ok(value) = value.try_into() else {
                let limit = "the values of a sequence are at most 65,535";
                return Err(GameError::TooLarge(format!("heap {}: {limit}", count - 1)));
            };
            memory::ask_to_grow(&self.values, 1)?;
            self.values.push(value);
            self.sparse.record(&self.values);
            // A long call ends with a try too, so that its caller learns all that can be proved.
            let ends_long_call = count as u64 > heap && 2 * start <= count;
            if has_theorem && (count >= self.next_try || ends_long_call) {
                (self.period, self.next_try) =
                    (prove(&self.rules, &self.values), count + count / 8 + 1);
            }
        }
        Ok(())
    }
}
